//! The humanoid bones of VRM 1.0.

macro_rules! bones {
    ($($variant:ident $name:literal)*) => {
        /// A humanoid bone. Left and right are the figure's own.
        #[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
        pub enum Bone {
            $(#[doc = concat!("`", $name, "`")] $variant,)*
        }

        impl Bone {
            /// The trunk's bones, then those of the left side, then those of the right in the same order.
            pub const ALL: [Bone; 55] = [$(Bone::$variant),*];

            /// The name in VRM 1.0.
            pub fn name(self) -> &'static str {
                match self { $(Bone::$variant => $name),* }
            }

            /// The bone that VRM 1.0 calls this.
            pub fn from_name(name: &str) -> Option<Self> {
                match name { $($name => Some(Bone::$variant),)* _ => None }
            }
        }
    };
}

bones! {
    Hips "hips" Spine "spine" Chest "chest" UpperChest "upperChest" Neck "neck" Head "head" Jaw "jaw"

    LeftEye "leftEye" LeftUpperLeg "leftUpperLeg" LeftLowerLeg "leftLowerLeg" LeftFoot "leftFoot" LeftToes "leftToes"
    LeftShoulder "leftShoulder" LeftUpperArm "leftUpperArm" LeftLowerArm "leftLowerArm" LeftHand "leftHand"
    LeftThumbMetacarpal "leftThumbMetacarpal" LeftThumbProximal "leftThumbProximal" LeftThumbDistal "leftThumbDistal"
    LeftIndexProximal "leftIndexProximal" LeftIndexIntermediate "leftIndexIntermediate"
    LeftIndexDistal "leftIndexDistal" LeftMiddleProximal "leftMiddleProximal"
    LeftMiddleIntermediate "leftMiddleIntermediate" LeftMiddleDistal "leftMiddleDistal"
    LeftRingProximal "leftRingProximal" LeftRingIntermediate "leftRingIntermediate" LeftRingDistal "leftRingDistal"
    LeftLittleProximal "leftLittleProximal" LeftLittleIntermediate "leftLittleIntermediate"
    LeftLittleDistal "leftLittleDistal"

    RightEye "rightEye" RightUpperLeg "rightUpperLeg" RightLowerLeg "rightLowerLeg" RightFoot "rightFoot"
    RightToes "rightToes" RightShoulder "rightShoulder" RightUpperArm "rightUpperArm" RightLowerArm "rightLowerArm"
    RightHand "rightHand" RightThumbMetacarpal "rightThumbMetacarpal" RightThumbProximal "rightThumbProximal"
    RightThumbDistal "rightThumbDistal" RightIndexProximal "rightIndexProximal"
    RightIndexIntermediate "rightIndexIntermediate" RightIndexDistal "rightIndexDistal"
    RightMiddleProximal "rightMiddleProximal" RightMiddleIntermediate "rightMiddleIntermediate"
    RightMiddleDistal "rightMiddleDistal" RightRingProximal "rightRingProximal"
    RightRingIntermediate "rightRingIntermediate" RightRingDistal "rightRingDistal"
    RightLittleProximal "rightLittleProximal" RightLittleIntermediate "rightLittleIntermediate"
    RightLittleDistal "rightLittleDistal"
}

/// One of the figure's own sides.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub enum Side {
    /// Toward +X.
    Left,
    /// Toward -X.
    Right,
}

impl Side {
    /// Left, then right.
    pub const BOTH: [Side; 2] = [Side::Left, Side::Right];

    /// The side that this is not.
    #[must_use]
    pub fn other(self) -> Self {
        if self == Side::Left { Side::Right } else { Side::Left }
    }

    /// The sign of X on this side.
    pub fn sign(self) -> f32 {
        if self == Side::Left { 1.0 } else { -1.0 }
    }
}

const BONES_A_SIDE: usize = Bone::RightEye as usize - Bone::LeftEye as usize;

impl Bone {
    /// The three bones of each left finger from the palm outward, thumb first.
    pub const LEFT_FINGERS: [[Bone; 3]; 5] = [
        [Bone::LeftThumbMetacarpal, Bone::LeftThumbProximal, Bone::LeftThumbDistal],
        [Bone::LeftIndexProximal, Bone::LeftIndexIntermediate, Bone::LeftIndexDistal],
        [Bone::LeftMiddleProximal, Bone::LeftMiddleIntermediate, Bone::LeftMiddleDistal],
        [Bone::LeftRingProximal, Bone::LeftRingIntermediate, Bone::LeftRingDistal],
        [Bone::LeftLittleProximal, Bone::LeftLittleIntermediate, Bone::LeftLittleDistal],
    ];

    /// None for the trunk, head and jaw.
    pub fn side(self) -> Option<Side> {
        (self >= Bone::LeftEye).then_some(if self >= Bone::RightEye { Side::Right } else { Side::Left })
    }

    /// The same bone on the given side. A bone of the trunk is itself on both.
    #[must_use]
    pub fn on(self, side: Side) -> Self {
        match (self.side(), side) {
            (Some(Side::Left), Side::Right) => Self::ALL[self as usize + BONES_A_SIDE],
            (Some(Side::Right), Side::Left) => Self::ALL[self as usize - BONES_A_SIDE],
            _ => self,
        }
    }

    /// The bone that it hangs from in a rig that has them all.
    pub fn parent(self) -> Option<Self> {
        let left = self.on(Side::Left);
        let parent = match left {
            Bone::Hips => return None,
            Bone::LeftUpperLeg => Bone::Hips,
            Bone::LeftEye => Bone::Head,
            Bone::LeftShoulder => Bone::UpperChest,
            _ if Self::LEFT_FINGERS.iter().any(|finger| finger[0] == left) => Bone::LeftHand,
            _ => Self::ALL[left as usize - 1],
        };
        Some(parent.on(self.side().unwrap_or(Side::Left)))
    }

    /// The same bone on the other side.
    #[must_use]
    pub fn opposite(self) -> Self {
        self.on(if self.side() == Some(Side::Left) { Side::Right } else { Side::Left })
    }
}

//! One body, under the names that different tools give it.

use glam::{Affine3A, Vec3};
use tronie_motion::{Bone, Humanoid, Joint, Side, Skeleton};

/// The names of a rig. In those of a side, `#` stands for its mark.
pub struct Naming {
    pub sides: [&'static str; 2],
    /// From the hips up. The last two are the neck and the head.
    pub trunk: &'static str,
    /// Shoulder, upper arm, lower arm and hand.
    pub arm: &'static str,
    /// Upper leg, lower leg, foot and toes.
    pub leg: &'static str,
    /// The name of a finger's joint, both counted from 0.
    pub finger: fn(usize, usize) -> String,
    /// A twist joint lies halfway along each long bone, under this suffix.
    pub twist: Option<&'static str>,
}

const FINGERS: [&str; 5] = ["Thumb", "Index", "Middle", "Ring", "Pinky"];

pub const MIXAMO: Naming = Naming {
    sides: ["Left", "Right"],
    trunk: "Hips,Spine,Spine1,Spine2,Neck,Head",
    arm: "#Shoulder,#Arm,#ForeArm,#Hand",
    leg: "#UpLeg,#Leg,#Foot,#ToeBase",
    finger: |finger, joint| format!("#Hand{}{}", FINGERS[finger], joint + 1),
    twist: None,
};

pub const RIGIFY: Naming = Naming {
    sides: ["L", "R"],
    trunk: "spine,spine.001,spine.002,spine.003,spine.004,spine.006",
    arm: "shoulder.#,upper_arm.#,forearm.#,hand.#",
    leg: "thigh.#,shin.#,foot.#,toe.#",
    finger: |finger, joint| {
        format!("{}.0{}.#", ["thumb", "f_index", "f_middle", "f_ring", "f_pinky"][finger], joint + 1)
    },
    twist: Some(".001"),
};

pub const UNREAL: Naming = Naming {
    sides: ["l", "r"],
    trunk: "pelvis,spine_01,spine_02,spine_03,neck_01,head",
    arm: "clavicle_#,upperarm_#,lowerarm_#,hand_#",
    leg: "thigh_#,calf_#,foot_#,ball_#",
    finger: |finger, joint| format!("{}_0{}_#", FINGERS[finger].to_lowercase(), joint + 1),
    twist: None,
};

pub const MMD: Naming = Naming {
    sides: ["左", "右"],
    trunk: "腰,上半身,上半身2,首,頭",
    arm: "#肩,#腕,#ひじ,#手首",
    leg: "#足,#ひざ,#足首,#つま先",
    finger: |finger, joint| {
        format!("#{}{}", ["親指", "人指", "中指", "薬指", "小指"][finger], ["１", "２", "３"][joint])
    },
    twist: Some("捩"),
};

pub const VROID: Naming = Naming {
    sides: ["L", "R"],
    trunk: "C_Hips,C_Spine,C_Chest,C_UpperChest,C_Neck,C_Head",
    arm: "#_Shoulder,#_UpperArm,#_LowerArm,#_Hand",
    leg: "#_UpperLeg,#_LowerLeg,#_Foot,#_ToeBase",
    finger: |finger, joint| format!("#_{}{}", FINGERS[finger].replace("Pinky", "Little"), joint + 1),
    twist: None,
};

pub const BIPED: Naming = Naming {
    sides: ["L", "R"],
    trunk: "Pelvis,Spine,Spine1,Neck,Head",
    arm: "# Clavicle,# UpperArm,# Forearm,# Hand",
    leg: "# Thigh,# Calf,# Foot,# Toe0",
    finger: |finger, joint| format!("# Finger{finger}{}", ["", "1", "2"][joint]),
    twist: None,
};

pub const UNITY: Naming = Naming {
    sides: ["Left", "Right"],
    trunk: "Hips,Spine,Chest,Neck,Head",
    arm: "#Shoulder,#UpperArm,#LowerArm,#Hand",
    leg: "#UpperLeg,#LowerLeg,#Foot,#Toes",
    finger: |finger, joint| format!("#{}{}", FINGERS[finger], ["Proximal", "Intermediate", "Distal"][joint]),
    twist: None,
};

/// Joints in a T pose, and the bones that they are.
#[derive(Default)]
pub struct Rig {
    pub joints: Vec<(String, Option<usize>, Vec3)>,
    pub loads: Vec<f32>,
    pub truth: Vec<(Bone, usize)>,
}

impl Rig {
    pub fn new(prefix: &str, naming: &Naming) -> Self {
        let mut rig = Self::default();
        let mut last = rig.add("Armature", None, Vec3::ZERO, 0.0);
        let trunk: Vec<&str> = naming.trunk.split(',').collect();
        let spine = [(Bone::Hips, 0.95), (Bone::Spine, 1.05), (Bone::Chest, 1.17), (Bone::UpperChest, 1.28)];
        let rows = spine[..trunk.len() - 2].iter().chain(&[(Bone::Neck, 1.42), (Bone::Head, 1.5)]);
        for (name, &(bone, y)) in trunk.iter().zip(rows) {
            last = rig.add(
                &format!("{prefix}{name}"),
                Some(last),
                Vec3::Y * y,
                if bone == Bone::Head { 900.0 } else { 100.0 },
            );
            rig.truth.push((bone, last));
        }
        let (hips, chest) = (1, last - 2);
        for (side, mark) in Side::BOTH.into_iter().zip(naming.sides) {
            let mut chain = |mut parent: usize, names: Vec<String>, rows: &[(Bone, [f32; 3])]| {
                for (at, (name, &(bone, place))) in names.iter().zip(rows).enumerate() {
                    let (name, place) = (format!("{prefix}{}", name.replace('#', mark)), Vec3::from(place));
                    let flip = Vec3::new(side.sign(), 1.0, 1.0);
                    parent = rig.add(&name, Some(parent), place * flip, 50.0);
                    rig.truth.push((bone.on(side), parent));
                    let long = [Bone::LeftUpperArm, Bone::LeftLowerArm, Bone::LeftUpperLeg, Bone::LeftLowerLeg];
                    if let Some(suffix) = naming.twist.filter(|_| long.contains(&bone)) {
                        parent =
                            rig.add(&(name + suffix), Some(parent), place.midpoint(rows[at + 1].1.into()) * flip, 50.0);
                    }
                }
                parent
            };
            let split = |names: &str| names.split(',').map(str::to_owned).collect();
            let leg = [
                (Bone::LeftUpperLeg, [0.09, 0.9, 0.0]),
                (Bone::LeftLowerLeg, [0.09, 0.5, 0.01]),
                (Bone::LeftFoot, [0.09, 0.09, -0.02]),
                (Bone::LeftToes, [0.09, 0.02, 0.1]),
            ];
            chain(hips, split(naming.leg), &leg);
            let arm = [
                (Bone::LeftShoulder, [0.03, 1.38, 0.0]),
                (Bone::LeftUpperArm, [0.16, 1.37, 0.0]),
                (Bone::LeftLowerArm, [0.41, 1.37, 0.0]),
                (Bone::LeftHand, [0.65, 1.37, 0.0]),
            ];
            let hand = chain(chest, split(naming.arm), &arm);
            for (finger, bones) in Bone::LEFT_FINGERS.into_iter().enumerate() {
                let place = |joint: f32| match finger {
                    0 => [0.67 + 0.02 * joint, 1.36, 0.03 + 0.02 * joint],
                    _ => [0.73 + 0.025 * joint, 1.37, 0.045 - 0.018 * finger as f32],
                };
                let names = (0..3).map(|joint| (naming.finger)(finger, joint)).collect();
                chain(hand, names, &[0, 1, 2].map(|joint| (bones[joint], place(joint as f32))));
            }
        }
        rig.truth.sort();
        rig
    }

    pub fn add(&mut self, name: &str, parent: Option<usize>, place: Vec3, load: f32) -> usize {
        self.joints.push((name.to_owned(), parent, place));
        self.loads.push(load);
        self.joints.len() - 1
    }

    pub fn joint(&self, bone: Bone) -> usize {
        self.truth.iter().find(|row| row.0 == bone).unwrap().1
    }

    pub fn nameless(mut self) -> Self {
        self.joints.iter_mut().enumerate().for_each(|(at, joint)| joint.0 = format!("Bone.{at:03}"));
        self
    }

    pub fn moved(mut self, place: impl Fn(usize, Vec3) -> Vec3) -> Self {
        self.joints.iter_mut().enumerate().for_each(|(at, joint)| joint.2 = place(at, joint.2));
        self
    }

    /// With the humanoid map that is found for it.
    pub fn skeleton(&self) -> Skeleton {
        let joints = self.joints.iter().map(|(name, parent, place)| Joint {
            name: name.clone(),
            parent: *parent,
            rest: Affine3A::from_translation(*place - parent.map_or(Vec3::ZERO, |parent| self.joints[parent].2)),
        });
        let mut skeleton = Skeleton::from_local(joints.collect());
        skeleton.set_humanoid(Humanoid::find(&skeleton, &self.loads));
        skeleton
    }

    /// The same rig with its arms lowered by an angle.
    pub fn in_a_pose(self, angle_deg: f32) -> Self {
        let skeleton = self.skeleton();
        let turns = Side::BOTH.map(|side| {
            (
                self.joint(Bone::LeftUpperArm.on(side)),
                glam::Quat::from_rotation_z(-side.sign() * angle_deg.to_radians()),
            )
        });
        let matrices = skeleton.skin_matrices(&turns);
        self.moved(|joint, place| matrices[joint].transform_point3(place))
    }
}

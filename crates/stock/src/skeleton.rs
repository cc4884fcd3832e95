//! Humanoid bones, and how they hold vertices.

use glam::Vec3;

/// A bone with no rest rotation.
pub struct Bone {
    /// As VRM 1.0 has it.
    pub name: String,
    pub parent: Option<u16>,
    /// In the figure's space.
    pub position: Vec3,
}

/// Bones, each after its parent.
#[derive(Default)]
pub struct Skeleton {
    pub bones: Vec<Bone>,
}

impl Skeleton {
    pub fn add(&mut self, name: impl Into<String>, parent: Option<u16>, position: Vec3) -> u16 {
        self.bones.push(Bone { name: name.into(), parent, position });
        self.bones.len() as u16 - 1
    }
}

/// The four bones that hold a vertex most, strongest first.
#[derive(Clone, Copy)]
pub struct Hold {
    pub bones: [u16; 4],
    pub weights: [f32; 4],
}

impl Hold {
    pub fn rigid(bone: u16) -> Self {
        Self { bones: [bone, 0, 0, 0], weights: [1.0, 0.0, 0.0, 0.0] }
    }

    /// `t` of the way from this hold to another.
    pub fn toward(self, other: Hold, t: f32) -> Self {
        Self::blend([(self, 1.0 - t), (other, t)])
    }

    /// The weighted mean.
    pub fn blend(holds: impl IntoIterator<Item = (Hold, f32)>) -> Self {
        let mut sums: Vec<(u16, f32)> = Vec::with_capacity(8);
        for (hold, share) in holds {
            for (bone, weight) in hold.bones.into_iter().zip(hold.weights).filter(|held| held.1 * share > 0.0) {
                match sums.iter_mut().find(|sum| sum.0 == bone) {
                    Some(sum) => sum.1 += weight * share,
                    None => sums.push((bone, weight * share)),
                }
            }
        }
        sums.sort_by(|a, b| b.1.total_cmp(&a.1));
        sums.resize(4, (0, 0.0));
        let total: f32 = sums.iter().map(|sum| sum.1).sum();
        Self { bones: std::array::from_fn(|i| sums[i].0), weights: std::array::from_fn(|i| sums[i].1 / total) }
    }
}

//! Another hold for gear that is built already.

use tronie_motion::Pose;
use tronie_report::Result;

use crate::clips::Repertoire;
use crate::{Figure, FigureSpec};

impl Figure {
    /// Takes the turns and moves of `spec`. The things' vertices and joints stay where they were built, since a clip
    /// places each from its hold. Only the stance has to be told.
    pub(crate) fn rehold(&mut self, spec: &FigureSpec) -> Result<()> {
        let before = std::mem::replace(&mut self.gear.spec, spec.gear.clone());
        let clips = || before.clips.keys().chain(spec.gear.clips.keys()).map(|clip| Some(clip.as_str()));
        let moves_in =
            |clip| self.gear.things.iter().any(|thing| thing.place(&before, clip) != thing.place(&spec.gear, clip));
        let (moves_at_rest, moves_in_clips) = (moves_in(None), clips().any(moves_in));
        if moves_at_rest || moves_in_clips {
            self.gear.stance = self.gear.stand(self.rigging()?, spec.hands);
            self.repertoire = Repertoire::new(&self.base, spec, &self.gear)?.knowing(&self.repertoire);
        }
        if moves_at_rest {
            let skeleton = &self.base.skeleton;
            self.stance = Pose::turned(skeleton, &self.repertoire.plain_stance(skeleton)).skin_matrices().to_vec();
            for thing in &self.gear.things {
                let (anchor, place) = thing.place(&spec.gear, None);
                let skin = self.stance[anchor] * place * skeleton.joints()[thing.joint].rest.inverse();
                skeleton.subtree(thing.joint).iter().for_each(|&joint| self.stance[joint] = skin);
            }
            self.meshes = Default::default();
        }
        self.check_gear_clips()
    }
}

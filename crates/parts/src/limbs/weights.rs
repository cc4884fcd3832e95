//! What each thing costs in dividing two limbs, in the units of a chain's cost. All were fitted on generated poses.

use super::physique::Limb;

#[derive(Clone, Copy, Debug)]
pub(super) struct Weights {
    /// Of a line as long as the body that follows no outline.
    pub uninked: f32,
    /// The share of that which a line costs on the plainest outline.
    pub inked: f32,
    /// Ink of this strength makes a line a third as dear.
    pub plain_ink: f32,
    /// The share that following an outline gains, since one that is left inside a limb is unexplained.
    pub followed: f32,
    /// The share that is left at the edge of the chain on top, the likeliest line where none was painted.
    pub expected: f32,
    /// Where that edge is, in radii.
    pub edge: f32,
    /// How many radii from there a line is not expected at all.
    pub leeway: f32,
    /// The share that such a line costs besides, inked or not. Cuffs and plates have outlines too.
    pub astray: f32,
    /// How much more a line counts in choosing between chains than it did in being found.
    pub lined: f32,
    /// Of art that shows although the chain in front covers it, for each radius inside that.
    pub covered: f32,
    /// The same for an arm under the other's hand.
    pub handled: f32,
    /// How many radii from its chain a limb covers.
    pub cover_width: f32,
    /// How many radii further in it surely does.
    pub cover_full: f32,
    /// Where a hand starts to lie on the other arm, in links from the shoulder.
    pub hand_from: f32,
    /// How far down that arm it does so.
    pub elbow_to: f32,
    /// Of each radius by which art is beyond its chain.
    pub beyond: f32,
    /// How much longer a tip is for the cut, as a share of its link.
    pub tip_longer: f32,
    /// How many times wider. Fingers spread.
    pub tip_wider: f32,
    /// Of a colour that is rare at that place along the limbs, in the cut.
    pub colored: f32,
    /// The same in choosing between chains.
    pub dressed: f32,
    /// Of ink down the whole length of a limb.
    pub scored: f32,
    /// How much dearer a bend is than in a limb alone. Crossed legs have much the shape of knock-kneed ones.
    pub stiffer: f32,
    /// Of links that differ between the two limbs by the body's length.
    pub unlike: f32,
    /// Of knees or elbows that have changed sides by that much.
    pub crossed: f32,
    /// Of a chain that lies on no art.
    pub spilled: f32,
    /// Of a root that is as far from its place as it may well be.
    pub rooted: f32,
    /// How far a limb is taken to be as thick as the art round its chain, where that is thicker.
    pub swell: f32,
}

const ARMS: Weights = Weights {
    uninked: 110.0,
    inked: 0.14,
    plain_ink: 48.0,
    followed: 0.17,
    expected: 0.65,
    edge: 1.1,
    leeway: 0.23,
    astray: 0.025,
    lined: 2.9,
    covered: 14.0,
    handled: 25.0,
    cover_width: 1.0,
    cover_full: 0.8,
    hand_from: 1.8,
    elbow_to: 1.4,
    beyond: 25.0,
    tip_longer: 0.12,
    tip_wider: 1.43,
    colored: 4.0,
    dressed: 16.0,
    scored: 16.0,
    stiffer: 4.3,
    unlike: 75.0,
    crossed: 20.0,
    spilled: 12.0,
    rooted: 0.5,
    swell: 0.0,
};
const LEGS: Weights = Weights {
    uninked: 45.0,
    inked: 0.06,
    plain_ink: 48.0,
    followed: 0.13,
    expected: 0.93,
    edge: 1.01,
    leeway: 0.42,
    astray: 0.2,
    lined: 2.9,
    covered: 30.0,
    handled: 0.0,
    cover_width: 1.0,
    cover_full: 0.8,
    hand_from: 0.0,
    elbow_to: 0.0,
    beyond: 6.2,
    tip_longer: 0.0,
    tip_wider: 1.45,
    colored: 0.0,
    dressed: 0.0,
    scored: 39.0,
    stiffer: 7.0,
    unlike: 10.0,
    crossed: 5.0,
    spilled: 53.0,
    rooted: 0.7,
    swell: 0.6,
};

impl Weights {
    pub fn of(limb: Limb) -> Self {
        if limb == Limb::Arm { ARMS } else { LEGS }
    }

    /// The cost of one pixel of line on a body of this length, by the strength of the ink there.
    pub fn line_costs(&self, body_length: f32) -> [f32; 256] {
        // A line parts each node on it from about two and a half others.
        let unit = self.uninked / body_length / 2.4;
        std::array::from_fn(|ink| (self.inked + (-(ink as f32 / self.plain_ink).powi(2)).exp()) * unit)
    }
}

//! The fingers of a hand, by name or else by their places.

use super::names::Reading;
use super::{Humanoid, least};
use crate::{Bone, Side, Skeleton};

/// Thumb first.
const STEMS: [&[&str]; 5] =
    [&["thumb", "親指"], &["index", "人指", "人差"], &["mid", "中指"], &["ring", "薬指"], &["little", "pinky", "小指"]];

pub(super) fn fill(humanoid: &mut Humanoid, skeleton: &Skeleton, loads: &[f32], side: Side) {
    let Some(hand) = humanoid.joint(Bone::LeftHand.on(side)) else { return };
    let mut chains = chains(skeleton, loads, hand);
    let stem = |joint: usize| Reading::of(&skeleton.joints()[joint].name).stem;
    for chain in &mut chains {
        // A fourth joint is either an end marker, which moves nothing, or a long first bone inside the palm.
        let length = |at: usize| skeleton.position(chain[at]).distance(skeleton.position(chain[at + 1]));
        if chain.len() > 3
            && (loads[chain[3]] > 0.0 && length(0) > 1.3 * length(1)
                || ["palm", "carpal"].iter().any(|w| stem(chain[0]).contains(w)))
        {
            chain.remove(0);
        }
    }
    let named = STEMS.map(|stems| {
        chains.iter().find(|chain| stems.iter().any(|word| stem(chain[0]).contains(word))).cloned().unwrap_or_default()
    });
    let fingers =
        if named.iter().any(|chain| !chain.is_empty()) { named.to_vec() } else { by_place(skeleton, hand, chains) };
    for (bones, chain) in Bone::LEFT_FINGERS.into_iter().zip(fingers) {
        for (bone, joint) in bones.into_iter().zip(chain) {
            humanoid.set(bone.on(side), Some(joint));
        }
    }
}

/// The unbranched runs of two joints or more that end under the hand, those that move the mesh first.
fn chains(skeleton: &Skeleton, loads: &[f32], hand: usize) -> Vec<Vec<usize>> {
    let tips = skeleton.subtree(hand).iter().filter(|&&joint| skeleton.children(joint).is_empty());
    let run = |&tip: &usize| {
        let unbranched = |&joint: &usize| joint != hand && skeleton.children(joint).len() < 2;
        let mut chain: Vec<usize> = skeleton.lineage(tip).take_while(unbranched).collect();
        chain.reverse();
        chain
    };
    let mut chains: Vec<Vec<usize>> = tips.map(run).filter(|chain| chain.len() > 1).collect();
    chains.sort_by_key(|chain| chain.iter().all(|&joint| loads[joint] <= 0.0));
    chains
}

/// The thumb starts nearest the wrist, and the others lie in a row that starts beside it.
fn by_place(skeleton: &Skeleton, hand: usize, mut chains: Vec<Vec<usize>>) -> Vec<Vec<usize>> {
    chains.truncate(STEMS.len());
    let from_wrist = |&at: &usize| skeleton.position(chains[at][0]).distance(skeleton.position(hand));
    let Some(thumb) = least(0..chains.len(), from_wrist).filter(|_| chains.len() > 1) else { return Vec::new() };
    let thumb = chains.remove(thumb);
    let from_thumb =
        |chain: &Vec<usize>| skeleton.position(chain[0]).distance(skeleton.position(thumb[thumb.len() - 1]));
    chains.sort_by(|a, b| from_thumb(a).total_cmp(&from_thumb(b)));
    chains.insert(0, thumb);
    chains
}

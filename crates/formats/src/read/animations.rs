//! glTF animations and `VRMC_vrm_animation`. They are parsed apart from the model, which a fault in them cannot harm.

use std::collections::{BTreeMap, HashMap, HashSet};
use std::sync::Arc;

use glam::Vec4;
use tronie_report::Result;

use super::accessor::Accessor;
use super::buffers::Buffers;
use super::faults::{At, Faults, each, malformed};
use super::json::{Root, objects};
use super::number::Index;
use crate::{Animation, Channel, Interpolation, Property, Vrma};

objects! {
    struct Clips { animations: Vec<Clip>, extensions: Extensions, }
    struct Clip { channels: Vec<Link>, samplers: Vec<Sampler>, }
    struct Link { sampler: Index, target: Target, }
    struct Target { node: Index, path: String, }
    struct Sampler { input: Index, output: Index, interpolation: Option<String>, }
    struct Extensions { #[serde(rename = "VRMC_vrm_animation")] vrma: Option<VrmAnimation>, }
    struct VrmAnimation { humanoid: Humanoid, expressions: Expressions, look_at: Named, }
    struct Humanoid { human_bones: BTreeMap<String, Option<Named>>, }
    struct Expressions { preset: BTreeMap<String, Option<Named>>, custom: BTreeMap<String, Option<Named>>, }
    struct Named { node: Index, }
}

/// A different name for each animation: its own, or its number if that is missing or taken.
pub fn names(root: &Root) -> Vec<String> {
    let mut taken = HashSet::new();
    let name = |(i, animation): (usize, &super::json::Animation)| {
        let own = animation.name.as_deref().map(str::trim).filter(|name| !name.is_empty());
        let mut name = own.map_or_else(|| format!("clip_{i}"), str::to_owned);
        while !taken.insert(name.clone()) {
            name = format!("{name}_{i}");
        }
        name
    };
    root.animations.iter().enumerate().map(name).collect()
}

pub fn read(json: &Clips, buffers: &Buffers) -> Result<Vec<Animation>> {
    let (mut names, mut clocks) = (names(buffers.root), HashMap::new());
    each(&json.animations, |i, clip| {
        let channels = each(&clip.channels, |_, link| channels(At("animations", i), clip, link, buffers, &mut clocks))?;
        Ok(Animation { name: std::mem::take(&mut names[i]), channels: channels.into_iter().flatten().collect() })
    })
}

/// One channel, or one for each shape, or none for what Tronie does not move.
fn channels(
    at: At,
    clip: &Clip,
    link: &Link,
    buffers: &Buffers,
    clocks: &mut HashMap<Index, Arc<[f32]>>,
) -> Result<Vec<Channel>> {
    let Some(node) = link.target.node.optional(at, "node", buffers.root.nodes.len())? else { return Ok(Vec::new()) };
    let (property, width) = match link.target.path.as_str() {
        "translation" => (Property::Translation, 3),
        "rotation" => (Property::Rotation, 4),
        "scale" => (Property::Scale, 3),
        "weights" => (Property::Weight(0), 1),
        _ => return Ok(Vec::new()),
    };
    let sampler = &clip.samplers[link.sampler.required(at, "sampler", clip.samplers.len())?];
    let (interpolation, values_a_key) = match sampler.interpolation.as_deref() {
        None | Some("LINEAR") => (Interpolation::Linear, 1),
        Some("STEP") => (Interpolation::Step, 1),
        Some("CUBICSPLINE") => (Interpolation::Cubic, 3),
        Some(other) => return Err(malformed(at, format!("interpolation {other:.40}"), "LINEAR, STEP or CUBICSPLINE")),
    };
    let times = match clocks.get(&sampler.input) {
        Some(times) => times.clone(),
        None => clocks.entry(sampler.input).or_insert(times(at, sampler.input, buffers)?).clone(),
    };
    let output = Accessor::new(buffers, at, sampler.output)?.of_width(&[width])?;
    let wanted = times.len() * values_a_key;
    let shapes = if width == 1 { output.count / wanted } else { 1 };
    if output.count != wanted * shapes {
        return Err(malformed(
            at,
            format!("{} values for {} times", output.count, times.len()),
            "values for each time",
        ));
    }
    buffers.budget.spend(shapes, size_of::<Channel>())?;
    let values = output.reals::<4>()?;
    let channel = |shape: usize| Channel {
        node,
        property: if width == 1 { Property::Weight(shape) } else { property },
        interpolation,
        times: times.clone(),
        values: values[shape..].iter().step_by(shapes).map(|value| Vec4::from(*value)).collect(),
    };
    Ok((0..shapes).map(channel).collect())
}

fn times(at: At, accessor: Index, buffers: &Buffers) -> Result<Arc<[f32]>> {
    let times = Accessor::new(buffers, at, accessor)?.of_width(&[1])?.reals::<1>()?.into_flattened();
    if times.is_empty() {
        return Err(malformed(at, "a channel with no keys", "at least one key"));
    }
    match times.windows(2).find(|pair| pair[1] < pair[0]) {
        Some(pair) => Err(malformed(at, format!("a key at {} s after one at {} s", pair[1], pair[0]), "rising times")),
        None => Ok(times.into()),
    }
}

pub fn vrma(json: &VrmAnimation, nodes: usize) -> Result<Vrma> {
    let mut faults = Faults::default();
    let mut map = |named: &BTreeMap<String, Option<Named>>| -> BTreeMap<String, usize> {
        let entry = |(name, named): (&String, &Option<Named>)| {
            let node = named.as_ref()?.node.optional(format_args!("VRMC_vrm_animation {name:.80}"), "node", nodes);
            Some((name.clone(), faults.keep(node)?))
        };
        named.iter().filter_map(entry).collect()
    };
    let (bones, mut expressions) = (map(&json.humanoid.human_bones), map(&json.expressions.custom));
    expressions.extend(map(&json.expressions.preset));
    let look_at = faults.keep(json.look_at.node.optional("VRMC_vrm_animation lookAt", "node", nodes));
    faults.finish(Vrma { bones, expressions, look_at })
}

//! A tree of layers as a list of parts.
//!
//! Artists draw one thing on many layers, so layers whose names say nothing are merged within the nearest group whose
//! name does. What a game cannot draw, such as an overlay layer, is baked into the parts that it lies on.

use std::collections::BTreeMap;
use std::ops::Range;

use tronie_layers::{Art, Blend, Content, Document, Layer, Mask, Rect, Role, Tag};
use tronie_report::plain_name;

use crate::{Edits, Part, stack};

/// A group that stands for one thing.
struct Thing {
    name: String,
    within: Option<usize>,
    pivot: Option<[f32; 2]>,
    first_part: Option<usize>,
}

/// What the groups round a layer say about it.
#[derive(Clone, Default)]
struct Context<'a> {
    tag: Tag,
    thing: Option<usize>,
    hidden: bool,
    left_out: bool,
    opacity: f32,
    masks: Vec<&'a Mask>,
}

struct Flattener {
    canvas: Rect,
    roles: BTreeMap<String, Role>,
    leave_out: Vec<String>,
    things: Vec<Thing>,
    parts: Vec<Part>,
    /// For each part, its thing, and whether more of that thing's layers may be merged into it.
    origins: Vec<(Option<usize>, bool)>,
    left_out: Vec<usize>,
}

/// The parts in the file's order, and the indices of those that the edits leave out by the name of a layer or group.
pub(crate) fn flatten(document: &Document, edits: &Edits) -> (Vec<Part>, Vec<usize>) {
    let mut flattener = Flattener {
        canvas: document.canvas(),
        roles: edits.roles.iter().map(|(name, &role)| (plain_name(name), role)).collect(),
        leave_out: edits.leave_out.iter().map(|name| plain_name(name)).collect(),
        things: Vec::new(),
        parts: Vec::new(),
        origins: Vec::new(),
        left_out: Vec::new(),
    };
    flattener.add_all(&document.layers, &Context { opacity: 1.0, ..Context::default() });
    let Flattener { mut parts, things, origins, left_out, .. } = flattener;
    for (part, (thing, merged)) in parts.iter_mut().zip(origins) {
        let carrier = thing.and_then(|thing| if merged { things[thing].within } else { Some(thing) });
        let mut outward = std::iter::successors(carrier, |&thing| things[thing].within);
        part.rides = outward.find_map(|thing| things[thing].first_part);
        part.pivot = thing.filter(|_| merged).and_then(|thing| things[thing].pivot);
    }
    (parts, left_out)
}

/// The names of all layers and groups.
pub(crate) fn names(layers: &[Layer]) -> Vec<&str> {
    let with_inner = |layer| {
        let Layer { name, content, .. }: &Layer = layer;
        let inner = if let Content::Group { layers, .. } = content { names(layers) } else { Vec::new() };
        std::iter::once(name.as_str()).chain(inner)
    };
    layers.iter().flat_map(with_inner).collect()
}

/// Layers such as `$pivot` and `$ik_0` are notes to a rigging program.
fn is_marker(layer: &Layer) -> bool {
    layer.name.starts_with('$') && matches!(layer.content, Content::Art(_))
}

impl Flattener {
    fn tag(&self, layer: &Layer, group: Tag) -> Tag {
        let mut tag = Tag::of(&layer.name).inside(group);
        tag.role = self.roles.get(&plain_name(&layer.name)).copied().or(tag.role);
        tag
    }

    /// Returns what [`Self::add`] does for each unclipped layer.
    fn add_all<'a>(&mut self, layers: &'a [Layer], context: &Context<'a>) -> Vec<Range<usize>> {
        // In PSDTool's marks, `!` is always shown, and only one `*` of a group is.
        let picked = layers.iter().rfind(|layer| layer.name.starts_with('*') && !layer.hidden);
        let is_hidden = |layer: &Layer| match layer.name.chars().next() {
            Some('!') => false,
            Some('*') => !picked.is_some_and(|picked| std::ptr::eq(picked, layer)),
            _ => layer.hidden,
        };
        let mut spans = Vec::new();
        for run in layers.chunk_by(|_, next| next.clipped).filter(|run| !is_marker(&run[0])) {
            let base = self.add(&run[0], is_hidden(&run[0]), context);
            for layer in &run[1..] {
                self.add_clipped(layer, is_hidden(layer), &run[0], base.clone(), context);
            }
            spans.push(base);
        }
        spans
    }

    /// Returns the indices of the parts that hold the layer.
    fn add<'a>(&mut self, layer: &'a Layer, hidden: bool, outer: &Context<'a>) -> Range<usize> {
        let (first, own) = (self.parts.len(), self.tag(layer, Tag::default()));
        let left_out = self.leave_out.contains(&plain_name(&layer.name));
        let stands_alone = own.role.is_some() || own.side.is_some() || hidden || left_out;
        let mut context = Context {
            tag: self.tag(layer, outer.tag),
            hidden: outer.hidden || hidden,
            left_out: outer.left_out || left_out,
            opacity: outer.opacity * layer.opacity,
            ..outer.clone()
        };
        if let Content::Group { layers, masks, .. } = &layer.content
            && layer.blend == Blend::Normal
        {
            let pivot = layers.iter().find(|layer| is_marker(layer) && layer.name.eq_ignore_ascii_case("$pivot"));
            let pivot = pivot.map(Layer::rect).filter(|rect| !rect.is_empty()).map(Rect::center);
            if stands_alone || pivot.is_some() || context.tag != outer.tag {
                context.thing = Some(self.things.len());
                self.things.push(Thing { name: layer.name.clone(), within: outer.thing, pivot, first_part: None });
            }
            context.masks.extend(masks);
            let spans = self.add_all(layers, &context);
            return spans
                .into_iter()
                .filter(|span| !span.is_empty())
                .fold(first..self.parts.len(), |all, span| all.start.min(span.start)..all.end);
        }

        let mut art = self.art(layer, &context);
        let merges = outer.thing.is_some() && !stands_alone && context.tag == outer.tag;
        if art.rect().is_empty() {
            return first..first;
        } else if merges && self.origins.last() == Some(&(outer.thing, true)) {
            let last = &mut self.parts[first - 1].art;
            *last = last.within(last.rect().join(art.rect()));
            if layer.blend == Blend::Normal {
                last.lay(&art, layer.blend, 1.0)
            } else {
                last.tint(&art, layer.blend, 1.0)
            }
            return first - 1..first;
        } else if !layer.blend.is_realtime() {
            let behind = self.parts.iter_mut().filter(|part| part.shown && !context.hidden && !context.left_out);
            behind.for_each(|part| part.art.tint(&art, layer.blend, 1.0));
            // Where nothing is behind it, it shows as a normal layer does.
            let cover = stack::composite(&self.parts, art.rect());
            art.fade(|x, y| if cover.at(x, y)[3] > 0 { 0 } else { 255 });
            if art.count_over(0) > 0 {
                self.push(&layer.name, layer, art.trimmed(), &context, false);
            }
            return if context.hidden { first } else { 0 }..self.parts.len();
        }
        // A nameless layer among the named ones of an eye is a highlight or a shadow, and no whole eye.
        let is_detail = context.tag.role == Some(Role::Eye) && self.origins.last() == Some(&(outer.thing, false));
        let merged = outer.thing.filter(|_| merges && !is_detail && layer.blend == Blend::Normal);
        if merges && merged.is_none() {
            context.tag.role = None;
        }
        if let Some(thing) = merged {
            self.things[thing].first_part.get_or_insert(first);
        }
        let name = merged.map_or(&layer.name, |thing| &self.things[thing].name).clone();
        self.push(&name, layer, art, &context, merged.is_some());
        first..first + 1
    }

    fn add_clipped(&mut self, layer: &Layer, hidden: bool, on: &Layer, base: Range<usize>, outer: &Context) {
        let tag = self.tag(layer, outer.tag);
        let left_out = self.leave_out.contains(&plain_name(&layer.name));
        let mut art = self.art(layer, &Context { opacity: layer.opacity, ..Context::default() });
        let moves_alone = |base: &Part| self.tag(layer, Tag::default()).role.is_some_and(|role| role != base.role);
        match &self.parts[base.clone()] {
            [part] if layer.blend.is_realtime() && (hidden || left_out || moves_alone(part)) => {
                art.fade(|x, y| part.art.at(x, y)[3]);
                let (hidden, left_out) = (hidden || !part.shown, left_out || outer.left_out);
                self.push(
                    &layer.name,
                    layer,
                    art.trimmed(),
                    &Context { tag, hidden, left_out, ..outer.clone() },
                    false,
                );
                self.parts.last_mut().into_iter().for_each(|part| part.clip = Some(base.start));
            }
            _ if hidden || left_out => {}
            _ => {
                let shape = on.flattened(art.rect());
                for part in &mut self.parts[base] {
                    // The part may hold other layers beside the one that this is clipped to.
                    let (mut art, alpha) =
                        (art.within(part.art.rect().meet(art.rect())), |pixel: [u8; 4]| u32::from(pixel[3]));
                    art.fade(|x, y| (alpha(shape.at(x, y)) * 255 / alpha(part.art.at(x, y)).max(1)).min(255) as u8);
                    part.art.tint(&art, layer.blend, 1.0);
                }
            }
        }
    }

    fn art(&self, layer: &Layer, context: &Context) -> Art {
        let mut art = layer.flattened(self.canvas);
        if context.opacity < 1.0 {
            art.fade(|_, _| (context.opacity * 255.0).round() as u8);
        }
        for mask in &context.masks {
            art.fade(|x, y| mask.at(x, y));
        }
        art.trimmed()
    }

    fn push(&mut self, name: &str, layer: &Layer, art: Art, context: &Context, merged: bool) {
        let role = context.tag.role.unwrap_or(Role::Unknown);
        let name = name.trim_matches(|c: char| "$\"*!".contains(c) || c.is_whitespace() || c.is_control());
        let name = if name.is_empty() { "layer" } else { name };
        if context.left_out {
            self.left_out.push(self.parts.len());
        }
        let blend = if layer.blend.is_realtime() { layer.blend } else { Blend::Normal };
        let part = Part::new(name, role, context.tag.side, art);
        self.parts.push(Part { shown: !context.hidden, depth: layer.depth, blend, ..part });
        self.origins.push((context.thing, merged));
    }
}

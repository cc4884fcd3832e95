//! A tree of layers as a list of parts.

use tronie_layers::{Content, Layer, Role, Tag};

use crate::{Part, Rect};

pub(crate) fn flatten(layers: &[Layer], group: Tag, shown: bool, canvas: Rect, parts: &mut Vec<Part>) {
    for layer in layers.iter().filter(|layer| !layer.name.starts_with("$pivot")) {
        let (tag, shown) = (Tag::of(&layer.name).inside(group), shown && !layer.hidden);
        let role = tag.role.unwrap_or(Role::Unknown);
        match &layer.content {
            Content::Group { layers, .. } => flatten(layers, tag, shown, canvas, parts),
            Content::Art(_) if role == Role::Background => {}
            Content::Art(_) => parts.push(Part {
                name: layer.name.clone(),
                role,
                side: tag.side,
                art: layer.flattened(canvas),
                shown: shown && !role.is_alternative(),
                depth: layer.depth,
                blend: layer.blend,
                clip: None,
                rides: None,
                piece_of: None,
                pivot: None,
                visible: 0,
                hidden: 0,
                from_painting: 0,
            }),
        }
    }
}

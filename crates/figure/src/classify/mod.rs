//! The class of each surface, with the evidence for it.

mod names;

use tronie_look::Class;
use tronie_report::Result;

use crate::base::Base;
use names::Hint;

pub(crate) fn classify(base: &mut Base, _holders: &[Vec<String>]) -> Result<()> {
    for surface in &mut base.surfaces {
        let material = &base.materials[surface.material];
        surface.painted_shading = material.base_map.is_some() && (material.unlit || material.mtoon.is_some());
        if let Some((hint, word)) = names::read(&material.name) {
            surface.class = match hint {
                Hint::Is(class) => class,
                Hint::Skin => Class::Body,
                Hint::Eye => Class::Iris,
            };
            surface.hidden = surface.class == Class::Hull;
            surface.evidence.push(format!("material name says {word:?}"));
        }
    }
    Ok(())
}

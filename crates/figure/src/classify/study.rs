//! The evidence about a figure, gathered once for all the rules.

use std::ops::Range;

use glam::{IVec3, Vec3, Vec4};
use rayon::prelude::*;
use rustc_hash::FxHashSet;
use tronie_formats::Material;
use tronie_look::Class;
use tronie_motion::Bone;
use tronie_raster::srgb;
use tronie_report::{Refusal, Result};

use super::names::{self, Hint};
use super::part::{Part, mean};
use super::pulls::{self, Pull, Pulls};
use super::tint;
use crate::base::{Base, ColorSource};
use crate::head::Bounds;
use crate::paint::paint_of;

/// What a surface's names say of it.
#[derive(Clone, Default)]
pub(super) struct Label {
    /// The likeliest thing that fits where the surface is. It is never a hull.
    pub hint: Option<Hint>,
    /// The phrase for the evidence.
    pub why: String,
    /// The material's name says skin, so all of it is.
    pub skin: bool,
    /// Some name says outline.
    pub outline: bool,
}

pub(super) struct Study<'a> {
    pub base: &'a Base,
    pub pulls: Vec<Pulls>,
    /// In the order of their surfaces.
    pub parts: Vec<Part>,
    /// For each surface.
    pub labels: Vec<Label>,
    /// For each surface.
    pub sources: Vec<ColorSource>,
    /// For each surface, the one colour that it has if it has no texture or vertex colours; sRGB.
    pub flat: Vec<Option<Vec3>>,
    /// The longest side of the figure.
    pub size: f32,
}

impl<'a> Study<'a> {
    pub fn new(base: &'a Base, holders: &[Vec<String>]) -> Self {
        let pulls = pulls::of_vertices(base);
        let count = base.vertices.pieces.iter().max().map_or(0, |&last| last as usize + 1);
        let mut pieces = vec![(0, Vec::new()); count];
        for (index, surface) in base.surfaces.iter().enumerate() {
            for triangle in &surface.triangles {
                let piece = &mut pieces[base.vertices.pieces[triangle[0] as usize] as usize];
                piece.0 = index;
                piece.1.push(*triangle);
            }
        }
        let measure = |(surface, triangles)| Part::measure(surface, triangles, &base.vertices.positions, &pulls);
        let parts: Vec<Part> = pieces.into_par_iter().map(measure).collect();
        let size = Bounds::around(&parts).size().max_element();
        let sources = vec![ColorSource::Base; base.surfaces.len()];
        let mut study = Self { base, pulls, parts, labels: Vec::new(), sources, flat: Vec::new(), size };
        study.labels = holders.iter().enumerate().map(|(surface, holders)| study.label(surface, holders)).collect();
        study
    }

    pub fn surfaces(&self) -> Range<usize> {
        0..self.base.surfaces.len()
    }

    /// The indices of a surface's parts.
    pub fn span(&self, surface: usize) -> Range<usize> {
        self.parts.partition_point(|part| part.surface < surface)
            ..self.parts.partition_point(|part| part.surface <= surface)
    }

    pub fn parts_of(&self, surface: usize) -> &[Part] {
        &self.parts[self.span(surface)]
    }

    /// The parts of a surface that have no class yet.
    pub fn open_parts(&mut self, surface: usize) -> impl Iterator<Item = &mut Part> {
        let span = self.span(surface);
        self.parts[span].iter_mut().filter(|part| part.is_open())
    }

    pub fn material(&self, surface: usize) -> &'a Material {
        &self.base.materials[self.base.surfaces[surface].material]
    }

    /// Where the head's joint is.
    pub fn head(&self) -> Option<Vec3> {
        self.base.skeleton.bone_position(Bone::Head)
    }

    /// Fills in `flat`, once the colour sources are known.
    pub fn find_flat_colors(&mut self) {
        let flat = |surface: usize| {
            let (factor, map) = paint_of(self.material(surface), self.sources[surface]);
            let colors = &self.base.vertices.colors[self.base.surfaces[surface].vertices.clone()];
            let plain = map.is_none() && colors.iter().all(|&color| color == colors[0]);
            plain.then(|| (factor * colors[0]).min(Vec4::ONE).truncate().map(srgb::from_linear))
        };
        self.flat = self.surfaces().map(flat).collect();
    }

    /// Samples the colours of the parts that pass a test, which decodes their textures.
    pub fn read_tints(&mut self, wanted: impl Fn(usize, &Part) -> bool + Sync) -> Result<()> {
        let unread = self.parts.par_iter().enumerate().filter(|&(at, part)| part.tint.is_none() && wanted(at, part));
        let tints = unread.map(|(at, part)| {
            let paint = paint_of(self.material(part.surface), self.sources[part.surface]);
            Ok((at, tint::sample(self, part, paint)?))
        });
        let tints = Refusal::gather(tints.collect::<Vec<_>>()).map_err(|mut refusal| {
            refusal.problems.dedup();
            refusal
        })?;
        tints.into_iter().for_each(|(at, tint)| self.parts[at].tint = Some(tint));
        Ok(())
    }

    /// The class that the name of a part's strongest joint gives, if it is one of `among`, and the phrase for it.
    pub fn named_by_bone(&self, part: &Part, among: &[Class]) -> Option<(Class, String)> {
        let vertex = part.triangles[part.triangles.len() / 2][0] as usize;
        let slot = Vec4::from(self.base.vertices.weights[vertex]).max_position();
        let name = &self.base.skeleton.joints()[self.base.vertices.joints[vertex][slot] as usize].name;
        Some((names::class_among(name, among)?, format!("follows the bone {name:?}")))
    }

    /// The places of some parts' vertices, for finding what is sewn to them.
    pub fn seam<'p>(&self, parts: impl IntoIterator<Item = &'p Part>) -> Seam<'a> {
        let mut seam =
            Seam { cells: FxHashSet::default(), positions: &self.base.vertices.positions, cell: self.size / 2000.0 };
        seam.cells = parts.into_iter().flat_map(Part::vertices).map(|vertex| seam.cell_of(vertex)).collect();
        seam
    }

    fn label(&self, surface: usize, holders: &[String]) -> Label {
        let parts = self.parts_of(surface);
        let (headless, on_head) = (self.head().is_none(), mean(parts, |part| part.pulls[Pull::Head]) > 0.6);
        // One material for a whole character is named for the character, whatever words that holds.
        let has_face = parts.iter().any(|part| part.pulls[Pull::Head] > 0.0 && part.pulls[Pull::Blink] > 0.0);
        let whole = has_face && parts.iter().any(|part| part.pulls[Pull::Foot] > 0.0);
        let credible = |&(hint, _): &(Hint, &str)| match hint {
            Hint::Skin | Hint::Is(Class::Face | Class::Body) => true,
            _ if whole => false,
            Hint::Is(Class::Hull) => false,
            Hint::Eye
            | Hint::Is(Class::Highlight | Class::Brow | Class::Line | Class::White | Class::Iris | Class::Mouth) => {
                headless || on_head
            }
            Hint::Is(Class::Shadow) => parts.iter().all(|part| part.bounds.size().max_element() < 0.3 * self.size),
            _ => true,
        };
        let material = self.material(surface);
        let own = names::read(&material.name);
        let mut label = Label {
            skin: own.iter().any(|&(hint, _)| hint == Hint::Skin),
            outline: own.iter().any(|&(hint, _)| hint == Hint::Is(Class::Hull)),
            ..Label::default()
        };
        if let Some((hint, word)) = own.into_iter().find(credible) {
            return Label { hint: Some(hint), why: format!("material name says {word:?}"), ..label };
        }

        // A mesh called `Face` or `Body` holds eyes and clothes too, so other names count only for narrower things,
        // and only if they agree.
        let others: Vec<_> = holders.iter().map(|name| names::read(name)).collect();
        label.outline |= others.iter().flatten().any(|&(hint, _)| hint == Hint::Is(Class::Hull));
        let mut said = others.into_iter().filter_map(|hints| hints.into_iter().find(credible));
        let narrow = |&(hint, _): &(Hint, &str)| !matches!(hint, Hint::Is(Class::Face | Class::Body));
        if let Some((hint, word)) = said.next().filter(narrow).filter(|first| said.all(|other| other.0 == first.0)) {
            (label.hint, label.why) = (Some(hint), format!("mesh or node name says {word:?}"));
        }
        label
    }
}

/// A set of places, to about a millimetre on a person.
pub(super) struct Seam<'a> {
    cells: FxHashSet<IVec3>,
    positions: &'a [Vec3],
    cell: f32,
}

impl Seam<'_> {
    fn cell_of(&self, vertex: usize) -> IVec3 {
        (self.positions[vertex] / self.cell).round().as_ivec3()
    }

    /// Whether a part has a run of edges whose ends are all in the set. Chance puts single vertices there.
    pub fn joins(&self, part: &Part) -> bool {
        let shared = |triangle: &&[u32; 3]| {
            triangle.iter().filter(|&&v| self.cells.contains(&self.cell_of(v as usize))).count() > 1
        };
        part.triangles.iter().filter(shared).nth(3).is_some()
    }
}

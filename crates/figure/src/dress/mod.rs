//! Puts an outfit on a base, as ordinary surfaces, joints and springs.

mod coat;
mod springs;
mod thin;

use std::sync::Arc;

use glam::{Vec3, Vec4};
use tronie_formats::{MToon, Map, Material, Outline, Sides};
use tronie_look::Class;
use tronie_motion::Bone;
use tronie_report::{Problem, Result};
use tronie_wardrobe::file::Colors;
use tronie_wardrobe::{Body, Fitted, Garment, Hold, Outfit, OutfitSpec, Tissue};

pub(crate) use self::coat::Coat;
use crate::base::{Base, ColorSource, Surface};
use crate::head::Head;
use crate::{FigureSpec, code, paint};

/// What a figure wears.
#[derive(Clone, Debug, Default)]
pub(crate) struct Dress {
    pub outfit: Outfit,
    /// What that was read from.
    asked: OutfitSpec,
    pub coat: Option<Coat>,
    pub pieces: Vec<Piece>,
    /// A surface of skin that its model's own clothes cover in part, with the triangles that are drawn as it moves.
    pub uncovered: Option<(usize, Arc<[[u32; 3]]>)>,
}

/// The surfaces of one piece.
#[derive(Clone, Debug)]
pub(crate) struct Piece {
    pub name: String,
    pub surfaces: Vec<usize>,
    pub covers_hair: bool,
}

/// Dresses a base. With nothing to wear, it does nothing.
pub(crate) fn apply(base: &mut Base, spec: &FigureSpec) -> Result<Dress> {
    let covered = take_covered(base);
    // Layers for a puppet need all the skin, so a figure that is only drawn still keeps it.
    let undressed = |base: &Base, outfit| {
        let uncovered = covered.map(|(index, count)| {
            let Surface { triangles, vertices, .. } = &base.surfaces[index];
            (index, triangles[..count].iter().map(|corners| corners.map(|at| at - vertices.start as u32)).collect())
        });
        Ok(Dress { outfit, asked: spec.outfit.clone(), uncovered, ..Dress::default() })
    };
    if spec.outfit == OutfitSpec::default() {
        return undressed(base, Outfit::default());
    }
    let outfit = Outfit::load(&spec.outfit, own_colors(base, spec)?)?;
    if outfit.is_empty() {
        return undressed(base, outfit);
    }
    let head = Head::find(base).ok_or_else(|| {
        let fix = "remove [outfit], or use a base with a humanoid skeleton";
        Problem::new(code::OUTFIT_UNFIT, "outfit", "a model with no head", "a humanoid that stands upright", fix)
    })?;
    // On a mannequin or a robot, what is classed as clothing is the body itself.
    let sheds = outfit.hides_clothes && base.surfaces_of(|class| class == Class::Body).next().is_some();
    covered.filter(|_| !sheds).iter().for_each(|(skin, count)| base.surfaces[*skin].triangles.truncate(*count));
    let tissues: Vec<_> = base.surfaces.iter().map(|surface| tissue(surface, &head, sheds)).collect();
    let Fitted { garments, picture, paintwork, hidden, hair, swellings, sway } =
        outfit.fit(&body(base, &head, &tissues))?;

    let mut hidden = hidden.into_iter();
    for (surface, _) in base.surfaces.iter_mut().zip(tissues).filter(|(_, tissue)| tissue.is_some()) {
        surface.triangles.retain(|_| hidden.next() == Some(false));
        surface.hidden = surface.triangles.is_empty();
    }
    for (vertex, position, hold) in hair {
        let vertices = &mut base.vertices;
        (vertices.positions[vertex], vertices.joints[vertex], vertices.weights[vertex]) =
            (position, hold.joints, hold.weights);
    }
    for (vertex, [rise, tilt]) in swellings {
        base.vertices.positions[vertex] += rise;
        base.vertices.normals[vertex] = (base.vertices.normals[vertex] + tilt).normalize_or(Vec3::Z);
    }
    let first_joint = base.skeleton.joints().len();
    springs::add(base, &sway);
    let coat = Coat::new("Outfit", picture, paintwork);
    let map = coat.map();
    let (first_material, first_garment) = (base.materials.len(), base.surfaces.len());
    let piece = |garments: &[Garment]| Piece {
        name: garments[0].piece.clone(),
        surfaces: garments.iter().map(|garment| add(base, garment, &map, first_material)).collect(),
        covers_hair: garments.iter().any(|garment| garment.covers_hair),
    };
    let pieces = garments.chunk_by(|a, b| a.piece == b.piece).map(piece).collect();
    let most = spec.outfit.triangles.unwrap_or(thin::TRIANGLES) as usize;
    thin::apply(base, most, first_garment, first_joint, head.scale);
    base.regroup();
    Ok(Dress { outfit, asked: spec.outfit.clone(), coat: Some(coat), pieces, uncovered: None })
}

impl Dress {
    /// Takes the colours of `spec`, which must have the same pieces.
    pub fn repaint(&mut self, base: &mut Base, spec: &FigureSpec) -> Result<()> {
        // Its files take longer to read than all else that a change to the skin needs.
        let has_skin = |coat: &Coat| coat.work.names().contains("skin");
        if spec.outfit == self.asked && !self.coat.as_ref().is_some_and(has_skin) {
            return Ok(());
        }
        (self.outfit, self.asked) = (Outfit::load(&spec.outfit, own_colors(base, spec)?)?, spec.outfit.clone());
        self.coat.iter_mut().try_for_each(|coat| coat.repaint(&self.outfit.colors, &mut base.materials))
    }
}

/// The surface of skin whose material says that its last triangles are under the model's clothes, if those are shown,
/// and the count of its others.
fn take_covered(base: &mut Base) -> Option<(usize, usize)> {
    let index = base.surfaces.iter().position(|surface| surface.class == Class::Body)?;
    let (skin, materials) = (&base.surfaces[index], &mut base.materials);
    let covered = materials[skin.material].extras.as_object_mut()?.remove("coveredTriangles")?.as_u64()?;
    let is_clothed = base.surfaces.iter().any(|surface| surface.class == Class::Cloth && !surface.hidden);
    Some((index, skin.triangles.len().checked_sub(covered as usize).filter(|_| is_clothed)?))
}

/// The stock colours, with `skin` as the figure's is drawn, for ears and the like.
fn own_colors(base: &Base, spec: &FigureSpec) -> Result<Colors> {
    let skin = match spec.colors.skin {
        Some(tone) => Some(tone.0[0]),
        None => paint::typical(paint::spots(base, Class::Face, 100)?, 0.7),
    };
    let mut colors = Colors::default();
    skin.iter().for_each(|skin| colors.set_linear("skin", *skin));
    Ok(colors)
}

/// None for what an outfit leaves alone.
fn tissue(surface: &Surface, head: &Head, sheds: bool) -> Option<Tissue> {
    let on_head = || head.hold[surface.vertices.clone()].iter().sum::<f32>() > 0.8 * surface.vertices.len() as f32;
    match surface.class {
        _ if surface.hidden => None,
        Class::Face | Class::Body => Some(Tissue::Skin),
        Class::Hair => Some(Tissue::Hair),
        class if class.is_of_face() || class == Class::Hull => None,
        // Ribbons and hair pins go with the hair.
        _ if on_head() => Some(Tissue::Hair),
        _ => Some(if sheds { Tissue::Shed } else { Tissue::Skin }),
    }
}

fn body<'a>(base: &'a Base, head: &Head, tissues: &[Option<Tissue>]) -> Body<'a> {
    let (vertices, bounds) = (&base.vertices, head.bounds);
    let tagged = base.surfaces.iter().zip(tissues).filter_map(|(surface, tissue)| Some((surface, (*tissue)?)));
    let irises = crate::head::Bounds::of(
        base.vertices_of(|class| class == Class::Iris).map(|vertex| vertices.positions[vertex]),
    );
    let eye = irises.map(|irises| irises.centre()).or(base.skeleton.bone_position(Bone::LeftEye));
    let at = |share: f32| bounds.least.y + bounds.size().y * share;
    Body {
        skeleton: &base.skeleton,
        positions: &vertices.positions,
        normals: &vertices.normals,
        holds: vertices
            .joints
            .iter()
            .zip(&vertices.weights)
            .map(|(&joints, &weights)| Hold { joints, weights })
            .collect(),
        triangles: tagged
            .flat_map(|(surface, tissue)| surface.triangles.iter().map(move |triangle| (*triangle, tissue)))
            .collect(),
        head: [bounds.least, bounds.most],
        eye_y: eye.map_or(at(0.45), |eye| eye.y.clamp(at(0.25), at(0.6))),
    }
}

/// Adds a garment, and gives its surface. Those of one class share a material, which is named for the class so that an
/// exported figure is classed the same way when it is read again.
pub(crate) fn add(base: &mut Base, garment: &Garment, map: &Map, first_material: usize) -> usize {
    let Garment { piece, class, mesh, holds, .. } = garment;
    let name = format!("Outfit_{}", class.name());
    let material =
        (first_material..base.materials.len()).find(|index| base.materials[*index].name == name).unwrap_or_else(|| {
            base.materials.push(material(name, *class, map));
            base.materials.len() - 1
        });
    let (first, vertices) = (base.vertices.positions.len(), &mut base.vertices);
    vertices.positions.extend(&mesh.positions);
    vertices.normals.extend(&mesh.normals);
    vertices.uvs.extend(&mesh.uvs);
    vertices.colors.resize(vertices.positions.len(), Vec4::ONE);
    vertices.joints.extend(holds.iter().map(|hold| hold.joints));
    vertices.weights.extend(holds.iter().map(|hold| hold.weights));
    base.surfaces.push(Surface {
        name: format!("{piece}/{}", class.name()),
        material,
        vertices: first..vertices.positions.len(),
        triangles: mesh.triangles.iter().map(|triangle| triangle.map(|vertex| vertex + first as u32)).collect(),
        class: *class,
        evidence: vec!["part of the outfit".to_owned()],
        color_source: ColorSource::Base,
        painted_shading: false,
        hidden: false,
    });
    base.surfaces.len() - 1
}

fn material(name: String, class: Class, map: &Map) -> Material {
    let is_metal = matches!(class, Class::Steel | Class::Gold);
    let mtoon = MToon {
        shade_color: if is_metal { Vec3::new(0.3, 0.3, 0.42) } else { Vec3::new(0.52, 0.47, 0.64) },
        shade_map: Some(map.clone()),
        rim_color: Vec3::splat(if is_metal { 0.35 } else { 0.0 }),
        rim_power: 3.0,
        outline: Outline::World(0.001),
        outline_color: Vec3::new(0.03, 0.02, 0.04),
        ..MToon::default()
    };
    let (metallic, roughness) = if is_metal { (1.0, 0.35) } else { (0.0, 0.9) };
    Material {
        name,
        base_map: Some(map.clone()),
        metallic,
        roughness,
        sides: Sides::Both,
        mtoon: Some(mtoon),
        ..Material::default()
    }
}

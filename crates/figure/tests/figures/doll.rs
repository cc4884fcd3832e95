//! A small rigged figure, to which each test adds the trap that it is about.

use std::collections::{BTreeMap, BTreeSet};
use std::f32::consts::{PI, TAU};
use std::sync::Arc;

use glam::{Mat4, Vec2, Vec3, Vec4};
use tronie_figure::base::{Base, Surface};
use tronie_formats::{Map, Material, Mesh, Model, Morph, Node, Primitive, Skin, Vertices};
use tronie_look::Class;
use tronie_raster::{Picture, Texture, srgb};

pub const SKIN: u32 = 0xf5d2b9;
pub const HEAD_CENTRE: Vec3 = Vec3::new(0.0, 1.56, 0.0);
pub const HEAD_RADII: Vec3 = Vec3::new(0.09, 0.12, 0.095);

/// Triangles with a bone for each vertex.
#[derive(Clone, Default)]
pub struct Solid {
    pub points: Vec<(Vec3, String)>,
    pub triangles: Vec<[u32; 3]>,
    pub uv: Vec2,
}

impl Solid {
    /// A closed surface of revolution about Y, from rings of height and radius listed downward.
    pub fn lathe(rings: &[(f32, f32, &str)], sides: u32) -> Self {
        let mut solid = Self::default();
        for (row, &(y, radius, bone)) in rings.iter().enumerate() {
            for side in 0..sides {
                let (sin, cos) = (TAU * side as f32 / sides as f32).sin_cos();
                solid.points.push((Vec3::new(radius * sin, y, radius * cos), bone.to_owned()));
                let [a, b] = [side, (side + 1) % sides].map(|side| row as u32 * sides + side);
                if row > 0 {
                    solid.triangles.extend([[a - sides, a, b], [a - sides, b, b - sides]]);
                }
            }
        }
        solid
    }

    pub fn ball(centre: Vec3, radii: Vec3, bone: &str) -> Self {
        let rings: Vec<_> =
            (0..=12).map(|row| (PI * row as f32 / 12.0).sin_cos()).map(|(r, y)| (y, r.max(0.0), bone)).collect();
        Self::lathe(&rings, 16).moved(|point| centre + point * radii)
    }

    /// An ellipse that faces forward.
    pub fn disc(centre: Vec3, radii: [f32; 2], bone: &str) -> Self {
        let rim = (0..12).map(|at| centre + (Vec2::from_angle(TAU * at as f32 / 12.0) * Vec2::from(radii)).extend(0.0));
        let points = rim.map(|point| (point, bone.to_owned())).collect();
        Self { points, triangles: (1..11).map(|at| [0, at, at + 1]).collect(), uv: Vec2::ZERO }
    }

    /// A stroke that bows upward and faces forward.
    pub fn arc(centre: Vec3, half_width: f32, bow: f32, thickness: f32) -> Self {
        let mut solid = Self::default();
        for at in 0..=8 {
            let x = at as f32 / 4.0 - 1.0;
            let point = centre + Vec3::new(x * half_width, -bow * x * x, 0.0);
            solid.points.extend([point, point + Vec3::Y * thickness].map(|point| (point, "Head".to_owned())));
            if at > 0 {
                solid.triangles.extend([[2 * at - 2, 2 * at, 2 * at + 1], [2 * at - 2, 2 * at + 1, 2 * at - 1]]);
            }
        }
        solid
    }

    pub fn moved(mut self, place: impl Fn(Vec3) -> Vec3) -> Self {
        self.points.iter_mut().for_each(|point| point.0 = place(point.0));
        self
    }

    pub fn inside_out(mut self) -> Self {
        self.triangles.iter_mut().for_each(|triangle| triangle.swap(1, 2));
        self
    }

    /// It and its mirror image, on the bones of the other side.
    pub fn pair(self) -> Vec<Self> {
        let mut twin = self.clone().moved(|point| point.with_x(-point.x)).inside_out();
        twin.points.iter_mut().for_each(|point| point.1 = point.1.replace("Left", "Right"));
        vec![self, twin]
    }

    /// Reading one swatch of a [`palette`].
    pub fn swatch(self, index: usize) -> Self {
        Self { uv: Vec2::new((index as f32 + 0.5) / 8.0, 0.5), ..self }
    }
}

pub fn head(grown_m: f32) -> Solid {
    Solid::ball(HEAD_CENTRE, HEAD_RADII + grown_m, "Head")
}

pub fn trunk(grown_m: f32) -> Solid {
    Solid::ball(Vec3::Y * 1.12, Vec3::new(0.16, 0.3, 0.1) + grown_m, "Spine")
}

pub fn hair() -> Solid {
    Solid::ball(Vec3::new(0.0, 1.63, -0.04), Vec3::new(0.12, 0.11, 0.11), "Head")
}

pub fn hands() -> Vec<Solid> {
    Solid::ball(Vec3::new(0.7, 1.37, 0.0), Vec3::new(0.08, 0.02, 0.04), "LeftHand").pair()
}

pub fn shoes() -> Vec<Solid> {
    Solid::ball(Vec3::new(0.09, 0.05, 0.04), Vec3::new(0.05, 0.05, 0.12), "LeftFoot").pair()
}

/// The left side's cards, and the mouth. Iris and glint follow `gaze`.
pub fn features(gaze: &str) -> [(Class, Solid); 6] {
    let at = |x: f32, y: f32, layer: f32| Vec3::new(0.038 + x, 1.55 + y, 0.089 + 0.001 * layer);
    [
        (Class::White, Solid::disc(at(0.0, 0.0, 0.0), [0.021, 0.014], "Head")),
        (Class::Iris, Solid::disc(at(-0.001, 0.0, 1.0), [0.01, 0.013], gaze)),
        (Class::Highlight, Solid::disc(at(0.003, 0.005, 2.0), [0.003, 0.003], gaze)),
        (Class::Line, Solid::arc(at(0.0, 0.013, 3.0), 0.024, 0.008, 0.003)),
        (Class::Brow, Solid::arc(at(0.0, 0.036, 3.0), 0.022, 0.004, 0.003)),
        (Class::Mouth, Solid::disc(Vec3::new(0.0, 1.485, 0.08), [0.016, 0.004], "Head")),
    ]
}

/// A feature on both sides of the face, unless it is the mouth.
pub fn both(class: Class, solid: Solid) -> Vec<Solid> {
    if class == Class::Mouth { vec![solid] } else { solid.pair() }
}

fn bytes(rgb: u32) -> [u8; 4] {
    (rgb << 8 | 0xff).to_be_bytes()
}

pub fn flat(name: &str, rgb: u32) -> Material {
    let base_color = Vec4::from(bytes(rgb).map(|byte| srgb::to_linear(f32::from(byte) / 255.0)));
    Material { name: name.to_owned(), base_color, ..Material::default() }
}

pub fn picture(side: u32, paint: impl FnMut(u32, u32) -> [u8; 4]) -> Option<Map> {
    Some(Map::new(Arc::new(Texture::from_picture(String::new(), Picture::from_fn(side, side, paint)))))
}

/// Up to eight swatches side by side.
pub fn palette(colors: &[u32]) -> Option<Map> {
    picture(64, |x, _| bytes(colors[x as usize / 8 % colors.len()]))
}

pub fn textured(name: &str, colors: &[u32]) -> Material {
    Material { base_map: palette(colors), ..flat(name, 0xffffff) }
}

/// A texture whose header is sound and whose texels are spoilt, so that decoding it is an error.
pub fn undecodable() -> Option<Map> {
    let mut file = Vec::new();
    let texels: Vec<u8> = (0..64 * 64u32).map(|at| (at.wrapping_mul(2_654_435_761) >> 13) as u8).collect();
    png::Encoder::new(&mut file, 64, 64).write_header().unwrap().write_image_data(&texels).unwrap();
    file[100..200].fill(0xff);
    Some(Map::new(Arc::new(Texture::from_file("spoilt.png".to_owned(), file).unwrap())))
}

/// A skeleton under a root node, with one skinned mesh on the last node.
pub struct Doll {
    pub model: Model,
    places: Vec<Vec3>,
}

impl Doll {
    pub fn new() -> Self {
        let mut doll = Self { model: Model::default(), places: Vec::new() };
        doll.chain(None, &[("Root", [0.0; 3]), ("Hips", [0.0, 0.95, 0.0]), ("Spine", [0.0, 1.15, 0.0])]);
        doll.chain(Some("Spine"), &[("Neck", [0.0, 1.42, 0.0]), ("Head", [0.0, 1.49, 0.0])]);
        for (side, sign) in [("Left", 1.0), ("Right", -1.0)] {
            let mut limb = |parent, joints: &[(&str, [f32; 3])]| {
                let joints: Vec<_> =
                    joints.iter().map(|(name, [x, y, z])| (format!("{side}{name}"), [x * sign, *y, *z])).collect();
                doll.chain(Some(parent), &joints);
            };
            limb("Head", &[("Eye", [0.03, 1.55, 0.04])]);
            limb("Spine", &[("Arm", [0.16, 1.37, 0.0]), ("ForeArm", [0.41, 1.37, 0.0]), ("Hand", [0.65, 1.37, 0.0])]);
            let foot = [("Foot", [0.09, 0.09, 0.0]), ("ToeBase", [0.09, 0.02, 0.1])];
            limb("Hips", &[("UpLeg", [0.09, 0.9, 0.0]), ("Leg", [0.09, 0.5, 0.0]), foot[0], foot[1]]);
        }
        let inverse_binds = doll.places.iter().map(|&place| Mat4::from_translation(-place)).collect();
        doll.model.skins.push(Skin { joints: (0..doll.places.len()).collect(), inverse_binds });
        doll.model.nodes.push(Node { mesh: Some(0), skin: Some(0), ..Node::default() });
        doll.model.meshes.push(Mesh::default());
        doll
    }

    /// With a named face, coat and hair.
    pub fn dressed() -> Self {
        Self::new()
            .with(flat("Face", SKIN), [head(0.0)])
            .with(flat("Coat", 0x336699), [trunk(0.0)])
            .with(flat("Hair", 0x804020), [hair()])
    }

    fn node(&self, name: &str) -> usize {
        self.model.nodes.iter().position(|node| node.name == name).unwrap()
    }

    fn chain(&mut self, parent: Option<&str>, joints: &[(impl ToString, [f32; 3])]) {
        let mut parent = parent.map(|name| self.node(name));
        for (name, place) in joints {
            let translation = Vec3::from(*place) - parent.map_or(Vec3::ZERO, |parent| self.places[parent]);
            self.model.nodes.push(Node { name: name.to_string(), parent, translation, ..Node::default() });
            parent = Some(self.places.len());
            self.places.push(Vec3::from(*place));
        }
    }

    /// Adds one primitive, with no normals.
    pub fn with(mut self, material: Material, solids: impl IntoIterator<Item = Solid>) -> Self {
        let (mut buffer, mut triangles) = (Vertices { uvs: vec![Vec::new()], ..Vertices::default() }, Vec::new());
        for solid in solids {
            let first = buffer.positions.len() as u32;
            triangles.extend(solid.triangles.iter().map(|triangle| triangle.map(|corner| first + corner)));
            for (place, bone) in &solid.points {
                buffer.positions.push(*place);
                buffer.uvs[0].push(solid.uv);
                buffer.joints.push([self.node(bone) as u16, 0, 0, 0]);
                buffer.weights.push([1.0, 0.0, 0.0, 0.0]);
            }
        }
        let Model { meshes, vertices, materials, .. } = &mut self.model;
        meshes[0].primitives.push(Primitive { vertices: vertices.len(), triangles, material: materials.len() });
        vertices.push(buffer);
        materials.push(material);
        self
    }

    /// Adds a shape to all that has been added so far.
    pub fn with_shape(mut self, name: &str, offset: impl Fn(Vec3) -> Option<Vec3>) -> Self {
        self.model.meshes[0].shape_names.push(name.to_owned());
        for buffer in &mut self.model.vertices {
            let moves =
                buffer.positions.iter().enumerate().filter_map(|(at, &place)| Some((at as u32, offset(place)?)));
            let (vertices, positions) = moves.unzip();
            buffer.morphs.push(Morph { vertices, positions, normals: Vec::new() });
        }
        self
    }

    pub fn base(self) -> Base {
        base_of(self.model)
    }
}

/// The base of a model, checked against everything that [`Base`] promises.
pub fn base_of(model: Model) -> Base {
    let base = Base::new(model, &BTreeMap::new()).unwrap();
    let (vertices, mut next) = (&base.vertices, 0);
    for surface in &base.surfaces {
        assert_eq!(std::mem::replace(&mut next, surface.vertices.end), surface.vertices.start);
        let used: BTreeSet<usize> = surface.triangles.as_flattened().iter().map(|&vertex| vertex as usize).collect();
        assert!(used.into_iter().eq(surface.vertices.clone()));
        assert!(surface.vertices.clone().all(|v| (surface.vertices.start..=v).contains(&(vertices.welds[v] as usize))));
        assert!(
            surface
                .triangles
                .iter()
                .all(|t| t.iter().all(|&v| vertices.pieces[v as usize] == vertices.pieces[t[0] as usize]))
        );
        assert!(!surface.evidence.is_empty());
    }
    let lengths = [vertices.positions.len(), vertices.uvs.len(), vertices.colors.len(), vertices.joints.len()];
    assert_eq!(lengths, [next; 4]);
    assert!(vertices.normals.iter().all(|normal| normal.is_normalized()));
    assert!(vertices.weights.iter().all(|weights| (weights.iter().sum::<f32>() - 1.0).abs() < 1e-3));
    assert!(base.shapes.iter().all(|shape| shape.morph.vertices.is_sorted_by(|a, b| a < b)));
    assert_eq!(base.surfaces.iter().map(|surface| &surface.name).collect::<BTreeSet<_>>().len(), base.surfaces.len());
    base
}

#[track_caller]
pub fn row<'a>(base: &'a Base, name: &str) -> &'a Surface {
    let names: Vec<&String> = base.surfaces.iter().map(|surface| &surface.name).collect();
    base.surfaces.iter().find(|surface| surface.name == name).unwrap_or_else(|| panic!("no {name:?} in {names:?}"))
}

pub fn classes(base: &Base) -> Vec<Class> {
    base.surfaces.iter().map(|surface| surface.class).collect()
}

/// The number of triangles in each class.
pub fn census(base: &Base) -> BTreeMap<Class, usize> {
    let mut census = BTreeMap::new();
    base.surfaces.iter().for_each(|surface| *census.entry(surface.class).or_default() += surface.triangles.len());
    census
}

/// Adds both eyes, both brows and a mouth, as untextured cards in an importer's stand-in colour.
pub fn with_face(doll: Doll) -> Doll {
    let cards =
        features("LeftEye").into_iter().zip(["EyeWhite", "EyeIris", "EyeHighlight", "Eyeline", "Brow", "Mouth"]);
    cards.fold(doll, |doll, ((class, card), name)| doll.with(flat(name, 0xe7e7e7), both(class, card)))
}

//! Scenes made by hand, for what stock figures do not reach, and what a GPU is sent.

use std::sync::{Arc, Mutex};

use glam::{Affine2, Affine3A, Quat, Vec2, Vec3, Vec4};
use tronie::{Character, Class, Device, Frame, Picture, Renderer, Travel};
use tronie_gpu::Gpu;
use tronie_look::device::{Backend, Grip};
use tronie_look::materials::{Albedo, Card, Tinted};
use tronie_look::{Alpha, Camera, Faces, Form, Part, Scene, TextureMap, Vertex};
use tronie_raster::{Encoding, Sampler, Texture};

use super::{adapter, on_both, sized};

/// A square of 2 m, whose middle is 1 m before the camera.
fn square(color: Vec4, map: Option<TextureMap>, alpha: Alpha, turn: Quat) -> Part {
    let corner = |uv: Vec2| Vertex {
        position: (uv * 2.0 - 1.0).extend(0.0),
        normal: Vec3::Z,
        uv: uv * 2.0,
        color: Vec4::ONE,
        ..Vertex::default()
    };
    let to_view = Affine3A::from_rotation_translation(turn, Vec3::NEG_Z);
    let (alpha_map, opacity) = (map.clone(), color.w);
    let albedo = Albedo { own: Tinted { factor: color, map }, dye: None };
    Part {
        vertices: [Vec2::ZERO, Vec2::X, Vec2::ONE, Vec2::Y].map(corner).into(),
        triangles: [[0, 1, 2], [0, 2, 3]].into(),
        form: Form { to_view, class: Class::Cloth, faces: Faces::Both, alpha, alpha_map, opacity },
        shader: Arc::new(Card { albedo, crispness: 1.0, through: None }),
    }
}

fn scene(side: u32, focus_m: Option<f32>, parts: Vec<Part>) -> Scene {
    let camera = Camera { width: side, height: side, pixel_m: 1.5 / side as f32, focus_m, near_m: 0.4, far_m: 4.0 };
    Scene { parts, camera, smooth: true, ink: None }
}

#[test]
fn crossing_layers_are_ordered_in_each_pixel_however_many_there_are() {
    let Some(gpu) = adapter() else { return };
    let layer = |index: i32| {
        let color = Vec4::new((index % 2) as f32, (index % 3) as f32 / 2.0, (index % 5) as f32 / 4.0, 0.4);
        let turn = Quat::from_rotation_y((index * 7 % 18) as f32 * 0.04 - 0.35);
        square(color, None, Alpha::Blend { queue: -i32::from(index == 17) }, turn)
    };
    // These are more fragments than the first lists hold, and than the largest buffer of a software adapter.
    let pile = scene(500, None, (0..18).map(layer).collect());
    let picture = on_both(gpu, "the pile", |renderer| renderer.draw(pile.clone()));
    assert_ne!(picture.pixel(100, 499), picture.pixel(400, 499));
}

#[test]
fn a_cut_out_that_passes_the_near_plane_is_drawn_alike() {
    let Some(gpu) = adapter() else { return };
    let holes =
        Picture::from_fn(64, 64, |x, y| [255, 128 + x as u8, 40, if x / 16 % 2 == y / 16 % 2 { 255 } else { 0 }]);
    let map = TextureMap {
        texture: Arc::new(Texture::from_picture("holes".into(), holes)),
        sampler: Sampler::default(),
        encoding: Encoding::Srgb,
        transform: Affine2::from_angle(0.3),
    };
    let floor = square(Vec4::ONE, Some(map), Alpha::Cut(0.5), Quat::from_rotation_x(-1.2) * Quat::from_rotation_z(0.6));
    let picture = on_both(gpu, "the floor", |renderer| renderer.draw(scene(200, Some(1.0), vec![floor.clone()])));
    assert!(crate::desk::coverage(&picture) < 0.5);
}

#[test]
fn a_failure_of_the_card_is_a_problem() {
    let Some(_) = adapter() else { return };
    let gpu = Gpu::open().unwrap();
    let draw = |side| gpu.draw(&scene(side, None, Vec::new()), &[]).map_err(|refusal| refusal.problems[0].code.name());
    assert_eq!(draw(gpu.device().limits().max_texture_dimension_2d + 1), Err("too-large"));

    let broken = gpu.checked(|| Ok(gpu.module("fn shade("))).unwrap_err();
    assert_eq!(broken.problems[0].code.name(), "gpu-failed");
    assert_eq!(draw(1), Ok(Picture::filled(1, 1, [0; 4])));

    gpu.device().destroy();
    assert_eq!(draw(1), Err("gpu-failed"));
}

type HeldParts = Vec<(Part, Grip)>;

/// It draws nothing, and keeps what it is sent.
#[derive(Clone, Default)]
struct Listener(Arc<Mutex<Vec<HeldParts>>>);

impl Backend for Listener {
    fn name(&self) -> &str {
        "listener"
    }

    fn draw(&self, scene: &Scene, grips: &[Option<Grip>]) -> tronie::Result<Picture> {
        assert_eq!(grips.iter().flatten().count(), scene.parts.len());
        self.0.lock().unwrap().push(scene.parts.iter().cloned().zip(grips.iter().flatten().cloned()).collect());
        Ok(Picture::filled(1, 1, [0; 4]))
    }
}

#[test]
fn a_frame_brings_no_new_array_but_weights_and_matrices() {
    let (listener, woman) = (Listener::default(), Character::open("woman").unwrap());
    let mut renderer = Renderer::default().on(&Device::new(listener.clone()));
    let mut running = woman.perform(Some("run"), Travel::InPlace).unwrap();
    running.mute_face();
    for (time_s, recipe) in [(0.1, "jawOpen:0.3"), (0.3, "jawOpen:0.8")] {
        let shot = tronie::Shot { time_s, ..sized(Frame::Body) };
        running.draw(&mut renderer, &woman.expression(recipe).unwrap(), &shot).unwrap();
    }
    let frames = listener.0.lock().unwrap();
    for ((first, first_grip), (second, second_grip)) in frames[0].iter().zip(&frames[1]) {
        assert!(
            Arc::ptr_eq(&first.vertices, &second.vertices) && Arc::ptr_eq(&first_grip.sources, &second_grip.sources)
        );
    }
    let [first, second] = [0, 1].map(|frame| &frames[frame][0].1.body);
    assert!(Arc::ptr_eq(&first.rest, &second.rest));
    assert_ne!(first.matrices, second.matrices);
    let pairs = || first.morphs.iter().zip(&second.morphs);
    assert!(pairs().all(|(first, second)| Arc::ptr_eq(&first.0, &second.0)));
    assert!(pairs().any(|(first, second)| first.1 < second.1));
}

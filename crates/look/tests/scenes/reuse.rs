//! A renderer that redraws only what changed gives the same bytes as one that draws everything.

use std::sync::Arc;

use glam::{Vec3, Vec4};
use tronie_look::{Alpha, Class, Renderer};

use crate::catalogue::variants;
use crate::stage::*;

#[test]
fn shadows_and_ink_follow_a_part_that_moves_changes_colour_or_fades() {
    let mut renderer = Renderer::default();
    for (index, (name, class, shader)) in variants().into_iter().enumerate().step_by(3) {
        let ball = formed(Mesh::ball(45.0).shaded_by(shader), |form| form.class = class);
        let mesh = Mesh::ball(5.0).with(|vertex| vertex.piece = 1);
        let mut caster = formed(mesh.clone().part(flat(BLUE)), |form| form.class = Class::Hair);
        for step in 0..8 {
            let [x, y] = [37, 53].map(|stride| ((index + step) * stride % 101) as f32 * 0.93 - 47.0);
            match step {
                3 => caster.shader = Arc::new(flat(Vec4::from((Vec3::splat(0.3), 0.5)))),
                5 => (caster.form.alpha, caster.form.opacity) = (Alpha::Blend { queue: 0 }, 0.5),
                _ => caster.vertices = mesh.clone().at(x, y, 52.0).vertices.into(),
            }
            let scene = inked(scene(99, [ball.clone(), caster.clone()]), 3.0);
            assert_eq!(renderer.draw(scene.clone()).unwrap(), draw(scene), "{name}, step {step}");
        }
    }
}

#[test]
fn the_number_of_threads_changes_nothing() {
    let balls = variants().into_iter().step_by(9).zip(0..).map(|((_, class, shader), at)| {
        let mesh = Mesh::ball(14.0).at((at % 5 * 20 - 40) as f32, (at / 5 * 20 - 50) as f32, (at % 3 * 12) as f32);
        formed(mesh.with(|vertex| vertex.piece = at as u32).shaded_by(shader), |form| form.class = class)
    });
    let scene = inked(scene(130, balls), 2.0);
    let [one, many] = [1, 5].map(|threads| {
        rayon::ThreadPoolBuilder::new().num_threads(threads).build().unwrap().install(|| draw(scene.clone()))
    });
    assert_eq!(one, many);
}

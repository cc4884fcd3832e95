//! A figure for a GPU to pose. Its arrays are made once, so the GPU knows them again and they are sent only once.

use std::collections::HashMap;
use std::sync::{Arc, Mutex, OnceLock, PoisonError};

use glam::{Affine3A, Vec3};
use tronie_formats::Morph;
use tronie_look::Vertex;
use tronie_look::device::{Body, Grip, Offset, Rest};

use crate::Figure;
use crate::pose::turns;

/// A figure's arrays, for one kind of look.
pub(crate) struct Sent {
    rest: Arc<[Rest]>,
    /// The vertices of each surface, and of each decal, as places in `rest`.
    surfaces: Vec<Arc<[u32]>>,
    decals: Vec<Arc<[u32]>>,
    decal_vertices: Vec<OnceLock<Arc<[Vertex]>>>,
    /// By the address of a morph's own list, which the figure holds for as long as it holds these.
    morphs: Mutex<HashMap<usize, Arc<[Offset]>>>,
}

/// Made when a GPU first draws the figure. A copy of a figure has morphs at other addresses, so it starts afresh.
#[derive(Default)]
pub(crate) struct Sending(OnceLock<Sent>);

impl Clone for Sending {
    fn clone(&self) -> Self {
        Self::default()
    }
}

impl Sending {
    pub fn get(&self, figure: &Figure, normals: &[Vec3], painted: bool) -> &Sent {
        self.0.get_or_init(|| {
            let (own, surfaces) = (&figure.base.vertices, &figure.base.surfaces);
            let at_rest = |(vertex, &normal): (usize, &Vec3)| Rest {
                position: own.positions[vertex],
                normal,
                joints: own.joints[vertex],
                weights: own.weights[vertex],
                turns: false,
            };
            let mut rest: Vec<_> = normals.iter().enumerate().map(at_rest).collect();
            for surface in surfaces.iter().filter(|surface| turns(surface.class, painted)) {
                rest[surface.vertices.clone()].iter_mut().for_each(|vertex| vertex.turns = true);
            }
            let decals = figure.decals.iter().map(|decal| {
                decal
                    .vertices
                    .iter()
                    .map(|(vertex, _)| surfaces[decal.surface].vertices.start as u32 + vertex)
                    .collect()
            });
            Sent {
                rest: rest.into(),
                surfaces: surfaces
                    .iter()
                    .map(|surface| surface.vertices.clone().map(|at| at as u32).collect())
                    .collect(),
                decals: decals.collect(),
                decal_vertices: vec![OnceLock::new(); figure.decals.len()],
                morphs: Mutex::default(),
            }
        })
    }
}

/// A figure in one pose, and the grip of each of its parts so far.
pub(crate) struct Gripping<'a> {
    sent: &'a Sent,
    body: Arc<Body>,
    grips: &'a mut Vec<Option<Grip>>,
}

fn offsets(morph: &Morph) -> Arc<[Offset]> {
    let offset = |(entry, (&vertex, &position)): (usize, (&u32, &Vec3))| Offset {
        vertex,
        position,
        normal: morph.normals.get(entry).copied().unwrap_or_default(),
    };
    morph.vertices.iter().zip(&morph.positions).enumerate().map(offset).collect()
}

impl<'a> Gripping<'a> {
    pub fn new(sent: &'a Sent, morphs: &[(&Morph, f32)], skins: &[Affine3A], grips: &'a mut Vec<Option<Grip>>) -> Self {
        let mut known = sent.morphs.lock().unwrap_or_else(PoisonError::into_inner);
        let active = morphs.iter().filter(|(morph, weight)| *weight != 0.0 && !morph.vertices.is_empty());
        let shared = |&(morph, weight): &(&Morph, f32)| {
            (known.entry(morph.vertices.as_ptr().addr()).or_insert_with(|| offsets(morph)).clone(), weight)
        };
        let body = Body { rest: sent.rest.clone(), morphs: active.map(shared).collect(), matrices: skins.to_vec() };
        Self { sent, body: Arc::new(body), grips }
    }

    /// The next part is a surface, moved by `shift`.
    pub fn surface(&mut self, surface: usize, shift: Vec3) {
        self.grips.push(Some(Grip { body: self.body.clone(), sources: self.sent.surfaces[surface].clone(), shift }));
    }

    /// The next part is a decal. Its vertices are replaced by the equal ones that the GPU has.
    pub fn decal(&mut self, decal: usize, vertices: &mut Arc<[Vertex]>) {
        *vertices = self.sent.decal_vertices[decal].get_or_init(|| vertices.clone()).clone();
        let sources = self.sent.decals[decal].clone();
        self.grips.push(Some(Grip { body: self.body.clone(), sources, shift: Vec3::ZERO }));
    }
}

//! Two characters that are built already, face to face.

use std::sync::Arc;

use super::{Scene, SceneSpec};
use crate::Character;
use crate::character::Built;

impl Character {
    /// The scene that `tronie new scene` writes, with these two in its parts.
    pub(crate) fn duel(pair: [&Self; 2]) -> Self {
        let mut spec: SceneSpec = toml::from_str(include_str!("../file/scene.toml")).expect("the starter is a scene");
        for (member, character) in spec.cast.iter_mut().zip(pair) {
            member.clip.take_if(|clip| !character.clip_names().contains(&clip.as_str()));
        }
        let members = pair.map(|character| (character.clone(), None)).into();
        pair[0].with_built(Built::Scene(Arc::new(Scene { spec, members })))
    }
}

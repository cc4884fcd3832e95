//! Biovision's motion capture files: a tree of joints, and then one line of numbers for each frame.

use std::sync::Arc;

use glam::{Quat, Vec3};
use tronie_report::{Problem, Refusal, Result};

use super::faults::at_most;
use crate::limits::{MAX_NODE_DEPTH, MAX_NODES};
use crate::{Animation, Channel, ClipFile, Interpolation, Model, Node, Property, code};

/// One column of the frames.
#[derive(Clone, Copy)]
struct Column {
    node: usize,
    axis: usize,
    turns: bool,
}

/// The text that is left, and the line that it starts on.
struct Words<'a> {
    rest: &'a str,
    line: usize,
}

impl<'a> Words<'a> {
    /// Braces and colons end a word, since exporters differ on the spaces round them.
    fn next(&mut self) -> Option<&'a str> {
        let rest = self.rest.trim_start_matches(|c: char| c.is_whitespace() || c == ':');
        self.line += self.rest[..self.rest.len() - rest.len()].matches('\n').count();
        let end = rest.find(|c: char| c.is_whitespace() || matches!(c, '{' | '}' | ':')).unwrap_or(rest.len());
        let (word, rest) = rest.split_at_checked(end.max(1))?;
        self.rest = rest;
        Some(word)
    }

    /// A joint's name, which may hold spaces and colons.
    fn name(&mut self) -> &'a str {
        let (name, rest) = self.rest.split_at(self.rest.find(['\r', '\n', '{']).unwrap_or(self.rest.len()));
        self.rest = rest;
        name.trim()
    }

    fn fault(&self, found: Option<&str>, required: &str) -> Refusal {
        let (found, fix) = match found {
            Some(word) => (format!("`{word:.40}`"), "export the clip again from the program that made it"),
            None => ("the end of the file".to_owned(), "download, copy or export the file again"),
        };
        Problem::new(code::CLIP_MALFORMED, format_args!("line {}", self.line), found, required, fix).into()
    }

    fn expect(&mut self, wanted: &str) -> Result<()> {
        let word = self.next();
        if is(word, wanted) { Ok(()) } else { Err(self.fault(word, &format!("`{wanted}`"))) }
    }

    fn value<T: std::str::FromStr>(&mut self, is_sound: impl Fn(&T) -> bool, required: &str) -> Result<T> {
        let word = self.next();
        word.and_then(|word| word.parse().ok()).filter(is_sound).ok_or_else(|| self.fault(word, required))
    }

    fn number(&mut self, required: &str) -> Result<f32> {
        self.value(|number: &f32| number.abs() < 1e9, required)
    }
}

fn is(word: Option<&str>, wanted: &str) -> bool {
    word.is_some_and(|word| word.eq_ignore_ascii_case(wanted))
}

pub fn read(text: &str) -> Result<ClipFile> {
    let mut words = Words { rest: text, line: 1 };
    let (nodes, columns) = hierarchy(&mut words)?;
    words.expect("Frames")?;
    let frames: usize = words.value(|_| true, "a count of frames")?;
    words.expect("Frame")?;
    words.expect("Time")?;
    let step_s: f64 = words.value(|step| (1e-5..=3600.0).contains(step), "a frame time from 0.00001 to 3600 s")?;
    if frames == 0 || columns.is_empty() {
        let fix = "export the clip with its frames";
        return Err(Problem::new(code::CLIP_EMPTY, "", "no frames", "at least one frame", fix).into());
    }

    let joints: Vec<&[Column]> = columns.chunk_by(|a, b| a.node == b.node).collect();
    let has = |joint: &[Column], turns: bool| joint.iter().any(|column| column.turns == turns);
    let mut values = vec![[Vec::new(), Vec::new()]; joints.len()];
    let required = format!("{frames} frames of {} finite numbers, as the file says", columns.len());
    for _ in 0..frames {
        for (joint, [places, turns]) in joints.iter().zip(&mut values) {
            let (mut place, mut turn) = (nodes[joint[0].node].translation, Quat::IDENTITY);
            for column in *joint {
                match (column.turns, words.number(&required)?) {
                    (true, degrees) => turn *= Quat::from_axis_angle(Vec3::AXES[column.axis], degrees.to_radians()),
                    (false, length) => place[column.axis] = length,
                }
            }
            places.extend(has(joint, false).then(|| place.extend(0.0)));
            turns.extend(has(joint, true).then(|| glam::Vec4::from(turn)));
        }
    }

    let times: Arc<[f32]> = (0..frames).map(|frame| (frame as f64 * step_s) as f32).collect();
    let mut channels = Vec::new();
    for (joint, values) in joints.iter().zip(values) {
        for (property, values) in [Property::Translation, Property::Rotation].into_iter().zip(values) {
            let (node, times, interpolation) = (joint[0].node, times.clone(), Interpolation::Linear);
            channels.extend((!values.is_empty()).then_some(Channel { node, property, interpolation, times, values }));
        }
    }
    let animations = vec![Animation { name: "clip_0".to_owned(), channels }];
    Ok(ClipFile { rig: Model { nodes, ..Model::default() }, animations, vrma: None, is_capture: true })
}

/// Reads up to and including `MOTION`.
fn hierarchy(words: &mut Words) -> Result<(Vec<Node>, Vec<Column>)> {
    words.expect("HIERARCHY")?;
    let (mut nodes, mut columns, mut open) = (Vec::<Node>::new(), Vec::new(), Vec::new());
    loop {
        let word = words.next();
        match (word.map(str::to_ascii_lowercase).as_deref(), open.last().copied()) {
            (Some("motion"), None) => return Ok((nodes, columns)),
            (Some(kind @ "root"), parent @ None) | (Some(kind @ ("joint" | "end")), parent @ Some(_)) => {
                let name = Some(words.name()).filter(|_| kind != "end").unwrap_or_default().to_owned();
                words.expect("{")?;
                open.push(nodes.len());
                nodes.push(Node { name, parent, ..Node::default() });
                at_most("HIERARCHY", nodes.len(), MAX_NODES, "joints")?;
                at_most("HIERARCHY", open.len(), MAX_NODE_DEPTH, "generations of joints")?;
            }
            (Some("offset"), Some(node)) => {
                for axis in 0..3 {
                    nodes[node].translation[axis] = words.number("three finite numbers")?;
                }
            }
            (Some("channels"), Some(node)) => {
                for _ in 0..words.value(|count: &usize| *count <= 6, "a count of up to 6 channels")? {
                    let word = words.next();
                    let known = ["Xposition", "Yposition", "Zposition", "Xrotation", "Yrotation", "Zrotation"];
                    let at = known.iter().position(|name| is(word, name));
                    let at = at.ok_or_else(|| words.fault(word, "a channel such as Xposition or Zrotation"))?;
                    columns.push(Column { node, axis: at % 3, turns: at >= 3 });
                }
            }
            (Some("}"), Some(_)) => drop(open.pop()),
            (_, Some(_)) => return Err(words.fault(word, "`OFFSET`, `CHANNELS`, `JOINT`, `End Site` or `}`")),
            (_, None) => return Err(words.fault(word, "`ROOT` or `MOTION`")),
        }
    }
}

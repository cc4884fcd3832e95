//! The cheapest line between inside and outside in a band of pixels: a minimum cut (Boykov and Jolly, "Interactive
//! Graph Cuts", 2001), by waves of push-relabel.

use crate::grid::{AROUND, Grid};

const NONE: u32 = u32::MAX;
/// For each of [`AROUND`], the way back.
const BACK: [usize; 8] = [1, 0, 3, 2, 7, 6, 5, 4];

struct Node {
    /// What being inside is worth, less the flow that has left.
    excess: i32,
    next: [u32; 8],
    room: [i32; 8],
}

/// Decides the pixels of `band`, each given with what it gains by being inside. The others keep their value.
/// `parting` is the cost of the line passing between two pixels. Flow in a narrow band stays local, so later `waves`
/// move little, and stopping keeps the time in proportion to the band.
pub(crate) fn cut(
    inside: &mut Grid<bool>,
    band: &[((i32, i32), i32)],
    waves: usize,
    parting: impl Fn((i32, i32), (i32, i32)) -> i32,
) {
    let mut numbers = Grid::filled(inside.rect, NONE);
    band.iter().enumerate().for_each(|(number, &(at, _))| numbers[at] = number as u32);
    let node = |&((x, y), gain): &((i32, i32), i32)| {
        let mut node = Node { excess: gain, next: [NONE; 8], room: [0; 8] };
        for (way, (dx, dy)) in AROUND.into_iter().enumerate() {
            let Some(next) = numbers.get(x + dx, y + dy) else { continue };
            let cost = parting((x, y), (x + dx, y + dy)) * if way < 4 { 10 } else { 7 } / 10;
            match next {
                NONE if inside[(x + dx, y + dy)] => node.excess += cost,
                NONE => node.excess -= cost,
                _ => (node.next[way], node.room[way]) = (next, cost),
            }
        }
        node
    };
    let mut nodes: Vec<Node> = band.iter().map(node).collect();
    let mut heights = vec![NONE; nodes.len()];
    for _ in 0..waves {
        let reached = measure_heights(&nodes, &mut heights);
        if !push_down(&mut nodes, &heights, &reached) {
            break;
        }
    }
    measure_heights(&nodes, &mut heights);
    band.iter().zip(heights).for_each(|(&(at, _), height)| inside[at] = height == NONE);
}

/// Each node's steps to one that lacks flow, along edges with room. Returns the nodes that have a way, nearest first.
fn measure_heights(nodes: &[Node], heights: &mut [u32]) -> Vec<u32> {
    let mut reached: Vec<u32> = (0..nodes.len() as u32).filter(|&node| nodes[node as usize].excess < 0).collect();
    heights.fill(NONE);
    reached.iter().for_each(|&node| heights[node as usize] = 0);
    let mut done = 0;
    while let Some(&node) = reached.get(done) {
        for (way, &next) in nodes[node as usize].next.iter().enumerate() {
            if heights.get(next as usize) == Some(&NONE) && nodes[next as usize].room[BACK[way]] > 0 {
                heights[next as usize] = heights[node as usize] + 1;
                reached.push(next);
            }
        }
        done += 1;
    }
    reached
}

/// Returns whether any flow moved.
fn push_down(nodes: &mut [Node], heights: &[u32], reached: &[u32]) -> bool {
    let mut moved = false;
    for node in reached.iter().rev().map(|&node| node as usize) {
        for (way, back) in BACK.into_iter().enumerate() {
            if nodes[node].excess <= 0 {
                break;
            }
            let (next, flow) = (nodes[node].next[way] as usize, nodes[node].excess.min(nodes[node].room[way]));
            if flow > 0 && heights[next] < heights[node] {
                nodes[node].excess -= flow;
                nodes[node].room[way] -= flow;
                nodes[next].excess += flow;
                nodes[next].room[back] += flow;
                moved = true;
            }
        }
    }
    moved
}

//! Odd numbers and words, and damage to bytes and to text.

use fastrand::Rng;

use super::runner::pick;

/// The edges of the integer types and of f32, and the numbers whose squares and cubes are those.
const EDGES: [f64; 24] = [
    0.0,
    1.0,
    2.0,
    0.5,
    1e-3,
    1e-7,
    1e-20,
    1e-40,
    90.0,
    180.0,
    255.0,
    999.0,
    9999.0,
    65_535.0,
    65_536.0,
    99_999.0,
    999_999.0,
    9e8,
    2_147_483_647.0,
    4_294_967_295.0,
    1e13,
    1.8e19,
    3e38,
    1e300,
];

#[rustfmt::skip]
const WORDS: [&str; 24] = [
    "", " ", ".", "..", "../up", "a/b", "#", "#é1", "#ａｂ", "#12é45", "笑顔", "İ", "ß", "\u{3000}", "\u{feff}", "\u{301}",
    "\0", "\n", "\"", "*", "_l", "none", "NaN", "-inf",
];

const MARKS: [char; 16] = [';', ':', '|', '#', ',', '{', '}', '[', ']', '\r', '\t', '：', '-', 'é', '𠮷', '='];

pub fn odd_word(rng: &mut Rng) -> String {
    pick(rng, &WORDS).repeat(if rng.u32(..12) == 0 { 300 } else { 1 })
}

/// A number in place of this one: mostly one that a reader might accept. A whole number mostly stays whole.
pub fn odd_number(rng: &mut Rng, was: f64) -> f64 {
    let sign = if rng.u32(..4) == 0 { -1.0 } else { 1.0 };
    match rng.u32(..10) {
        0 | 1 => 0.0,
        2 => -was,
        3 => was + f64::from(rng.i32(-3..=3)),
        4 => f64::from(rng.u32(..32)),
        5 => was * *pick(rng, &[2.0, 3.0, 10.0, 100.0, 1e4]),
        6 => was * *pick(rng, &[0.5, 0.1, 1e-3, 1e-6]),
        _ => sign * *pick(rng, &EDGES),
    }
}

/// Mostly one change, since each more makes a refusal likelier and a finding harder to read.
pub fn changes(rng: &mut Rng) -> usize {
    *pick(rng, &[1, 1, 1, 2, 2, 3, 6])
}

/// Removes, repeats or swaps entries, or cuts the list short.
pub fn shuffle_up<T: Clone>(rng: &mut Rng, list: &mut Vec<T>) {
    if list.is_empty() {
        return;
    }
    let [at, other] = [(); 2].map(|()| rng.usize(..list.len()));
    match rng.u32(..7) {
        0 => drop(list.remove(at)),
        1 => list.insert(at, list[other].clone()),
        2 => list.swap(at, other),
        3 => list.truncate(at),
        4 => list[at] = list[other].clone(),
        5 => list.reverse(),
        _ => drop(list.splice(at..at, vec![list[at].clone(); rng.usize(..40)])),
    }
}

pub fn bytes(rng: &mut Rng, sound: &[u8]) -> Vec<u8> {
    let mut bytes = sound.to_vec();
    for _ in 0..changes(rng) {
        if bytes.len() < 4 {
            break;
        }
        // Headers are at the start.
        let reach = (bytes.len() - 3).min(*pick(rng, &[48, 400, usize::MAX, usize::MAX]));
        let (at, number) = (rng.usize(..reach), odd_number(rng, 16.0) as i64);
        match rng.u32(..8) {
            0 => bytes[at] ^= 1 << rng.u32(..8),
            1 => bytes[at] = rng.u8(..),
            2 => bytes[at] = number as u8,
            3 => bytes[at..at + 2].copy_from_slice(&(number as u16).to_be_bytes()),
            4 => bytes[at..at + 4].copy_from_slice(&(number as u32).to_be_bytes()),
            5 => bytes[at..at + 4].copy_from_slice(&(number as u32).to_le_bytes()),
            6 => bytes[at] = bytes[at].wrapping_add_signed(rng.i8(-4..=4)),
            _ => shuffle_up(rng, &mut bytes),
        }
    }
    bytes
}

/// Changes numbers, words, marks or lines. New words come from the text itself, or from `known`.
pub fn text(rng: &mut Rng, sound: &str, known: &[&str]) -> String {
    let is_in_word = |c: &char| c.is_alphanumeric() || "._-".contains(*c);
    let letters: Vec<char> = sound.chars().collect();
    let mut words: Vec<String> =
        letters.chunk_by(|a, b| is_in_word(a) && is_in_word(b)).map(String::from_iter).collect();
    words.push(String::new());
    for _ in 0..changes(rng) {
        let at = rng.usize(..words.len());
        let mut onward = (at..words.len()).chain(0..at);
        let number = onward.clone().find_map(|at| Some((at, words[at].parse::<f64>().ok()?)));
        let word = onward.find(|at| words[*at].starts_with(char::is_alphabetic)).unwrap_or(at);
        match (rng.u32(..10), number) {
            (0..=4, Some((at, was))) => words[at] = odd_number(rng, was).to_string(),
            (0..=6, _) if !known.is_empty() => words[word] = pick(rng, known).to_string(),
            (7, _) => words[word] = odd_word(rng),
            (8, _) => words[at].push(*pick(rng, &MARKS)),
            _ => words[word] = pick(rng, &words).clone(),
        }
    }
    let text = words.concat();
    let mut lines: Vec<_> = text.split('\n').collect();
    if rng.u32(..5) == 0 {
        shuffle_up(rng, &mut lines);
    }
    lines.join("\n")
}

/// The bytes of a text, which now and then are damaged as well.
pub fn saved(rng: &mut Rng, text: &str) -> Vec<u8> {
    match rng.u32(..40) {
        0 | 1 => bytes(rng, text.as_bytes()),
        2 => self::text(rng, text, &[]).into(),
        3 => format!("\u{feff}{text}").encode_utf16().flat_map(u16::to_le_bytes).collect(),
        _ => text.into(),
    }
}

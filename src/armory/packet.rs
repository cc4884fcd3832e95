//! Bytes for the page: the length of some JSON as four little-endian bytes, that JSON, and then data.

use serde_json::Value;

use crate::Picture;

pub(super) fn begin(header: &Value) -> Vec<u8> {
    let text = header.to_string();
    [&(text.len() as u32).to_le_bytes(), text.as_bytes()].concat()
}

/// Adds each row as its first drawn column and a count, of two bytes each, and then that many pixels. Most of a frame
/// is empty, and this costs no more than a copy at either end.
pub(super) fn add_picture(packet: &mut Vec<u8>, picture: &Picture) {
    packet.reserve(picture.pixels.len() * 2);
    for row in picture.pixels.chunks(picture.width as usize) {
        let end = row.iter().rposition(|pixel| pixel[3] > 0).map_or(0, |last| last + 1);
        let start = row[..end].iter().position(|pixel| pixel[3] > 0).unwrap_or(0);
        packet.extend([start, end - start].into_iter().flat_map(|count| (count as u16).to_le_bytes()));
        packet.extend_from_slice(row[start..end].as_flattened());
    }
}

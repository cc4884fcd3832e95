//! Buffer views under `EXT_meshopt_compression` and `KHR_meshopt_compression`.

use bytemuck::{cast_slice, cast_slice_mut};
use tronie_report::Result;

use super::faults::{At, Budget, malformed};
use super::json::Meshopt;

/// Decompresses a view of `len` bytes.
pub fn decode(at: At, packed: &[u8], packing: &Meshopt, len: usize, budget: &Budget) -> Result<Vec<u8>> {
    let (count, stride) = (packing.count.0, packing.byte_stride.0);
    budget.spend(count, stride)?;
    if count * stride < len {
        return Err(malformed(at, format!("{count} elements of {stride} bytes"), format!("{len} bytes in all")));
    }
    let (mode, filter) = (packing.mode.as_str(), packing.filter.as_deref().unwrap_or("NONE"));
    let forbidden = || {
        let found = format!("mode `{mode:.40}` and filter `{filter:.40}` on {count} elements of {stride} bytes");
        malformed(at, found, "a combination that meshopt compression defines")
    };
    let damaged = |_| malformed(at, "data that does not decompress", "a whole meshopt stream");
    // The library aborts on the combinations that no arm names.
    match (mode, stride) {
        ("TRIANGLES", 2) if count % 3 == 0 => meshopt::decode_index_buffer::<u16>(packed, count).map(bytes),
        ("TRIANGLES", 4) if count % 3 == 0 => meshopt::decode_index_buffer::<u32>(packed, count).map(bytes),
        ("INDICES", 2) => meshopt::decode_index_sequence::<u16>(packed, count).map(bytes),
        ("INDICES", 4) => meshopt::decode_index_sequence::<u32>(packed, count).map(bytes),
        ("ATTRIBUTES", 4..=256) if stride % 4 == 0 => {
            let mut words = DECODERS[stride / 4 - 1](packed, count).map_err(damaged)?;
            match (filter, stride) {
                ("NONE", _) => {}
                ("OCTAHEDRAL", 4) => meshopt::decode_filter_oct::<i8>(cast_slice_mut(&mut words)),
                ("OCTAHEDRAL", 8) => meshopt::decode_filter_oct::<i16>(cast_slice_mut(&mut words)),
                ("QUATERNION", 8) => meshopt::decode_filter_quat(cast_slice_mut(&mut words)),
                ("EXPONENTIAL", _) => meshopt::decode_filter_exp::<1>(cast_slice_mut(&mut words)),
                ("COLOR", 4) => meshopt::decode_filter_color::<u8>(cast_slice_mut(&mut words)),
                ("COLOR", 8) => meshopt::decode_filter_color::<u16>(cast_slice_mut(&mut words)),
                _ => return Err(forbidden()),
            }
            Ok(bytes(words))
        }
        _ => return Err(forbidden()),
    }
    .map_err(damaged)
}

fn bytes<T: bytemuck::Pod>(values: Vec<T>) -> Vec<u8> {
    cast_slice(&values).to_vec()
}

/// The library's safe interface takes the stride from a type, so each of the 64 strides has its own decoder.
fn decode_words<const N: usize>(packed: &[u8], count: usize) -> meshopt::Result<Vec<u32>> {
    #[derive(Clone)]
    struct Element<const N: usize>([u32; N]);
    impl<const N: usize> Default for Element<N> {
        fn default() -> Self {
            Self([0; N])
        }
    }
    let elements = meshopt::decode_vertex_buffer::<Element<N>>(packed, count)?;
    Ok(elements.into_iter().map(|element| element.0).collect::<Vec<_>>().into_flattened())
}

type Decoder = fn(&[u8], usize) -> meshopt::Result<Vec<u32>>;

macro_rules! decoders {
    ($($words:literal)*) => { [$(decode_words::<$words>),*] };
}

const DECODERS: [Decoder; 64] = decoders!(
    1 2 3 4 5 6 7 8 9 10 11 12 13 14 15 16 17 18 19 20 21 22 23 24 25 26 27 28 29 30 31 32
    33 34 35 36 37 38 39 40 41 42 43 44 45 46 47 48 49 50 51 52 53 54 55 56 57 58 59 60 61 62 63 64
);

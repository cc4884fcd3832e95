//! The sRGB transfer curve (IEC 61966-2-1), on values from 0 to 1.

use crate::lanes::Real;

/// Encoded to linear light.
pub fn to_linear(encoded: f32) -> f32 {
    if encoded <= 0.04045 { encoded / 12.92 } else { ((encoded + 0.055) / 1.055).powf(2.4) }
}

/// Linear light to encoded.
pub fn from_linear(linear: f32) -> f32 {
    if linear <= 0.003_130_8 { linear * 12.92 } else { 1.055 * linear.powf(1.0 / 2.4) - 0.055 }
}

/// [`to_linear`] in lanes, by a least-squares fit that is within 0.05 of an 8-bit level.
#[inline(always)]
pub fn decode<R: Real>(encoded: R) -> R {
    let curve = encoded.polynomial([0.000_954_4, 0.031_791_3, 0.526_298_8, 0.648_048_8, -0.285_669_5, 0.078_729_3]);
    encoded.if_less(0.04045, encoded * (1.0 / 12.92), curve)
}

/// [`from_linear`] in lanes, by a least-squares fit in the fourth root that is within 0.03 of an 8-bit level.
#[inline(always)]
pub fn encode<R: Real>(linear: R) -> R {
    let linear = linear.saturate();
    let curve = linear.sqrt().sqrt().polynomial([-0.065_543_8, 0.202_923_2, 1.105_601, -0.317_654_7, 0.074_717_7]);
    linear.if_less(0.003_130_8, linear * 12.92, curve)
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::lanes::{Isa, Lanes};
    use crate::with_simd;

    #[test]
    fn the_fitted_curves_keep_every_level() {
        for level in 0..=255 {
            let encoded = level as f32 / 255.0;
            let (there, back) = with_simd!(Isa::default(), simd => (
                decode(Lanes::splat(simd, encoded)).to_array()[0],
                encode(Lanes::splat(simd, to_linear(encoded))).to_array()[0],
            ));
            assert!((from_linear(there) - encoded).abs() < 0.05 / 255.0, "decoding {level}");
            assert!((back - encoded).abs() < 0.03 / 255.0, "encoding {level}");
        }
    }
}

//! Eight pixels in SIMD registers.

use std::ops::{Add, Div, Mul, Neg, Sub};

use fearless_simd::prelude::*;
use fearless_simd::{f32x4, f32x8, i32x8, u32x4, u32x8};

use super::{Operand, Real};

/// Pixels worked on at once.
pub const LANES: usize = 8;

/// A real number for each of [`LANES`] pixels.
#[derive(Clone, Copy, Debug)]
pub struct Lanes<S: Simd>(pub(crate) f32x8<S>);

/// A 32-bit word for each of [`LANES`] pixels.
#[derive(Clone, Copy, Debug)]
pub struct Words<S: Simd>(pub(crate) u32x8<S>);

impl<S: Simd> Lanes<S> {
    /// The same value in every lane.
    #[inline(always)]
    pub fn splat(simd: S, value: f32) -> Self {
        Self(f32x8::splat(simd, value))
    }

    /// One value for each lane.
    #[inline(always)]
    pub fn new(simd: S, values: [f32; LANES]) -> Self {
        Self(f32x8::simd_from(simd, values))
    }

    /// The lanes' values.
    #[inline(always)]
    pub fn to_array(self) -> [f32; LANES] {
        *self.0
    }

    /// Turns four values for each lane into four sets of lanes.
    #[inline(always)]
    pub fn transpose(simd: S, rows: &[[f32; 4]; LANES]) -> [Self; 4] {
        let [a, b, c, d] = Words::transpose(simd, bytemuck::cast_ref(rows));
        [Self(a.0.bitcast()), Self(b.0.bitcast()), Self(c.0.bitcast()), Self(d.0.bitcast())]
    }

    /// Four planes for each lane, given as values at the origin and slopes along x and y, at each lane's own point.
    #[inline(always)]
    pub fn planes(simd: S, planes: [&[[f32; 4]; 3]; LANES], x: &[f32; LANES], y: &[f32; LANES]) -> [Self; 4] {
        let mut rows = [[0.0; 4]; LANES];
        for lane in 0..LANES {
            let [origin, along_x, along_y] = *planes[lane];
            let slopes = f32x4::simd_from(simd, along_x) * x[lane] + f32x4::simd_from(simd, along_y) * y[lane];
            rows[lane] = *(f32x4::simd_from(simd, origin) + slopes);
        }
        Self::transpose(simd, &rows)
    }

    /// The same as [`planes`](Self::planes), bit for bit, where all lanes have one set.
    #[inline(always)]
    pub fn shared_planes([origin, along_x, along_y]: &[[f32; 4]; 3], x: Self, y: Self) -> [Self; 4] {
        let mut values = [x; 4];
        for plane in 0..4 {
            values[plane] = x * along_x[plane] + y * along_y[plane] + origin[plane];
        }
        values
    }

    /// Four values, each the same in every lane.
    #[inline(always)]
    pub fn splat_four(simd: S, [a, b, c, d]: [f32; 4]) -> [Self; 4] {
        [Self::splat(simd, a), Self::splat(simd, b), Self::splat(simd, c), Self::splat(simd, d)]
    }

    /// The whole parts of numbers from 0 to 2³¹.
    #[inline(always)]
    pub fn to_words(self) -> Words<S> {
        Words(self.0.to_int::<i32x8<S>>().bitcast())
    }

    /// Some lane is above 0.
    #[inline(always)]
    pub fn any_positive(self) -> bool {
        self.0.simd_gt(0.0).any_true()
    }

    /// The least and greatest of the lanes.
    #[inline(always)]
    pub fn range(self) -> (f32, f32) {
        (self.0.reduce_min(), self.0.reduce_max())
    }
}

impl<S: Simd> Words<S> {
    /// One word for each lane.
    #[inline(always)]
    pub fn new(simd: S, words: [u32; LANES]) -> Self {
        Self(u32x8::simd_from(simd, words))
    }

    /// The lanes' words.
    #[inline(always)]
    pub fn to_array(self) -> [u32; LANES] {
        *self.0
    }

    /// Turns four words for each lane into four sets of lanes.
    #[inline(always)]
    pub fn transpose(simd: S, rows: &[[u32; 4]; LANES]) -> [Self; 4] {
        let (low, high) = (transpose_square(simd, &rows[..4]), transpose_square(simd, &rows[4..]));
        [
            Self(low[0].combine(high[0])),
            Self(low[1].combine(high[1])),
            Self(low[2].combine(high[2])),
            Self(low[3].combine(high[3])),
        ]
    }

    /// The place of each lane's column and row in a buffer with rows of `stride`.
    #[inline(always)]
    pub fn index(x: Lanes<S>, y: Lanes<S>, stride: u32) -> Self {
        Self(y.to_words().0 * stride + x.to_words().0)
    }

    /// The items at these indices. An index past the end reads the last item.
    ///
    /// # Panics
    /// If there are no items.
    #[inline(always)]
    #[expect(unsafe_code, reason = "a bounds check for each lane doubles the cost of a texture read")]
    pub fn gather<T: Copy>(self, items: &[T]) -> [T; LANES] {
        let last = u32::try_from(items.len().checked_sub(1).expect("a buffer is never empty")).unwrap_or(u32::MAX);
        let indices = *self.0.min(last);
        let mut found = [items[0]; LANES];
        for lane in 0..LANES {
            // SAFETY: every index was clamped to the last item's just above.
            found[lane] = unsafe { *items.get_unchecked(indices[lane] as usize) };
        }
        found
    }

    /// The words of four bytes at these indices. An index past the end reads the last.
    ///
    /// # Panics
    /// If there are none.
    #[inline(always)]
    #[expect(unsafe_code, reason = "the gather instruction takes a pointer")]
    pub fn gather_bytes(self, words: &[[u8; 4]]) -> Self {
        #[cfg(target_arch = "x86_64")]
        if self.0.simd.level().as_avx2().is_some() {
            use std::arch::x86_64::{__m256i, _mm256_i32gather_epi32};
            let last = words.len().checked_sub(1).expect("a buffer is never empty").min(i32::MAX as usize);
            let indices: __m256i = bytemuck::cast(*self.0.min(last as u32));
            // SAFETY: the processor has AVX2, every index is within `words`, and a gather needs no alignment.
            let found = unsafe { _mm256_i32gather_epi32::<4>(words.as_ptr().cast(), indices) };
            return Self::new(self.0.simd, bytemuck::cast(found));
        }
        Self::new(self.0.simd, bytemuck::cast(self.gather(words)))
    }

    /// The words at these indices and at `others`, which are nearly always the next ones along.
    #[inline(always)]
    #[expect(unsafe_code, reason = "a bounds check for each lane doubles the cost of a texture read")]
    pub fn gather_neighbours(self, others: Self, words: &[[u8; 4]]) -> [Self; 2] {
        let (simd, count) = (self.0.simd, words.len().min(u32::MAX as usize) as u32);
        if !(others.0.simd_eq(self.0 + 1) & self.0.simd_lt(count.saturating_sub(1))).all_true() {
            return [self.gather_bytes(words), others.gather_bytes(words)];
        }
        let mut pairs = [[0_u64; 4]; 2];
        for (lane, index) in self.to_array().into_iter().enumerate() {
            // SAFETY: the index and the next are both within `words`, as just tested, and the read is unaligned.
            pairs[lane / 4][lane % 4] = unsafe { words.as_ptr().add(index as usize).cast::<u64>().read_unaligned() };
        }
        let (first, second) =
            Self::new(simd, bytemuck::cast(pairs[0])).0.deinterleave(Self::new(simd, bytemuck::cast(pairs[1])).0);
        [Self(first), Self(second)]
    }

    /// The first word of the groups of four at these indices.
    #[inline(always)]
    pub fn gather_first(self, groups: &[[u32; 4]]) -> Self {
        match self.consecutive(groups) {
            Some(groups) => Self::transpose(self.0.simd, groups)[0],
            None => Self(self.0 << 2).gather_bytes(bytemuck::cast_slice(groups)),
        }
    }

    /// The groups of four words at these indices, as four sets of lanes.
    #[inline(always)]
    pub fn gather_groups(self, groups: &[[u32; 4]]) -> [Self; 4] {
        match self.consecutive(groups) {
            Some(groups) => Self::transpose(self.0.simd, groups),
            None => Self::transpose(self.0.simd, &self.gather(groups)),
        }
    }

    /// The items, if the indices count up by one, as they do along a row of pixels.
    #[inline(always)]
    fn consecutive<T>(self, items: &[T]) -> Option<&[T; LANES]> {
        let counted = u32x8::simd_from(self.0.simd, [0, 1, 2, 3, 4, 5, 6, 7]) + self.0[0];
        if self.0.simd_eq(counted).all_true() { items.get(self.0[0] as usize..)?.first_chunk() } else { None }
    }

    /// Marks each square of 2 by 2 groups of four words, from two rows of such groups, in which any word differs from
    /// the first in `same_bits` or by more than `tolerance`.
    #[inline(always)]
    pub fn find_breaks(simd: S, rows: [&[u32]; 2], same_bits: u32, tolerance: u32, marks: &mut [u8]) {
        for ((upper, lower), mark) in rows[0].windows(8).step_by(4).zip(rows[1].windows(8).step_by(4)).zip(marks) {
            let first = u32x8::splat(simd, upper[0]);
            let (upper, lower) = (u32x8::from_slice(simd, upper), u32x8::from_slice(simd, lower));
            let spread = (upper.max(lower).max(first) - upper.min(lower).min(first)).simd_gt(tolerance);
            *mark = u8::from((spread | (((upper ^ first) | (lower ^ first)) & same_bits).simd_ne(0)).any_true());
        }
    }

    /// The number held in `count` bits from bit `first`.
    #[inline(always)]
    pub fn bits(self, first: u32, count: u32) -> Lanes<S> {
        Lanes(((self.0 >> first) & ((1 << count) - 1)).bitcast::<i32x8<S>>().to_float())
    }

    /// The four bytes of each word, lowest first, each from 0 to 255.
    #[inline(always)]
    pub fn unpack(self) -> [Lanes<S>; 4] {
        [self.bits(0, 8), self.bits(8, 8), self.bits(16, 8), self.bits(24, 8)]
    }

    /// Four values from 0 to 1 as bytes, lowest first.
    #[inline(always)]
    pub fn pack(values: [Lanes<S>; 4]) -> [[u8; 4]; LANES] {
        let mut word = u32x8::splat(values[0].0.simd, 0);
        for (place, value) in values.into_iter().enumerate() {
            word |= (value.saturate() * 255.0 + 0.5).to_words().0 << (8 * place as u32);
        }
        bytemuck::cast(*word)
    }
}

#[inline(always)]
fn transpose_square<S: Simd>(simd: S, rows: &[[u32; 4]]) -> [u32x4<S>; 4] {
    let (ac_low, ac_high) = u32x4::simd_from(simd, rows[0]).interleave(u32x4::simd_from(simd, rows[2]));
    let (bd_low, bd_high) = u32x4::simd_from(simd, rows[1]).interleave(u32x4::simd_from(simd, rows[3]));
    [ac_low.zip_low(bd_low), ac_low.zip_high(bd_low), ac_high.zip_low(bd_high), ac_high.zip_high(bd_high)]
}

macro_rules! arithmetic {
    ($($name:ident $method:ident),*) => {$(
        impl<S: Simd> $name for Lanes<S> {
            type Output = Self;
            #[inline(always)]
            fn $method(self, other: Self) -> Self {
                Self(self.0.$method(other.0))
            }
        }

        impl<S: Simd> $name<f32> for Lanes<S> {
            type Output = Self;
            #[inline(always)]
            fn $method(self, other: f32) -> Self {
                Self(self.0.$method(other))
            }
        }
    )*};
}
arithmetic!(Add add, Sub sub, Mul mul, Div div);

impl<S: Simd> Neg for Lanes<S> {
    type Output = Self;
    #[inline(always)]
    fn neg(self) -> Self {
        Self(-self.0)
    }
}

const MANTISSA_BITS: u32 = 23;
const EXPONENT_BIAS: f32 = 127.0;

impl<S: Simd> Real for Lanes<S> {
    #[inline(always)]
    fn constant(self, value: f32) -> Self {
        Self::splat(self.0.simd, value)
    }

    #[inline(always)]
    fn min(self, other: impl Operand<Self>) -> Self {
        Self(self.0.min(other.beside(self).0))
    }

    #[inline(always)]
    fn max(self, other: impl Operand<Self>) -> Self {
        Self(self.0.max(other.beside(self).0))
    }

    #[inline(always)]
    fn abs(self) -> Self {
        Self(self.0.abs())
    }

    #[inline(always)]
    fn floor(self) -> Self {
        Self(self.0.floor())
    }

    #[inline(always)]
    fn sqrt(self) -> Self {
        Self(self.0.sqrt())
    }

    /// The exponent, plus a least-squares fit to the logarithm of the mantissa.
    #[inline(always)]
    fn log2(self) -> Self {
        let word = Words(self.0.bitcast());
        let mantissa = word.bits(0, MANTISSA_BITS) * (1.0 / (1 << MANTISSA_BITS) as f32);
        let fraction = mantissa.polynomial([0.0, 1.441_825, -0.708_674_9, 0.415_397_8, -0.194_390_4, 0.045_870_7]);
        word.bits(MANTISSA_BITS, 8) - EXPONENT_BIAS + fraction
    }

    /// The whole part as an exponent, times a least-squares fit for the fraction.
    #[inline(always)]
    fn exp2(self) -> Self {
        let power = self.max(-100.0).min(100.0);
        let whole = Self(((power.floor() + EXPONENT_BIAS).to_words().0 << MANTISSA_BITS).bitcast());
        whole * power.fract().polynomial([1.0, 0.693_018_6, 0.241_405_3, 0.052_073, 0.013_494_1])
    }

    #[inline(always)]
    fn if_less(self, edge: impl Operand<Self>, then: impl Operand<Self>, otherwise: impl Operand<Self>) -> Self {
        Self(self.0.simd_lt(edge.beside(self).0).select(then.beside(self).0, otherwise.beside(self).0))
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::lanes::Isa;
    use crate::with_simd;

    #[test]
    fn powers_agree_with_the_standard_library_on_every_instruction_set() {
        let bases = [0.001, 0.02, 0.3, 0.5, 0.99, 1.0, 2.5, 40.0];
        for isa in Isa::available() {
            let found = with_simd!(isa, simd => Lanes::new(simd, bases).pow(2.4).to_array());
            for (base, found) in bases.into_iter().zip(found) {
                assert!((found / base.powf(2.4) - 1.0).abs() < 2e-4, "{isa:?}: {base} gave {found}");
            }
        }
    }

    #[test]
    fn a_gather_past_the_end_reads_the_last_item() {
        let indices = [0, 1, 2, 3, u32::MAX, 1 << 31, 1, 0];
        let found = with_simd!(Isa::default(), simd => Words::new(simd, indices).gather(&[10, 11, 12]));
        assert_eq!(found, [10, 11, 12, 12, 12, 12, 11, 10]);
    }
}

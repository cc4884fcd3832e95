//! JSON numbers that are checked as they are parsed.

use std::fmt::Display;

use serde::Deserialize;
use tronie_report::Result;

use super::faults::out_of_range;

/// What the parser says of a number that is not finite.
pub const NOT_FINITE: &str = "null or an overflow where a number belongs";

/// A finite number. JavaScript writes NaN and infinity as `null`.
#[derive(Clone, Copy, Default, Deserialize)]
#[serde(try_from = "Option<f32>")]
pub struct Real(pub f32);

impl TryFrom<Option<f32>> for Real {
    type Error = &'static str;

    fn try_from(number: Option<f32>) -> std::result::Result<Self, Self::Error> {
        number.filter(|number| number.is_finite()).map(Self).ok_or(NOT_FINITE)
    }
}

/// The first `N` of a list of finite numbers: exporters give some RGB colours an alpha.
#[derive(Clone, Copy, Deserialize)]
#[serde(try_from = "Vec<Real>")]
pub struct Reals<const N: usize>(pub [f32; N]);

impl<const N: usize> TryFrom<Vec<Real>> for Reals<N> {
    type Error = String;

    fn try_from(list: Vec<Real>) -> std::result::Result<Self, String> {
        let first = list.first_chunk().ok_or_else(|| format!("{} numbers where {N} belong", list.len()))?;
        Ok(Self(first.map(|real| real.0)))
    }
}

/// A property that has a default.
pub trait Given<T> {
    fn or_default(self, default: T) -> T;
}

impl Given<f32> for Option<Real> {
    fn or_default(self, default: f32) -> f32 {
        self.map_or(default, |real| real.0)
    }
}

impl<const N: usize, T: From<[f32; N]>> Given<T> for Option<Reals<N>> {
    fn or_default(self, default: T) -> T {
        self.map_or(default, |reals| reals.0.into())
    }
}

/// A size, an offset or an enumerant. glTF lets it be written as `3.0`.
#[derive(Clone, Copy, Default, Deserialize)]
#[serde(try_from = "f64")]
pub struct Count(pub usize);

impl TryFrom<f64> for Count {
    type Error = String;

    fn try_from(number: f64) -> std::result::Result<Self, String> {
        let whole = number >= 0.0 && number.fract() == 0.0;
        whole.then_some(Self(number as usize)).ok_or_else(|| format!("{number} where a count belongs"))
    }
}

/// A reference to an entry of a list. VRM 0.x exporters write -1 for none, in glTF's own properties too.
#[derive(Clone, Copy, PartialEq, Eq, Hash, Deserialize)]
#[serde(try_from = "f64")]
pub struct Index(i64);

impl Default for Index {
    fn default() -> Self {
        Self(-1)
    }
}

impl TryFrom<f64> for Index {
    type Error = String;

    fn try_from(number: f64) -> std::result::Result<Self, String> {
        (number.fract() == 0.0).then_some(Self(number as i64)).ok_or_else(|| format!("{number} where an index belongs"))
    }
}

impl Index {
    pub fn is_given(self) -> bool {
        self != Self::default()
    }

    /// The index, which `holder` must give, of one of `len` things called `noun`.
    pub fn required(self, holder: impl Display, noun: &str, len: usize) -> Result<usize> {
        let found = usize::try_from(self.0).ok().filter(|&index| index < len);
        found.ok_or_else(|| match self.is_given() {
            true => out_of_range(holder, noun, self.0, len),
            false => out_of_range(holder, noun, "missing", len),
        })
    }

    /// The same, where `holder` may give none.
    pub fn optional(self, holder: impl Display, noun: &str, len: usize) -> Result<Option<usize>> {
        self.is_given().then(|| self.required(holder, noun, len)).transpose()
    }
}

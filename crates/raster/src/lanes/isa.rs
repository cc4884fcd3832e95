//! The choice of instruction set, made at run time.

use fearless_simd::Level;
use scalar::{SCALAR, Scalar};

/// An instruction set that this processor has.
#[derive(Clone, Copy, Debug)]
pub struct Isa(#[doc(hidden)] pub Token);

#[doc(hidden)]
#[derive(Clone, Copy, Debug)]
pub enum Token {
    Scalar(Scalar),
    #[cfg(target_arch = "x86_64")]
    Sse2(fearless_simd::Sse2),
    #[cfg(target_arch = "x86_64")]
    Avx2(fearless_simd::Avx2),
    #[cfg(target_arch = "x86_64")]
    Avx512(fearless_simd::Avx512),
    #[cfg(target_arch = "aarch64")]
    Neon(fearless_simd::Neon),
}

// A `cfg` inside an exported macro would test the caller's features, so the scalar arm is chosen here.
#[cfg(any(feature = "scalar", not(any(target_arch = "x86_64", target_arch = "aarch64"))))]
mod scalar {
    pub type Scalar = fearless_simd::Fallback;
    pub const SCALAR: Option<Scalar> = Some(Scalar::new());

    #[doc(hidden)]
    #[macro_export]
    macro_rules! if_scalar {
        ($simd:ident, $body:expr) => {
            $body
        };
    }
}

#[cfg(not(any(feature = "scalar", not(any(target_arch = "x86_64", target_arch = "aarch64")))))]
mod scalar {
    pub type Scalar = std::convert::Infallible;
    pub const SCALAR: Option<Scalar> = None;

    #[doc(hidden)]
    #[macro_export]
    macro_rules! if_scalar {
        ($simd:ident, $body:expr) => {
            match $simd {}
        };
    }
}

impl Isa {
    /// From slowest to fastest. With the `scalar` feature the first is the scalar path, which defines what is correct.
    pub fn available() -> Vec<Self> {
        let level = Level::new();
        let tokens = [
            SCALAR.map(Token::Scalar),
            #[cfg(target_arch = "x86_64")]
            level.as_sse2().map(Token::Sse2),
            #[cfg(target_arch = "x86_64")]
            level.as_avx2().map(Token::Avx2),
            #[cfg(target_arch = "x86_64")]
            level.as_avx512().map(Token::Avx512),
            #[cfg(target_arch = "aarch64")]
            level.as_neon().map(Token::Neon),
        ];
        tokens.into_iter().flatten().map(Self).collect()
    }
}

impl Default for Isa {
    /// The fastest.
    fn default() -> Self {
        *Self::available().last().expect("every processor has its baseline")
    }
}

/// Evaluates an expression compiled for an [`Isa`], with its [`Simd`](crate::lanes::Simd) token bound to a name.
#[macro_export]
macro_rules! with_simd {
    ($isa:expr, $simd:ident => $body:expr) => {
        match $isa.0 {
            $crate::lanes::Token::Scalar($simd) => $crate::if_scalar!($simd, $crate::vectorized!($simd, $body)),
            #[cfg(target_arch = "x86_64")]
            $crate::lanes::Token::Sse2($simd) => $crate::vectorized!($simd, $body),
            #[cfg(target_arch = "x86_64")]
            $crate::lanes::Token::Avx2($simd) => $crate::vectorized!($simd, $body),
            #[cfg(target_arch = "x86_64")]
            $crate::lanes::Token::Avx512($simd) => $crate::vectorized!($simd, $body),
            #[cfg(target_arch = "aarch64")]
            $crate::lanes::Token::Neon($simd) => $crate::vectorized!($simd, $body),
        }
    };
}

/// Evaluates an expression compiled for a token's instruction set, in a function that need not be inlined.
#[macro_export]
macro_rules! vectorized {
    ($simd:expr, $body:expr) => {
        $crate::lanes::Simd::vectorize(
            $simd,
            #[inline(always)]
            || $body,
        )
    };
}

//! The choice of instruction set, made at run time.

use fearless_simd::{Fallback, Level};

/// An instruction set that this processor has.
#[derive(Clone, Copy, Debug)]
pub struct Isa(#[doc(hidden)] pub Token);

#[doc(hidden)]
#[derive(Clone, Copy, Debug)]
pub enum Token {
    Scalar(Fallback),
    #[cfg(target_arch = "x86_64")]
    Avx2(fearless_simd::Avx2),
    #[cfg(target_arch = "x86_64")]
    Avx512(fearless_simd::Avx512),
    #[cfg(target_arch = "aarch64")]
    Neon(fearless_simd::Neon),
}

impl Isa {
    /// The scalar path, which defines what is correct, and then each faster one.
    pub fn available() -> Vec<Self> {
        let level = Level::new();
        let tokens = [
            Some(Token::Scalar(Fallback::new())),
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
        *Self::available().last().expect("the scalar path is always available")
    }
}

/// Evaluates an expression compiled for an [`Isa`], with its [`Simd`](crate::lanes::Simd) token bound to a name.
#[macro_export]
macro_rules! with_simd {
    ($isa:expr, $simd:ident => $body:expr) => {
        match $isa.0 {
            $crate::lanes::Token::Scalar($simd) => $crate::vectorized!($simd, $body),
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

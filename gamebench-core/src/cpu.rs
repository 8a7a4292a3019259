//! Chooses the instruction set at run time, so that a plain release build is the fast one.
//!
//! Write a hot loop once, generic over [`Isa`], put its body in [`Isa::run`], and enter it through
//! [`dispatch!`](crate::dispatch). Only code that is inlined into `run` gains.
//!
//! ```
//! use gamebench_core::cpu::{Cpu, Isa};
//!
//! fn stones(isa: impl Isa, boards: &[u64]) -> u32 {
//!     isa.run(#[inline(always)] || boards.iter().map(|board| board.count_ones()).sum())
//! }
//! assert_eq!(gamebench_core::dispatch!(Cpu::best(), isa => stones(isa, &[7, 1])), 4);
//! ```

#[cfg(target_arch = "x86_64")]
use fearless_simd::{Avx2, Avx512};
#[allow(unused_imports, reason = "a target without vectors has no level")]
use fearless_simd::{Level, Simd};

/// Proof that this processor has an instruction set.
pub trait Isa: Copy + Send + Sync {
    /// Calls `work`, compiled for this instruction set.
    fn run<R>(self, work: impl FnOnce() -> R) -> R;

    /// The same proof for the crate `fearless_simd`, for loops that the compiler leaves scalar.
    fn simd(self) -> impl Simd;
}

/// The instructions that every processor of the target has.
#[derive(Clone, Copy, Debug)]
pub struct Portable;

impl Isa for Portable {
    #[inline(always)]
    fn run<R>(self, work: impl FnOnce() -> R) -> R {
        work()
    }

    #[inline(always)]
    fn simd(self) -> impl Simd {
        #[cfg(target_arch = "x86_64")]
        return Level::baseline().as_sse2().expect("x86-64 includes SSE2");
        #[cfg(target_arch = "aarch64")]
        return Level::baseline().as_neon().expect("AArch64 includes NEON");
        #[cfg(all(target_arch = "wasm32", target_feature = "simd128"))]
        return Level::baseline().as_wasm_simd128().expect("the build has SIMD128");
        #[cfg(not(any(target_arch = "x86_64", target_arch = "aarch64", target_feature = "simd128")))]
        fearless_simd::Fallback::new()
    }
}

#[cfg(target_arch = "x86_64")]
impl Isa for Avx2 {
    #[inline(always)]
    fn run<R>(self, work: impl FnOnce() -> R) -> R {
        self.vectorize(work)
    }

    #[inline(always)]
    fn simd(self) -> impl Simd {
        self
    }
}

#[cfg(target_arch = "x86_64")]
impl Isa for Avx512 {
    #[inline(always)]
    fn run<R>(self, work: impl FnOnce() -> R) -> R {
        self.vectorize(work)
    }

    #[inline(always)]
    fn simd(self) -> impl Simd {
        self
    }
}

/// An instruction set that this processor has. Every one gives the same results.
#[derive(Clone, Copy, Debug)]
pub enum Cpu {
    /// No optional instructions.
    Portable,
    /// AVX2, with POPCNT and BMI2.
    #[cfg(target_arch = "x86_64")]
    Avx2(Avx2),
    /// AVX-512, as from Ice Lake and Zen 4.
    #[cfg(target_arch = "x86_64")]
    Avx512(Avx512),
}

impl Cpu {
    /// The instruction sets of this processor, slowest first.
    pub fn available() -> impl Iterator<Item = Self> {
        let found = [
            Some(Self::Portable),
            #[cfg(target_arch = "x86_64")]
            Level::new().as_avx2().map(Self::Avx2),
            #[cfg(target_arch = "x86_64")]
            Level::new().as_avx512().map(Self::Avx512),
        ];
        found.into_iter().flatten()
    }

    /// `"portable"`, `"avx2"` or `"avx512"`.
    pub fn name(self) -> &'static str {
        match self {
            Self::Portable => "portable",
            #[cfg(target_arch = "x86_64")]
            Self::Avx2(_) => "avx2",
            #[cfg(target_arch = "x86_64")]
            Self::Avx512(_) => "avx512",
        }
    }

    /// This instruction set, or `widest` if that is narrower.
    #[must_use]
    pub fn up_to(self, widest: Widest) -> Self {
        match (self, widest) {
            (_, Widest::Portable) => Self::Portable,
            #[cfg(target_arch = "x86_64")]
            (Self::Avx512(token), Widest::Avx2) => token.level().as_avx2().map_or(Self::Portable, Self::Avx2),
            _ => self,
        }
    }

    /// The fastest of them.
    pub fn best() -> Self {
        Self::available().last().unwrap_or(Self::Portable)
    }
}

/// The widest instruction set that some code gains from. It is compiled once for each up to that.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Widest {
    /// None of the optional ones.
    Portable,
    /// AVX2, with POPCNT and BMI2.
    Avx2,
    /// AVX-512.
    Avx512,
}

/// Evaluates an expression with `isa` bound to the [`Isa`](crate::cpu::Isa) of a
/// [`Cpu`](crate::cpu::Cpu), optionally `up to` a constant [`Widest`](crate::cpu::Widest). The
/// [`cpu`](crate::cpu) module has an example. `dispatch!(cpu, vectors simd => work)` also compiles `work`
/// for that set, with `simd` bound to [`Isa::simd`](crate::cpu::Isa::simd).
#[macro_export]
macro_rules! dispatch {
    ($cpu:expr, vectors $simd:ident => $work:expr) => {
        $crate::dispatch!($cpu, isa => $crate::cpu::Isa::run(isa, #[inline(always)] || {
            let $simd = $crate::cpu::Isa::simd(isa);
            $work
        }))
    };
    ($cpu:expr, $isa:ident => $work:expr) => {
        $crate::dispatch!($cpu, up to $crate::cpu::Widest::Avx512, $isa => $work)
    };
    ($cpu:expr, up to $widest:expr, $isa:ident => $work:expr) => {
        match $crate::cpu::Cpu::up_to($cpu, $widest) {
            #[cfg(target_arch = "x86_64")]
            $crate::cpu::Cpu::Avx2($isa) if const { $widest as u8 >= 1 } => $work,
            #[cfg(target_arch = "x86_64")]
            $crate::cpu::Cpu::Avx512($isa) if const { $widest as u8 >= 2 } => $work,
            _ => {
                let $isa = $crate::cpu::Portable;
                $work
            }
        }
    };
}

//! A set of more than 64 cells.

use std::ops::{Add, BitAnd, BitOr, BitXor, Not, Shl, Shr, Sub};

use crate::Bits;

/// The cells of the 9x7 board. It converts to a `u128`, but unlike one it fits the lanes of vectors.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Wide {
    high: u64,
    low: u64,
}

impl Bits for Wide {
    const NONE: Self = Self { high: 0, low: 0 };
    const ONE: Self = Self { high: 0, low: 1 };

    #[inline(always)]
    fn from_low_bits(bits: u128) -> Self {
        Self { high: (bits >> 64) as u64, low: bits as u64 }
    }

    #[inline(always)]
    fn count(self) -> i32 {
        self.high.count() + self.low.count()
    }

    #[inline(always)]
    fn first_index(self) -> u32 {
        u128::from(self).trailing_zeros()
    }

    #[inline(always)]
    fn first(self) -> Self {
        Self { high: self.high.first().when(self.low == 0), low: self.low.first() }
    }

    #[inline(always)]
    fn any(self) -> bool {
        self.high | self.low != 0
    }
}

impl From<Wide> for u128 {
    #[inline(always)]
    fn from(set: Wide) -> Self {
        Self::from(set.high) << 64 | Self::from(set.low)
    }
}

macro_rules! operators {
    ($($name:ident::$method:ident($a:ident, $b:ident: $other:ty) $body:block)*) => {
        $(impl $name<$other> for Wide {
            type Output = Self;

            #[inline(always)]
            fn $method(self, $b: $other) -> Self {
                let $a = self;
                $body
            }
        })*
    };
}

// Vectors have no carry flag, so carries come from the top bits.
operators! {
    BitAnd::bitand(a, b: Wide) { Self { high: a.high & b.high, low: a.low & b.low } }
    BitOr::bitor(a, b: Wide) { Self { high: a.high | b.high, low: a.low | b.low } }
    BitXor::bitxor(a, b: Wide) { Self { high: a.high ^ b.high, low: a.low ^ b.low } }
    Add::add(a, b: Wide) {
        let low = a.low.wrapping_add(b.low);
        let carry = (a.low & b.low | (a.low | b.low) & !low) >> 63;
        Self { high: a.high + b.high + carry, low }
    }
    Sub::sub(a, b: Wide) {
        let low = a.low.wrapping_sub(b.low);
        let borrow = (!a.low & b.low | (!a.low | b.low) & low) >> 63;
        Self { high: a.high - b.high - borrow, low }
    }
    Shl::shl(a, by: u32) {
        match by {
            ..64 => Self { high: a.high << by | a.low >> 1 >> (63 - by), low: a.low << by },
            _ => Self { high: a.low << (by - 64), low: 0 },
        }
    }
    Shr::shr(a, by: u32) {
        match by {
            ..64 => Self { high: a.high >> by, low: a.low >> by | a.high << 1 << (63 - by) },
            _ => Self { high: 0, low: a.high >> (by - 64) },
        }
    }
}

impl Not for Wide {
    type Output = Self;

    #[inline(always)]
    fn not(self) -> Self {
        Self { high: !self.high, low: !self.low }
    }
}

#[cfg(test)]
mod tests {
    use gamebench_core::Rng;

    use super::*;

    #[test]
    fn it_computes_as_a_u128_does() {
        let mut rng = Rng::with_seed(1);
        let mut word = || [0, u64::MAX, rng.u64(..), 1 << rng.u32(..64)][rng.usize(..4)];
        for by in (0..128).cycle().take(10_000) {
            let [a, b] = [(); 2].map(|()| Wide { high: word() >> 1, low: word() });
            let (a, b) = (a.max(b), a.min(b));
            let (x, y) = (u128::from(a), u128::from(b));
            assert_eq!(
                [a & b, a | b, a ^ b, !a, a + b, a - b, a << by, a >> by, a.first()].map(u128::from),
                [x & y, x | y, x ^ y, !x, x + y, x - y, x << by, x >> by, x & x.wrapping_neg()]
            );
            assert_eq!(
                (a.count() as u32, a.first_index(), a.any()),
                (x.count_ones(), x.trailing_zeros(), x != 0)
            );
        }
    }
}

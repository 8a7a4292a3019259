//! What a stone would make at each point of a line, for all its points at once.

use std::ops::{BitAnd, BitOr, BitXor, Not, Shl, Shr};

/// In the diagrams `X` is the player's stone, `O` the opponent's, and `*` the point in question.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Shape {
    /// The stones of a winning row. Every other shape marks empty points.
    Row,
    /// `XX*XX`
    Five,
    /// `.XX*X.`
    OpenFour,
    /// `XX*.X`, open or not.
    Four,
    /// `.X*X..`: one more stone would make an open four.
    OpenThree,
    /// `XX*..`, open or not.
    Three,
    /// `XOO*`
    Capture,
    /// `.OO*`
    Flank,
    /// `OX*O`
    IntoCapture,
}

impl Shape {
    pub const COUNT: usize = 9;
}

/// A word with a bit for each point of a line, or a vector of such words.
pub(crate) trait Bits:
    Copy
    + BitAnd<Output = Self>
    + BitOr<Output = Self>
    + BitXor<Output = Self>
    + Not<Output = Self>
    + Shl<u32, Output = Self>
    + Shr<u32, Output = Self>
{
}

impl Bits for u32 {}
impl<S: fearless_simd::Simd> Bits for fearless_simd::u32x8<S> {}

/// One line as one player sees it, or several at once.
#[derive(Clone, Copy, Debug)]
pub(crate) struct View<T = u32> {
    pub own: T,
    pub enemy: T,
    pub empty: T,
    /// All ones if the player needs exactly five in a row, else 0.
    pub exact: T,
}

impl<T: Bits> View<T> {
    /// The points that have `shape`.
    #[inline(always)]
    pub fn points(self, shape: Shape) -> T {
        let Self { own, enemy, empty, .. } = self;
        match shape {
            Shape::Row => spread(self.windows(5), 5),
            Shape::Five => empty & spread(self.windows(4), 5),
            Shape::OpenFour => empty & self.open(self.windows(3)),
            Shape::Four => empty & spread(self.windows(3), 5),
            Shape::OpenThree => empty & self.open(self.windows(2)),
            Shape::Three => empty & spread(self.windows(2), 5),
            Shape::Capture => empty & self.beside_pair(own),
            Shape::Flank => empty & self.beside_pair(empty),
            Shape::IntoCapture => {
                empty & ((enemy << 1 & own >> 1 & enemy >> 2) | (enemy >> 1 & own << 1 & enemy << 2))
            }
        }
    }

    /// The first points of the stretches of five that hold `stones` stones and can become a winning row.
    #[inline(always)]
    pub fn windows(self, stones: u32) -> T {
        let own = self.own;
        let (partial, first_carry) = add(own, own >> 1, own >> 2);
        let (ones, second_carry) = add(partial, own >> 3, own >> 4);
        let (twos, fours) = (first_carry ^ second_carry, first_carry & second_carry);
        let upper = match stones / 2 {
            0 => !twos & !fours,
            1 => twos,
            _ => fours,
        };
        let overlong = self.exact & (own << 1 | own >> 5);
        runs_of_five(own | self.empty) & !overlong & upper & if stones % 2 == 1 { ones } else { !ones }
    }

    /// The four middle points wherever two neighbouring windows both end in an empty point.
    #[inline(always)]
    fn open(self, windows: T) -> T {
        spread((windows & windows >> 1 & self.empty & self.empty >> 5) << 1, 4)
    }

    /// The points at one end of an enemy pair whose other end is among `ends`.
    #[inline(always)]
    fn beside_pair(self, ends: T) -> T {
        let pairs = self.enemy & self.enemy >> 1;
        (pairs >> 1 & ends >> 3) | (pairs << 2 & ends << 3)
    }
}

impl View {
    /// The line after the player has put a stone on `bit`.
    #[inline(always)]
    pub fn with(self, bit: u32) -> Self {
        Self { own: self.own | bit, empty: self.empty & !bit, ..self }
    }

    /// The five points that a stone on `bit` would add.
    #[inline(always)]
    pub fn fives_after(self, bit: u32) -> u32 {
        self.empty & !bit & spread(self.windows(3) & reaching(bit), 5)
    }

    /// The points that would turn a three made on `bit` into an open four.
    #[inline]
    pub fn open_fours_after(self, bit: u32) -> u32 {
        let after = self.with(bit);
        after.empty & after.open(after.windows(3) & reaching(bit))
    }

    /// The enemy stones that a stone on `bit` would capture.
    #[inline(always)]
    pub fn captured_by(self, bit: u32) -> u32 {
        let pairs = self.enemy & self.enemy >> 1;
        let taken = pairs & ((bit << 1 & self.own >> 2) | (bit >> 2 & self.own << 1));
        taken | taken << 1
    }

    /// The empty ends of each pair of the player's that holds one of `stones` and has no third stone
    /// or edge beside it.
    #[inline(always)]
    pub fn pair_ends(self, stones: u32) -> u32 {
        let ends = self.empty | self.enemy;
        let pairs = self.own & self.own >> 1 & (stones | stones >> 1) & ends << 1 & ends >> 2;
        self.empty & (pairs >> 1 | pairs << 2)
    }

    /// The same line as the opponent sees it, where neither needs exactly five.
    #[inline(always)]
    pub fn swapped(self) -> Self {
        Self { own: self.enemy, enemy: self.own, ..self }
    }
}

/// The sum of three bits in each place: its ones and its twos.
#[inline(always)]
fn add<T: Bits>(a: T, b: T, c: T) -> (T, T) {
    (a ^ b ^ c, (a & b) | (c & (a ^ b)))
}

/// The first bits of five in a row.
#[inline(always)]
pub(crate) fn runs_of_five<T: Bits>(bits: T) -> T {
    let twos = bits & bits >> 1;
    twos & twos >> 2 & bits >> 4
}

/// Each bit and those after it, four or five in all.
#[inline(always)]
pub(crate) fn spread<T: Bits>(starts: T, length: u32) -> T {
    let twos = starts | starts << 1;
    twos | twos << 2 | starts << (length - 1)
}

/// The first points of the windows that hold `bit`.
#[inline(always)]
fn reaching(bit: u32) -> u32 {
    (bit << 1) - (bit >> 4).max(1)
}

//! What a stone would make at each point of a line, for all its points at once.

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

/// One line as one player sees it, a bit for each point.
#[derive(Clone, Copy, Debug)]
pub(crate) struct View {
    pub own: u32,
    pub enemy: u32,
    pub empty: u32,
    /// All ones if the player needs exactly five in a row, else 0.
    pub exact: u32,
}

impl View {
    /// The line after the player has put a stone on `bit`.
    #[inline(always)]
    pub fn with(self, bit: u32) -> Self {
        Self { own: self.own | bit, empty: self.empty & !bit, ..self }
    }

    /// The points that have `shape`.
    #[inline(always)]
    pub fn points(self, shape: Shape) -> u32 {
        let Self { own, enemy, empty, .. } = self;
        let beside_pair =
            |end: u32| (enemy >> 1 & enemy >> 2 & end >> 3) | (enemy << 1 & enemy << 2 & end << 3);
        match shape {
            Shape::Row => spread::<5>(self.windows(5)),
            Shape::Five => empty & spread::<5>(self.windows(4)),
            Shape::OpenFour => empty & self.open(self.windows(3)),
            Shape::Four => empty & spread::<5>(self.windows(3)),
            Shape::OpenThree => empty & self.open(self.windows(2)),
            Shape::Three => empty & spread::<5>(self.windows(2)),
            Shape::Capture => empty & beside_pair(own),
            Shape::Flank => empty & beside_pair(empty),
            Shape::IntoCapture => {
                empty & ((enemy << 1 & own >> 1 & enemy >> 2) | (enemy >> 1 & own << 1 & enemy << 2))
            }
        }
    }

    /// The first points of the stretches of five that hold `stones` stones and can become a winning row.
    #[inline(always)]
    pub fn windows(self, stones: u32) -> u32 {
        let add = |a: u32, b: u32, c: u32| (a ^ b ^ c, (a & b) | (c & (a ^ b)));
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
    fn open(self, windows: u32) -> u32 {
        spread::<4>((windows & windows >> 1 & self.empty & self.empty >> 5) << 1)
    }

    /// The five points that a stone on `bit` would add.
    #[inline(always)]
    pub fn fives_after(self, bit: u32) -> u32 {
        self.empty & !bit & spread::<5>(self.windows(3) & reaching(bit))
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

/// The first bits of five in a row.
#[inline(always)]
pub(crate) fn runs_of_five(bits: u32) -> u32 {
    let twos = bits & bits >> 1;
    twos & twos >> 2 & bits >> 4
}

/// Each bit and those after it, four or five in all.
#[inline(always)]
pub(crate) fn spread<const LENGTH: u32>(starts: u32) -> u32 {
    let twos = starts | starts << 1;
    twos | twos << 2 | starts << (LENGTH - 1)
}

/// The first points of the windows that hold `bit`.
#[inline(always)]
fn reaching(bit: u32) -> u32 {
    (bit << 1) - (bit >> 4).max(1)
}

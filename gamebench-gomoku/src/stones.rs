//! Where the stones are, and the shapes that follow from them.

use arrayvec::ArrayVec;
use fearless_simd::prelude::*;
use fearless_simd::{u32x8, u64x4};
use gamebench_core::Player;
use gamebench_core::host::Point;

use crate::Rules;
use crate::geometry::{CROSSINGS, INSIDE, LINES, Line, point_index};
use crate::point_set::PointSet;
use crate::shapes::{Shape, View};

/// The stones that one move captures: at most a pair in each of eight directions.
pub(crate) type Taken = ArrayVec<Point, 16>;

/// The stones alone: small enough to copy in order to try a move.
#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) struct Stones {
    words: [[u32; 2]; LINES],
    inside: &'static [u32; LINES],
    exact: [u32; 2],
}

impl Stones {
    pub fn new(rules: Rules) -> Self {
        let exact = Player::BOTH.map(|player| if rules.set.needs_exactly_five(player) { !0 } else { 0 });
        Self { words: [[0; 2]; LINES], inside: &INSIDE[usize::from(rules.size)], exact }
    }

    /// Adds the stone, or removes it if it is there.
    #[inline(always)]
    pub fn toggle(&mut self, point: Point, player: Player) {
        for (line, bit) in Line::through(point) {
            self.words[line.index()][player.index()] ^= bit;
        }
    }

    /// The rows, from the top.
    #[inline(always)]
    pub fn rows(&self) -> &[[u32; 2]] {
        &self.words[..32]
    }

    #[inline(always)]
    pub fn view(&self, line: Line, player: Player) -> View {
        let words = &self.words[line.index()];
        let (own, enemy) = (words[player.index()], words[player.opponent().index()]);
        View {
            own,
            enemy,
            empty: self.inside[line.index()] & !(own | enemy),
            exact: self.exact[player.index()],
        }
    }

    #[inline]
    pub fn at(&self, point: Point) -> Option<Player> {
        let (row, bit) = Line::through(point)[0];
        Player::BOTH.into_iter().find(|player| self.words[row.index()][player.index()] & bit != 0)
    }

    #[inline(always)]
    pub fn of(&self, player: Player) -> PointSet {
        PointSet::from_rows(|y| self.words[y][player.index()])
    }

    #[inline(always)]
    pub fn occupied(&self) -> PointSet {
        PointSet::from_rows(|y| self.words[y][0] | self.words[y][1])
    }

    #[inline(always)]
    pub fn empty(&self) -> PointSet {
        PointSet::from_rows(|y| self.inside[y]) - self.occupied()
    }

    /// The stones that `player` would capture at `point`, were there captures.
    #[inline]
    pub fn captured_by(&self, point: Point, player: Player) -> Taken {
        let mut taken = Taken::new();
        for (line, bit) in Line::through(point) {
            taken.extend(line.points(self.view(line, player).captured_by(bit)));
        }
        taken
    }

    /// How many pairs those are.
    #[inline]
    pub fn pairs_taken(&self, point: Point, player: Player) -> u8 {
        let mut pairs = 0;
        for (line, bit) in Line::through(point) {
            let taken = self.view(line, player).captured_by(bit);
            pairs += u8::from(taken & bit << 1 != 0) + u8::from(taken & bit >> 1 != 0);
        }
        pairs
    }

    /// Whether `point` has `shape` for `player` on any line.
    #[inline(always)]
    pub fn has(&self, point: Point, player: Player, shape: Shape) -> bool {
        let mut any = 0;
        for (line, bit) in Line::through(point) {
            any |= self.view(line, player).points(shape) & bit;
        }
        any != 0
    }
}

/// A value for each player on each of the four lines through a point, laid out for vector code.
type Lanes = [u32; 8];

/// Two words as they lie in memory, so that they are moved as one.
#[inline(always)]
fn joined([first, second]: [u32; 2]) -> u64 {
    let (low, high) = if cfg!(target_endian = "little") { (first, second) } else { (second, first) };
    u64::from(low) | u64::from(high) << 32
}

/// Every shape of every line, kept up to date as stones come and go.
#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) struct ShapeMap {
    points: [[[u32; 2]; Shape::COUNT]; LINES],
    /// For each shape, direction and player, the lines that have it somewhere.
    lines: [Lanes; Shape::COUNT],
}

impl ShapeMap {
    pub const EMPTY: Self = Self { points: [[[0; 2]; Shape::COUNT]; LINES], lines: [[0; 8]; Shape::COUNT] };

    /// Adds or removes a stone in `stones`, and works out the four lines through it again.
    #[inline(always)]
    pub fn toggle<S: Simd>(
        &mut self,
        simd: S,
        stones: &mut Stones,
        point: Point,
        player: Player,
        has_captures: bool,
    ) {
        let crossing = &CROSSINGS[point_index(point)];
        let [a, b, c, d] = crossing.lines;
        let lines = [a.index(), b.index(), c.index(), d.index()];
        let (mut words, mut inside) = ([0; 4], [0; 4]);
        for direction in 0..4 {
            words[direction] = joined(stones.words[lines[direction]]);
            inside[direction] = u64::from(stones.inside[lines[direction]]);
        }
        let lanes =
            joined([u32::from(player == Player::First), u32::from(player == Player::Second)]) * 0xffff_ffff;
        let stone = u32x8::load_array_ref(simd, &crossing.bits).bitcast::<u64x4<S>>() & lanes;
        let (words, inside) = (u64x4::load_array(simd, words) ^ stone, u64x4::load_array(simd, inside));
        let (own, enemy): (u32x8<S>, u32x8<S>) = (words.bitcast(), (words << 32 | words >> 32).bitcast());
        let empty = (inside | inside << 32).bitcast::<u32x8<S>>() & !(own | enemy);
        let views = View { own, enemy, empty, exact: u64x4::splat(simd, joined(stones.exact)).bitcast() };
        let line_bits = u32x8::load_array_ref(simd, &crossing.line_bits);
        for (line, &pair) in lines.into_iter().zip(own.to_array().as_chunks().0) {
            stones.words[line] = pair;
        }
        self.store(lines, line_bits, views, Shape::Row);
        self.store(lines, line_bits, views, Shape::Five);
        self.store(lines, line_bits, views, Shape::OpenFour);
        self.store(lines, line_bits, views, Shape::Four);
        self.store(lines, line_bits, views, Shape::OpenThree);
        self.store(lines, line_bits, views, Shape::Three);
        if has_captures {
            self.store(lines, line_bits, views, Shape::Capture);
            self.store(lines, line_bits, views, Shape::Flank);
            self.store(lines, line_bits, views, Shape::IntoCapture);
        }
    }

    #[inline(always)]
    fn store<S: Simd>(
        &mut self,
        lines: [usize; 4],
        line_bits: u32x8<S>,
        views: View<u32x8<S>>,
        shape: Shape,
    ) {
        let points = views.points(shape);
        let found = u32x8::load_array_ref(points.simd, &self.lines[shape as usize]);
        self.lines[shape as usize] =
            points.simd_eq(0).select(found & !line_bits, found | line_bits).to_array();
        for (line, &pair) in lines.into_iter().zip(points.to_array().as_chunks().0) {
            self.points[line][shape as usize] = pair;
        }
    }

    #[inline(always)]
    pub fn on(&self, line: Line, player: Player, shape: Shape) -> u32 {
        self.points[line.index()][shape as usize][player.index()]
    }

    /// The number of lines on which `point` has `shape` for `player`.
    #[inline(always)]
    pub fn count(&self, point: Point, player: Player, shape: Shape) -> u32 {
        Line::through(point)
            .iter()
            .map(|&(line, bit)| u32::from(self.on(line, player, shape) & bit != 0))
            .sum()
    }

    #[inline(always)]
    pub fn has(&self, point: Point, player: Player, shape: Shape) -> bool {
        Line::through(point).iter().fold(0, |any, &(line, bit)| any | self.on(line, player, shape) & bit) != 0
    }

    /// A bit for each line that has `shape` somewhere.
    #[inline(always)]
    pub fn line_set(&self, player: Player, shape: Shape) -> u128 {
        let lanes = &self.lines[shape as usize];
        (0..4).fold(0, |set, direction| {
            set | u128::from(lanes[2 * direction + player.index()]) << (32 * direction)
        })
    }

    #[inline(always)]
    pub fn line_count(&self, player: Player, shape: Shape) -> u32 {
        self.line_set(player, shape).count_ones()
    }

    #[inline(always)]
    pub fn any(&self, player: Player, shape: Shape) -> bool {
        let lanes = &self.lines[shape as usize];
        (0..4).fold(0, |any, direction| any | lanes[2 * direction + player.index()]) != 0
    }

    /// The lines that have `shape`, each with its points that do.
    #[inline(always)]
    pub fn lines(&self, player: Player, shape: Shape) -> impl Iterator<Item = (Line, u32)> {
        let mut set = self.line_set(player, shape);
        std::iter::from_fn(move || {
            let line = (set != 0).then(|| Line::new(set.trailing_zeros()))?;
            set &= set - 1;
            Some((line, self.on(line, player, shape)))
        })
    }

    /// The points that have `shape`, once for each line on which they do.
    #[inline(always)]
    pub fn points(&self, player: Player, shape: Shape) -> impl Iterator<Item = Point> {
        self.lines(player, shape).flat_map(|(line, mask)| line.points(mask))
    }

    #[inline(always)]
    pub fn set(&self, player: Player, shape: Shape) -> PointSet {
        self.points(player, shape).collect()
    }
}

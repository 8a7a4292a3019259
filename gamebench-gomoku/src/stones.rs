//! Where the stones are, and the shapes that follow from them.

use arrayvec::ArrayVec;
use gamebench_core::{Player, Point};

use crate::Rules;
use crate::geometry::{INSIDE, LINES, Line};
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
        // Both words are written at once, because they are about to be read at once.
        let shift = 32 * player.index();
        for (line, bit) in Line::through(point) {
            let [black, white] = self.words[line.index()];
            let both = (u64::from(black) | u64::from(white) << 32) ^ u64::from(bit) << shift;
            self.words[line.index()] = [both as u32, (both >> 32) as u32];
        }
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

    /// The number of lines on which `point` has `shape` for `player`.
    #[inline(always)]
    pub fn count(&self, point: Point, player: Player, shape: Shape) -> usize {
        let has_shape = |&(line, bit): &(Line, u32)| self.view(line, player).points(shape) & bit != 0;
        Line::through(point).into_iter().filter(has_shape).count()
    }
}

/// A value for each player on each of the four lines through a point, laid out for vector code.
type Lanes = [u32; 8];

/// A [`View`] in each lane, and the bit that stands for its line.
#[derive(Default)]
struct Views {
    own: Lanes,
    enemy: Lanes,
    empty: Lanes,
    exact: Lanes,
    line_bits: Lanes,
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

    /// Works out the four lines through `point` again. The loops are plain ones over arrays of lanes,
    /// which the compiler turns into vector code.
    #[inline(always)]
    pub fn refresh(&mut self, stones: &Stones, point: Point, has_captures: bool) {
        let lines = Line::through(point);
        let mut views = Views::default();
        for lane in 0..8 {
            let line = lines[lane / 2].0;
            let view = stones.view(line, Player::BOTH[lane % 2]);
            (views.own[lane], views.enemy[lane]) = (view.own, view.enemy);
            (views.empty[lane], views.exact[lane]) = (view.empty, view.exact);
            views.line_bits[lane] = 1 << (line.index() % 32);
        }
        self.store(&lines, &views, Shape::Row);
        self.store(&lines, &views, Shape::Five);
        self.store(&lines, &views, Shape::OpenFour);
        self.store(&lines, &views, Shape::Four);
        self.store(&lines, &views, Shape::OpenThree);
        self.store(&lines, &views, Shape::Three);
        if has_captures {
            self.store(&lines, &views, Shape::Capture);
            self.store(&lines, &views, Shape::Flank);
            self.store(&lines, &views, Shape::IntoCapture);
        }
    }

    #[inline(always)]
    fn store(&mut self, lines: &[(Line, u32); 4], views: &Views, shape: Shape) {
        let (mut points, mut found) = ([0; 8], self.lines[shape as usize]);
        for lane in 0..8 {
            let Views { own, enemy, empty, exact, line_bits } = views;
            points[lane] =
                View { own: own[lane], enemy: enemy[lane], empty: empty[lane], exact: exact[lane] }
                    .points(shape);
            found[lane] =
                found[lane] & !line_bits[lane] | if points[lane] == 0 { 0 } else { line_bits[lane] };
        }
        self.lines[shape as usize] = found;
        for (&(line, _), &pair) in lines.iter().zip(points.as_chunks().0) {
            self.points[line.index()][shape as usize] = pair;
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

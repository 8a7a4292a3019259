//! Estimates of who stands better.

use super::watch::Watch;
use crate::Rng;
use crate::cpu::Widest;
use crate::rules::{Board, MAX_HEURISTIC, Value};

/// An estimate that an engine uses in place of [`Board::heuristic_value`].
///
/// Any closure `Fn(&B) -> Value` is one. Implement the trait for named weights, incremental state or
/// move ratings. State that does not follow the moves gives wrong values; the test kit checks it.
///
/// ```
/// use gamebench_core::testkit::{Nim, TestKit};
/// use gamebench_core::{Board, Heuristic, Value, Weight};
///
/// #[derive(Clone)]
/// struct Remainder {
///     weight: Value,
///     stones: u8,
/// }
///
/// impl Heuristic<Nim> for Remainder {
///     fn value(&mut self, nim: &Nim) -> Value {
///         nim.next_player().sign() * if self.stones % 4 == 0 { -self.weight } else { self.weight }
///     }
///     fn scale(&self) -> Option<Value> {
///         Some(self.weight / 3)
///     }
///     fn reset(&mut self, nim: &Nim) {
///         self.stones = nim.stones;
///     }
///     fn before_move(&mut self, _: &Nim, taken: u8) {
///         self.stones -= taken;
///     }
///     fn after_undo(&mut self, _: &Nim, taken: u8) {
///         self.stones += taken;
///     }
///     fn rates_moves(&self) -> bool {
///         true
///     }
///     fn rate_moves(&mut self, _: &Nim, moves: &[u8], ratings: &mut Vec<i16>) {
///         ratings.extend(moves.iter().map(|&taken| if taken == self.stones % 4 { 512 } else { 0 }));
///     }
///     fn weights(&self) -> Vec<Weight> {
///         vec![Weight::new("remainder", self.weight)]
///     }
///     fn set_weights(&mut self, values: &[f64]) {
///         self.weight = values[0] as Value;
///     }
/// }
///
/// TestKit::for_board(Nim::new(12)).heuristic("remainder", Remainder { weight: 300, stones: 0 }).assert();
/// ```
pub trait Heuristic<B: Board>: Clone + Send {
    /// The widest instruction set to compile alpha-beta for. Each one adds to the build time.
    const WIDEST: Widest = Widest::Avx2;

    /// The estimate for an unfinished position: positive when `First` stands better.
    fn value(&mut self, board: &B) -> Value;

    /// The value at which the odds of winning are e to 1, if it is known. Otherwise the engine takes
    /// it from how much the value moves in random play.
    #[inline]
    fn scale(&self) -> Option<Value> {
        None
    }

    /// A search starts from `board`: compute any incremental state afresh.
    #[inline]
    fn reset(&mut self, _board: &B) {}

    /// `mv` is about to be played on `board`.
    #[inline]
    fn before_move(&mut self, _board: &B, _mv: B::Move) {}

    /// `mv` has been taken back, so `board` is as [`before_move`](Self::before_move) saw it.
    #[inline]
    fn after_undo(&mut self, _board: &B, _mv: B::Move) {}

    /// Whether to ask [`rate_moves`](Self::rate_moves). Return a constant.
    #[inline(always)]
    fn rates_moves(&self) -> bool {
        false
    }

    /// The policy: appends for each of `moves` 256 times the natural logarithm of its chance to be the
    /// best, plus any constant. A selective search orders, reduces and prunes by these ratings.
    #[inline]
    fn rate_moves(&mut self, _board: &B, _moves: &[B::Move], _ratings: &mut Vec<i16>) {}

    /// A new game starts. A heuristic that draws random numbers takes them from `seed`.
    fn reseed(&mut self, _seed: u64) {}

    /// The weights that a tuner may change.
    fn weights(&self) -> Vec<Weight> {
        Vec::new()
    }

    /// Replaces the weights. `values` has the length and order of [`weights`](Self::weights), and
    /// each is finite.
    fn set_weights(&mut self, _values: &[f64]) {}
}

/// A named number in a [`Heuristic`].
#[derive(Clone, Debug, PartialEq)]
pub struct Weight {
    /// Its name in a weights file.
    pub name: String,
    /// Its value.
    pub value: f64,
}

impl Weight {
    /// A weight of this name and value.
    pub fn new(name: impl Into<String>, value: impl Into<f64>) -> Self {
        Self { name: name.into(), value: value.into() }
    }

    /// Whether `name` stands for it, in any letter case.
    pub fn is_named(&self, name: &str) -> bool {
        // Version 1 weights files call the policy gap "doubt".
        let renamed = name.to_ascii_lowercase().replace("search_doubt_", "search_policy_");
        self.name.eq_ignore_ascii_case(name) || self.name == renamed
    }
}

/// The default heuristic: the board's own [`Board::heuristic_value`].
#[derive(Clone, Copy, Debug, Default)]
pub struct BoardValue;

impl<B: Board> Heuristic<B> for BoardValue {
    #[inline(always)]
    fn value(&mut self, board: &B) -> Value {
        board.heuristic_value()
    }
}

impl<B: Board, F: Fn(&B) -> Value + Clone + Send> Heuristic<B> for F {
    #[inline(always)]
    fn value(&mut self, board: &B) -> Value {
        self(board)
    }
}

/// The random plies from which a heuristic's scale is measured, in at most one of so many parts of the time.
const SCALE_PLIES: usize = 64;
const SCALE_PARTS: u32 = 4;
const SCALE_PER_VOLATILITY: f64 = 2.0;

/// The scale of `heuristic` in a game from `start`. `known` keeps a measurement that the time did not cut short.
pub(super) fn scale_of<B: Board>(
    heuristic: &impl Heuristic<B>,
    start: &B,
    known: &mut Option<Value>,
    watch: &Watch,
) -> Value {
    let scale = heuristic.scale().or(*known).unwrap_or_else(|| {
        let volatility = volatility(start, heuristic, SCALE_PLIES, || watch.is_early(SCALE_PARTS));
        (SCALE_PER_VOLATILITY * volatility) as Value
    });
    *known = Some(scale).filter(|_| watch.is_early(SCALE_PARTS)).or(*known);
    scale.clamp(1, MAX_HEURISTIC)
}

/// The root mean square of how much `heuristic` changes over two random plies, in games from `start`:
/// 0 if it never does. It plays up to `plies`, for as long as `has_time` says.
pub(crate) fn volatility<B: Board>(
    start: &B,
    heuristic: &impl Heuristic<B>,
    plies: usize,
    has_time: impl Fn() -> bool,
) -> f64 {
    let (mut board, mut heuristic, mut rng) = (start.clone(), heuristic.clone(), Rng::with_seed(0));
    let (mut values, mut squares, mut count) = (Vec::new(), 0.0, 1.0);
    for _ in (0..plies).take_while(|_| !start.is_end_position() && has_time()) {
        if values.is_empty() || board.is_end_position() {
            (board, values) = (start.clone(), Vec::new());
            heuristic.reset(&board);
        }
        values.push(f64::from(heuristic.value(&board).clamp(-MAX_HEURISTIC, MAX_HEURISTIC)));
        if let [.., before, _, now] = values[..] {
            (squares, count) = (squares + (now - before) * (now - before), count + 1.0);
        }
        let Some(mv) = board.random_move(&mut rng) else { break };
        heuristic.before_move(&board, mv);
        board.do_move(mv);
    }
    (squares / count).sqrt()
}

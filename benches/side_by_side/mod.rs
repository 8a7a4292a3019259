//! Times our alpha-beta beside the crate `minimax`, on the same board, evaluator and depth.

use std::marker::PhantomData;
use std::time::Instant;

use gamebench_core::engines::AlphaBetaConfig;
use gamebench_core::engines::{GameGuide, search_moves};
use gamebench_core::guides::Order;
use gamebench_core::{AlphaBeta, Board, Engine, Limits, Rng, Value};
use minimax::{Evaluation, IterativeOptions, IterativeSearch, Strategy, Winner};

const TABLE_MB: usize = 64;

/// Unfinished positions after `plies` random ones of the moves worth searching.
#[allow(dead_code, reason = "not every benchmark draws its positions")]
pub fn positions<B: Board>(start: &B, plies: usize, count: usize) -> Vec<B> {
    let play = |seed| {
        let (mut board, mut rng) = (start.clone(), Rng::with_seed(seed));
        for _ in 0..plies {
            let mut moves = Vec::new();
            search_moves(&GameGuide, &board, Order::BestFirst, &mut moves);
            board.do_move(rng.choice(moves)?);
            if board.is_end_position() {
                return None;
            }
        }
        Some(board)
    };
    (0..).filter_map(play).take(count).collect()
}

/// A board as `minimax` wants it. Its players must take turns.
pub struct Rules<B>(PhantomData<B>);

impl<B: Board> minimax::Game for Rules<B> {
    type S = B;
    /// With its index, since the history hook of `minimax` does not see the board.
    type M = (B::Move, u16);

    #[inline]
    fn generate_moves(board: &B, moves: &mut Vec<Self::M>) -> Option<Winner> {
        Self::get_winner(board).or_else(|| {
            moves.extend(board.valid_moves().iter().map(|&mv| (mv, board.move_index(mv) as u16)));
            None
        })
    }

    #[inline]
    fn apply(board: &mut B, (mv, _): Self::M) -> Option<B> {
        board.do_move(mv);
        None
    }

    #[inline]
    fn undo(board: &mut B, (mv, _): Self::M) {
        board.undo_move(mv);
    }

    #[inline]
    fn get_winner(board: &B) -> Option<Winner> {
        board.is_end_position().then(|| match board.winner() {
            None => Winner::Draw,
            Some(winner) if winner == board.next_player() => Winner::PlayerToMove,
            Some(_) => Winner::PlayerJustMoved,
        })
    }

    /// Its table needs well-mixed keys.
    #[inline]
    fn zobrist_hash(board: &B) -> u64 {
        let key = board.key().unwrap_or(0);
        let mix = |word: u64| (word ^ word >> 31).wrapping_mul(0x9e37_79b9_7f4a_7c15).rotate_left(32);
        mix(mix(key as u64 ^ mix((key >> 64) as u64)))
    }

    fn table_index((_, index): Self::M) -> u16 {
        index
    }

    fn max_table_index() -> u16 {
        B::MOVE_INDICES as u16
    }
}

struct Evaluator<B, F>(F, PhantomData<B>);

impl<B: Board, F: Fn(&B) -> Value> minimax::Evaluator for Evaluator<B, F> {
    type G = Rules<B>;

    #[inline]
    fn evaluate(&self, board: &B) -> Evaluation {
        (board.next_player().sign() * self.0(board)) as Evaluation
    }
}

/// Every combination of the settings of `minimax` that keep the value exact.
fn settings() -> impl Iterator<Item = IterativeOptions> {
    let base = IterativeOptions::new().with_table_byte_size(TABLE_MB << 20);
    [base, base.with_aspiration_window(10), base.with_mtdf()]
        .into_iter()
        .flat_map(|options| [options, options.with_double_step_increment()])
        .flat_map(|options| {
            let history = options.with_countermove_history();
            [options, options.with_countermoves(), history, history.with_countermoves()]
        })
}

/// The seconds that `minimax` takes, and its value.
fn time_minimax<B: Board>(
    board: &B,
    evaluate: impl Fn(&B) -> Value,
    depth: u8,
    options: IterativeOptions,
) -> (f64, Value) {
    let mut search = IterativeSearch::new(Evaluator(evaluate, PhantomData), options);
    search.set_max_depth(depth);
    let started = Instant::now();
    search.choose_move(board);
    (started.elapsed().as_secs_f64(), search.root_value().into())
}

/// Prints the total time of each engine on `boards`, none of which may be decided within `depth`.
/// `minimax` uses the settings that are fastest on them at two plies less.
pub fn compare_alpha_beta<B: Board + Send>(
    name: &str,
    boards: &[B],
    evaluate: impl Fn(&B) -> Value + Copy + Send,
    depth: u8,
) {
    let trial =
        |options| boards.iter().map(|board| time_minimax(board, evaluate, depth - 2, options).0).sum::<f64>();
    let timed = settings().map(|options| (trial(options), options));
    let (_, options) = timed.min_by(|a, b| a.0.total_cmp(&b.0)).expect("there are settings");
    let config = AlphaBetaConfig { table_mb: TABLE_MB, selective: false, ..AlphaBetaConfig::default() };
    let (mut ours, mut theirs) = (0.0, 0.0);
    for board in boards {
        let mut engine = AlphaBeta::with_heuristic(evaluate).configured(config).expect("the table fits");
        let analysis = engine.search(board, Limits::depth(depth.into())).expect("the game goes on");
        let (seconds, value) = time_minimax(board, evaluate, depth, options);
        assert_eq!(analysis.value(), Some(value), "the engines disagree");
        ours += analysis.statistics.elapsed.as_secs_f64();
        theirs += seconds;
    }
    println!(
        "{name}, depth {depth}: gamebench {ours:.3} s, minimax {theirs:.3} s, {:.1} times",
        theirs / ours
    );
}

//! What the kit finds, and what to do about it.

use std::fmt;

/// A breach of the contract.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Failure {
    /// The part of the contract.
    pub rule: Rule,
    /// What happened.
    pub problem: String,
    /// The moves from the start to where it happened.
    pub moves: Vec<String>,
    /// The moves to the other position, if two were compared.
    pub other_moves: Option<Vec<String>>,
}

impl std::error::Error for Failure {}

impl fmt::Display for Failure {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let list = |moves: &[String]| if moves.is_empty() { "start".into() } else { moves.join(" ") };
        writeln!(f, "{}\n  moves: {}", self.problem, list(&self.moves))?;
        if let Some(other) = &self.other_moves {
            writeln!(f, "  and:   {}", list(other))?;
        }
        write!(f, "  fix:   {}", self.rule.advice())
    }
}

macro_rules! rules {
    ($($name:ident: $advice:literal,)*) => {
        /// A part of the contract.
        #[derive(Clone, Copy, Debug, PartialEq, Eq)]
        #[non_exhaustive]
        pub enum Rule {
            $(#[doc = $advice] $name,)*
        }

        impl Rule {
            /// What the game must do.
            pub fn advice(self) -> &'static str {
                match self {
                    $(Self::$name => $advice,)*
                }
            }
        }
    };
}

rules! {
    NoPanic: "no method may panic in a position that legal moves lead to",
    Undo: "undo_move must restore everything that do_move changed, captures and the turn included",
    Clone: "a clone must equal its original and share no state with it",
    HasMove: "where a player is stuck, make is_end_position true or list a pass in valid_moves",
    ValidMoves: "valid_moves must list each legal move once, and is_valid_move must accept exactly those",
    Ending: "winner must be None until is_end_position is true",
    AfterTheEnd: "is_valid_move must refuse every move once is_end_position is true, after a draw too",
    FinalScore: "final_score is for First: positive if First has won, 0 in a draw, and within MAX_SCORE",
    HeuristicRange: "scale the heuristic to within MAX_HEURISTIC, and leave wins and losses to the engine",
    HeuristicState: "before_move and after_undo must leave a heuristic as reset would",
    Ratings: "rate_moves must rate every move that it is given, or none",
    KeyForm: "a board with a key has one in every position, within KEY_BITS, under one rules_key",
    KeysDiffer: "the key must cover all that affects play: every piece, the side to move, counts and bans",
    KeysAgree: "compute the key from the position alone; keep a History for draws by repetition, or else call TestKit::key_has_history",
    SolverKey: "solver_key may merge only positions that have the same score for the side to move",
    MoveIndex: "move_index must be below MOVE_INDICES, and differ between the moves of a position",
    HookMoves: "a hook may offer only legal moves, each of them once",
    NullMove: "do_null_move must change the turn and the key, or nothing if it declines, and undo_null_move must restore them",
    History: "push each position's key on the History in do_move, pop it in undo_move, and end the game at its draw",
    Chances: "chances must give each valid move a probability above 0, and 1 in all, on a board whose HAS_CHANCE is true",
    Omitted: "search_moves may say Nothing only if it lists every move, and LoseWithin only with proof; else say Unlikely",
    Tactics: "tactics may claim only forced results, in the exact number of plies; when in doubt say Unknown",
    ScoreBounds: "score_bounds must hold the score for First under best play; when in doubt widen them",
    SolverMoves: "solver_moves must return a true bound, and describe each candidate as do_move would leave it",
    PliesToScore: "plies_to_score must count the plies that best play leaves; when in doubt return None",
    MonteCarlo: "priors must give each move one or give none",
    Settings: "mcts_settings and search_settings must be in range",
    Notation: "write each move in its own 1 to 60 bytes, without spaces, commas, semicolons or quotes, and read that back",
    Planes: "the planes must show all that affects play, on a layout that fits the game and never changes",
    Symmetry: "name only symmetries under which the moves and the result stay the same",
    Look: "a grid's rows must be equally long, with a label for every column and row or for none",
}

/// A [`Failure`] at the place where the cursor stands.
pub(super) struct Fault<M> {
    pub rule: Rule,
    pub problem: String,
    pub other_line: Option<Vec<M>>,
}

pub(super) type Checked<M, T = ()> = Result<T, Fault<M>>;

/// Returns a [`Fault`] of the rule named, with a formatted problem, unless the condition holds.
macro_rules! require {
    ($holds:expr, $rule:ident, $($problem:tt)*) => {
        if !$holds {
            let (rule, problem) = ($crate::testkit::Rule::$rule, format!($($problem)*));
            return Err($crate::testkit::failure::Fault { rule, problem, other_line: None });
        }
    };
}
pub(super) use require;

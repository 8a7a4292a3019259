//! Positions in the form that fitting reads.

use gamebench_core::engines::{GameGuide, search_moves};
use gamebench_core::guides::Order;
use gamebench_core::host::{AnyMove, StoneBoard};
use gamebench_core::{AnyBoard, Board, EngineError, Notation, Rng, Tactics};
use gamebench_learn::train::Observer;

use crate::network::{Pattern, contexts};
use crate::{Gomoku, TERMS, threat_terms};

const NO_MOVE: u16 = u16::MAX;

pub struct Sample<'a> {
    /// Whether a search would ever ask for its value.
    pub is_valued: bool,
    /// Which move was played, unless that teaches nothing, and how many there were to choose from.
    pub played: Option<usize>,
    pub choices: usize,
    pub contexts: [usize; 3],
    pub terms: [f32; TERMS],
    /// The patterns of each empty point: the choices, then the others that see a stone.
    pub points: &'a [[u16; 4]],
}

impl<'a> Sample<'a> {
    /// Reads what [`Sampler`] wrote.
    pub fn new(numbers: &'a [u16]) -> Option<Self> {
        let (&[is_valued, played, choices], rest) = numbers.split_first_chunk()?;
        let (contexts, rest) = rest.split_first_chunk()?;
        let (terms, points) = rest.split_first_chunk()?;
        Some(Self {
            is_valued: is_valued == 1,
            played: (played != NO_MOVE).then_some(played.into()),
            choices: choices.into(),
            contexts: contexts.map(usize::from),
            terms: terms.map(|count| count.cast_signed().into()),
            points: points.as_chunks().0,
        })
    }
}

/// It knows which patterns, by index, hold a stone.
pub struct Sampler(pub &'static [bool]);

impl Observer for Sampler {
    fn observe(
        &mut self,
        board: &mut AnyBoard,
        best: Option<AnyMove>,
        _: &mut Rng,
    ) -> Result<Option<Vec<u16>>, EngineError> {
        let board = board
            .downcast::<Gomoku>()
            .ok_or_else(|| EngineError::Unsupported("the game is not Gomoku".into()))?
            .board();
        let is_valued = match board.tactics() {
            Tactics::Unknown | Tactics::Pressed => true,
            Tactics::Threatened => false,
            Tactics::WinsIn(_) | Tactics::LosesIn(_) => return Ok(None),
        };
        let (mut moves, best) = (Vec::new(), best.and_then(|mv| board.parse_move(mv.as_str()).ok()));
        search_moves(&GameGuide, board, Order::BestFirst, &mut moves);
        let played = moves.iter().position(|&mv| Some(mv) == best).filter(|_| moves.len() > 1);
        let around = |point| Pattern::around(board, point, board.next_player());
        let others =
            board.rules().points().filter(|point| board.stone_at(*point).is_none() && !moves.contains(point));
        let others =
            others.map(around).filter(|patterns| patterns.iter().any(|pattern| self.0[pattern.index()]));
        let mut numbers =
            vec![is_valued.into(), played.map_or(NO_MOVE, |place| place as u16), moves.len() as u16];
        numbers.extend(contexts(board).map(|context| context as u16));
        numbers.extend(threat_terms(board).map(|count| count as u16));
        numbers.extend(moves.iter().copied().map(around).chain(others).flatten().map(|pattern| pattern.0));
        Ok((is_valued || played.is_some()).then_some(numbers))
    }
}

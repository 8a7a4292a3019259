//! Winning chances over a whole game, and the moves that threw them away.

use gamebench_core::host::AnyMove;
use gamebench_core::{Analysis, Outcome, Player};

/// The share of a point that a move must lose to be called a mistake.
const MISTAKE: f64 = 0.15;

/// How a position stands.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Outlook {
    /// The result that `First` can expect, from 0 to 1.
    pub first: f64,
    pub is_proven: bool,
}

impl Outlook {
    pub fn for_player(self, player: Player) -> f64 {
        if player == Player::First { self.first } else { 1.0 - self.first }
    }

    fn is_win_for(self, player: Player) -> bool {
        self.is_proven && self.for_player(player) == 1.0
    }
}

/// What one search has found in one position. The default one says that there can be none.
#[derive(Clone, Debug, Default)]
pub struct Appraisal {
    outlook: Option<Outlook>,
    /// The best moves, in order.
    moves: Vec<(String, Outlook)>,
    nodes: u64,
    /// Whether it has had the time of a review, without which no move is called a mistake.
    pub is_thorough: bool,
}

impl Appraisal {
    pub fn of_search(analysis: &Analysis<AnyMove>, mover: Player) -> Self {
        let moves = Vec::from_iter(analysis.lines.iter().filter_map(|line| {
            let expected = line.win_in.map_or(line.expected, |plies| f64::from(plies > 0));
            let first = if mover == Player::First { expected } else { 1.0 - expected };
            Some((line.moves.first()?.to_string(), Outlook { first, is_proven: line.win_in.is_some() }))
        }));
        let outlook = moves.first().map(|&(_, outlook)| outlook);
        Self { outlook, moves, nodes: analysis.statistics.nodes, is_thorough: false }
    }

    pub fn of_end(outcome: Outcome) -> Self {
        let first = match outcome {
            Outcome::Win(winner) => f64::from(winner == Player::First),
            Outcome::Draw => 0.5,
        };
        Self { outlook: Some(Outlook { first, is_proven: true }), is_thorough: true, ..Self::default() }
    }

    pub fn thorough(self) -> Self {
        Self { is_thorough: true, ..self }
    }

    /// Takes over `new`, if that knows more.
    pub fn update(&mut self, new: Self) {
        let worth = |it: &Self| (it.outlook.map(|outlook| outlook.is_proven), it.nodes);
        let is_thorough = self.is_thorough || new.is_thorough;
        if worth(&new) >= worth(self) {
            *self = new;
        }
        self.is_thorough = is_thorough;
    }
}

/// A position of a game, and the move that was played there.
pub struct Stage<'a> {
    pub appraisal: Option<&'a Appraisal>,
    pub is_roll_due: bool,
    pub played: Option<(Player, String)>,
}

impl Stage<'_> {
    pub fn is_thorough(&self) -> bool {
        self.appraisal.is_some_and(|appraisal| appraisal.is_thorough)
    }

    fn is_best_played(&self) -> bool {
        let best = self.appraisal.and_then(|appraisal| appraisal.moves.first());
        best.zip(self.played.as_ref()).is_some_and(|((best, _), (_, played))| best == played)
    }

    /// The best of the moves that were not played.
    fn alternative(&self) -> Option<(&str, Outlook)> {
        let (_, played) = self.played.as_ref()?;
        self.appraisal?.moves.iter().find(|(mv, _)| mv != played).map(|(mv, outlook)| (mv.as_str(), *outlook))
    }

    /// The outlook of the move played, or else that of the worst one listed, which is no worse.
    fn outlook_of_played(&self) -> Option<Outlook> {
        let ((_, played), moves) = (self.played.as_ref()?, &self.appraisal?.moves);
        let own = moves.iter().find(|(mv, _)| mv == played).map(|&(_, outlook)| outlook);
        own.or(moves.last().map(|&(_, outlook)| Outlook { is_proven: false, ..outlook }))
    }

    /// Its outlook in the light of the `next` position's, which is a move nearer to the truth.
    fn outlook_before(&self, next: Option<Outlook>) -> Option<Outlook> {
        let own = self.appraisal.and_then(|appraisal| appraisal.outlook);
        let (Some(&(mover, _)), Some(next)) = (self.played.as_ref(), next) else { return own };
        if next.is_win_for(mover) {
            return Some(next);
        }
        if own?.is_proven || !self.is_best_played() {
            return own;
        }
        Some(match self.alternative() {
            Some((_, other)) if other.for_player(mover) > next.for_player(mover) => other,
            Some((_, other)) => Outlook { is_proven: next.is_proven && other.is_proven, ..next },
            None => next,
        })
    }
}

/// A move that should have been another.
#[derive(Clone, Debug, PartialEq)]
pub struct Mistake {
    /// The move to play instead.
    pub better: String,
    /// The mover's expected result with the better move, and with the one played.
    pub chances: [f64; 2],
}

/// The outlook in each position. A proof counts for the positions before and after it that it settles.
pub fn outlooks(stages: &[Stage<'_>]) -> Vec<Option<Outlook>> {
    let mut outlooks = vec![None; stages.len()];
    for (index, stage) in stages.iter().enumerate().rev() {
        outlooks[index] = match stage.is_roll_due {
            // How the dice then fell says nothing of the move before them.
            true => stages[..index].last().and_then(Stage::outlook_of_played),
            false => stage.outlook_before(outlooks.get(index + 1).copied().flatten()),
        };
    }
    for (index, stage) in stages.iter().enumerate().rev().skip(1).rev() {
        if let (Some(outlook), Some((mover, _))) = (outlooks[index], &stage.played)
            && (outlook.is_win_for(mover.opponent())
                || (outlook.is_win_for(*mover) && stage.is_best_played()))
            && outlooks[index + 1].is_none_or(|next| !next.is_proven)
        {
            outlooks[index + 1] = Some(outlook);
        }
    }
    outlooks
}

/// For each move, whether it was a mistake.
pub fn mistakes(stages: &[Stage<'_>]) -> Vec<Option<Mistake>> {
    let judge = |(pair, outlooks): (&[Stage<'_>], &[Option<Outlook>])| {
        let ((mover, _), (better, outlook)) = (pair[0].played.as_ref()?, pair[0].alternative()?);
        let chances = [outlook, outlooks[1]?].map(|outlook| outlook.for_player(*mover));
        // Where every move is proven to lose, a better estimate for another means nothing.
        let was_lost = outlooks[0].is_some_and(|before| before.is_win_for(mover.opponent()));
        let is_mistake =
            !was_lost && pair.iter().all(Stage::is_thorough) && chances[0] - chances[1] >= MISTAKE;
        is_mistake.then(|| Mistake { better: better.into(), chances })
    };
    stages.windows(2).zip(outlooks(stages).windows(2)).map(judge).collect()
}

#[cfg(test)]
mod tests {
    use super::*;

    /// The players take turns, and always play `a`. Only 0 and 1 are proven, and a search has two lines.
    fn judge(searches: &[[(&str, f64); 2]]) -> (Vec<f64>, Vec<Option<String>>) {
        let appraisals = Vec::from_iter(searches.iter().map(|lines| {
            let moves =
                lines.map(|(mv, first)| (mv.into(), Outlook { first, is_proven: first.fract() == 0.0 }));
            Appraisal { outlook: Some(moves[0].1), moves: moves.into(), nodes: 0, is_thorough: true }
        }));
        let stage = |(appraisal, mover)| Stage {
            appraisal: Some(appraisal),
            is_roll_due: false,
            played: Some((mover, "a".into())),
        };
        let stages = Vec::from_iter(appraisals.iter().zip(Player::BOTH.into_iter().cycle()).map(stage));
        let chances = outlooks(&stages).into_iter().map(|outlook| outlook.unwrap().first).collect();
        (chances, mistakes(&stages).into_iter().map(|mistake| Some(mistake?.better)).collect())
    }

    #[test]
    fn a_proof_goes_back_to_the_last_move_that_had_a_way_out() {
        let (even, forced, won) =
            ([("a", 0.5), ("b", 0.5)], [("a", 0.5), ("b", 1.0)], [("a", 1.0), ("b", 0.5)]);
        let (chances, mistakes) = judge(&[even, [("a", 0.4), ("b", 0.6)], even, forced, won]);
        assert_eq!(chances, [0.6, 0.6, 1.0, 1.0, 1.0]);
        assert_eq!(mistakes, [None, Some("b".into()), None, None]);
    }

    #[test]
    fn a_proof_goes_forward_until_the_winner_leaves_it() {
        let (even, missed) = ([("a", 0.5), ("b", 0.5)], [("b", 1.0), ("a", 0.5)]);
        let (chances, mistakes) = judge(&[[("a", 1.0), ("b", 0.5)], even, missed, even]);
        assert_eq!(chances, [1.0, 1.0, 1.0, 0.5]);
        assert_eq!(mistakes, [None, None, Some("b".into())]);
    }

    #[test]
    fn a_quicker_search_replaces_neither_a_proof_nor_a_longer_one() {
        let search = |first, is_proven, nodes| Appraisal {
            outlook: Some(Outlook { first, is_proven }),
            nodes,
            ..Appraisal::default()
        };
        let mut known = search(0.6, false, 100).thorough();
        for (new, first) in
            [(search(0.7, false, 9), 0.6), (search(1.0, true, 9), 1.0), (search(0.8, false, 999), 1.0)]
        {
            known.update(new);
            assert_eq!((known.outlook.unwrap().first, known.is_thorough), (first, true));
        }
    }
}

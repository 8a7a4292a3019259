//! How a game ends, and who has won it.

use std::sync::Arc;

use gamebench_core::host::{Point, Scoring, StoneBoard};
use gamebench_core::{Board, Player, Value};

use crate::cells::{BLACK, Cells, EDGE, EMPTY, WHITE};
use crate::rules::{Counting, HandicapBonus};
use crate::{Diagram, Go, GoError, Move, Rules};

/// Why a game is over.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Ending {
    /// Both players passed, and the game is counted.
    Passes,
    /// This player resigned.
    Resignation(Player),
    /// Without superko, a position came back and both sides had lost as many stones on the way, as in a
    /// triple ko. There is no result, which counts as a draw.
    Repetition,
    /// Without superko, this player brought back a position at a loss of stones, as in "sending two,
    /// returning one". The opponent has passed on the way, and the game is counted as it stood then.
    LosingCycle(Player),
}

impl Go {
    /// Why the game is over, if it is.
    pub fn ending(&self) -> Option<Ending> {
        self.state.ending
    }

    pub(crate) fn is_counted(&self) -> bool {
        matches!(self.ending(), Some(Ending::Passes | Ending::LosingCycle(_)))
    }

    /// Whether White, under AGA rules, has yet to add the pass that makes the last move White's. It only
    /// evens out the pass stones, which area scoring does without, so the game is over already.
    pub(crate) fn awaits_closing_pass(&self) -> bool {
        self.settings.rules == Rules::Aga
            && self.ending() == Some(Ending::Passes)
            && self.next_player() == Player::Second
    }

    /// The stones alone.
    pub fn diagram(&self) -> Diagram {
        Diagram::new(self.settings.width, self.settings.height, |point| self.stone_at(point))
    }

    /// The count, as if the game ended here. The dead stones are estimated unless they have been
    /// [corrected](Self::set_dead_stones), and the same stones always get the same estimate.
    pub fn score(&self) -> &Scoring {
        self.count.get_or_init(|| {
            Arc::new(match self.ending() {
                Some(Ending::LosingCycle(player)) => self.score_at_pass_of(player.opponent()),
                _ => self.estimate_score(),
            })
        })
    }

    /// Black's lead in [`score`](Self::score). Where every stone lives, a search is spared the survey of groups.
    pub(crate) fn final_lead(&self) -> f64 {
        if self.settings.rules != Rules::TrompTaylor || self.count.get().is_some() {
            let [black, white] = self.score().points;
            return black - white;
        }
        f64::from(self.area_lead()) - self.compensation()
    }

    /// Black's stones and the empty points that reach only Black, less the same for White.
    fn area_lead(&self) -> i32 {
        let (shape, colour) = (self.chains.shape, |cell| self.chains.colour(cell));
        let (mut lead, mut is_seen, mut region) = (0, Cells::filled(false), Vec::with_capacity(shape.area()));
        for cell in shape.rows() {
            lead += i32::from(colour(cell) == BLACK) - i32::from(colour(cell) == WHITE);
            if colour(cell) != EMPTY || is_seen[cell] {
                continue;
            }
            let (mut reaches, mut size) = ([false; 4], 0);
            is_seen[cell] = true;
            region.push(cell);
            while let Some(point) = region.pop() {
                size += 1;
                for near in shape.neighbours(point) {
                    reaches[usize::from(colour(near))] = true;
                    if colour(near) == EMPTY && !std::mem::replace(&mut is_seen[near], true) {
                        region.push(near);
                    }
                }
            }
            lead += size * (i32::from(reaches[usize::from(BLACK)]) - i32::from(reaches[usize::from(WHITE)]));
        }
        lead
    }

    fn estimate_score(&self) -> Scoring {
        if !self.settings.rules.removes_dead_stones() {
            return self.score_with(&[]);
        }
        // Every board that can be played on is small enough for the estimate.
        self.score_with(&self.diagram().dead_stones().unwrap_or_default())
    }

    /// The count when `passer` last passed. A threat that was made since then has had no answer, and
    /// must not be taken for a kill.
    fn score_at_pass_of(&self, passer: Player) -> Scoring {
        let mut earlier = self.clone();
        while let Some(mv) = earlier.last_move() {
            if mv == Move::PASS && earlier.next_player() != passer {
                let mut scoring = earlier.estimate_score();
                let still_stands = |&point: &Point| self.stone_at(point) == earlier.stone_at(point);
                scoring.dead.retain(still_stands);
                scoring.marks.iter_mut().for_each(|(_, points)| points.retain(still_stands));
                return scoring;
            }
            earlier.undo_move(mv);
        }
        self.estimate_score()
    }

    /// The count with the chains at `dead` taken as dead. Points without a stone are ignored.
    pub fn score_with(&self, dead: &[Point]) -> Scoring {
        let mut scoring = self.diagram().count(dead, self.settings.rules);
        if self.clauses.counting == Counting::Territory {
            for player in Player::BOTH {
                scoring.points[player.index()] += f64::from(self.captures(player));
            }
        }
        if let Some(player) = self.state.button {
            scoring.points[player.index()] += 0.5;
        }
        scoring.points[Player::Second.index()] += self.compensation();
        scoring
    }

    /// Settles which chains are dead, and with that the winner, until a move is undone or play resumes.
    ///
    /// # Errors
    ///
    /// If two passes have not ended the game, or a point holds no stone.
    pub fn set_dead_stones(&mut self, dead: &[Point]) -> Result<(), GoError> {
        if !self.is_counted() {
            return Err(GoError::NotCounting);
        }
        if let Some(&point) = dead.iter().find(|&&point| self.stone_at(point).is_none()) {
            return Err(GoError::NoStone(point));
        }
        self.count = Arc::new(self.score_with(dead)).into();
        Ok(())
    }

    /// Goes on with a game that passes have ended. It takes two more to end it again.
    ///
    /// # Errors
    ///
    /// If two passes have not ended the game.
    pub fn resume(&mut self) -> Result<(), GoError> {
        if !self.is_counted() {
            return Err(GoError::NotCounting);
        }
        self.reopen();
        Ok(())
    }

    pub(crate) fn reopen(&mut self) {
        if self.state.ending.take().is_some() {
            self.state.recent = [None; 2];
            self.state.passes = 0;
        }
        self.count.take();
    }

    /// What White gets on top of the board: the komi, and what the rules give for a handicap.
    pub(crate) fn compensation(&self) -> f64 {
        let for_handicap = match self.clauses.handicap_bonus {
            HandicapBonus::None => 0,
            HandicapBonus::AllButOne => self.handicap_stones.saturating_sub(1),
            HandicapBonus::All => self.handicap_stones,
        };
        self.settings.komi() + f64::from(for_handicap)
    }

    /// Black's lead in tenths of a point, if each side keeps its stones and the points that it alone
    /// touches, and half of any chain in atari is lost.
    pub(crate) fn rough_lead(&self) -> Value {
        let chains = &self.chains;
        let sign = |colour| Value::from(colour == BLACK) - Value::from(colour == WHITE);
        let worth = |cell| match chains.colour(cell) {
            EMPTY => {
                let colours = chains.shape.neighbours(cell).map(|neighbour| chains.colour(neighbour));
                sign(colours.into_iter().filter(|&colour| colour != EDGE).fold(EMPTY, |all, one| all | one))
            }
            colour => sign(colour) * Value::from(!chains.in_atari(cell)),
        };
        10 * chains.shape.cells().map(worth).sum::<Value>() - (10.0 * self.compensation()) as Value
    }
}

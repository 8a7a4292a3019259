//! The answers that [`Go`] gives to the search's hooks.

use gamebench_core::cpu::{Cpu, Isa};
use gamebench_core::guides::{MctsSettings, Trace};
use gamebench_core::{Board, Outcome, Player, Rng, dispatch};

use super::policy::Policy;
use super::rollout::{Rollout, Turn, sign};
use crate::cells::{EMPTY, NOWHERE, colour_of, player_of};
use crate::rules::Counting;
use crate::{Go, Move};

const EXPLORATION: f32 = 0.0;
const RAVE: u32 = 3000;
const EXPAND_AFTER: u16 = 3;

/// What a handicap stone is worth in playouts, in points.
const HANDICAP_WORTH: f64 = 8.0;

pub(crate) fn search_settings() -> MctsSettings {
    MctsSettings {
        exploration: EXPLORATION,
        rave: RAVE,
        expand_after: EXPAND_AFTER,
        resign_below: 0.05,
        ..MctsSettings::default()
    }
}

/// How a quick game has ended.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Playout {
    /// Black's lead in points, komi included.
    pub lead: f64,
    /// The number of moves, passes included.
    pub moves: usize,
}

impl Go {
    #[inline(always)]
    pub(super) fn rollout(&self) -> Rollout {
        let recent = self.state.recent.map(|mv| mv.filter(|mv| mv.is_stone()).map_or(NOWHERE, Move::cell));
        let turn = Turn { colour: colour_of(self.state.next), ko: self.state.ko.into(), recent };
        let mut rollout = Rollout::new(&self.chains, turn);
        rollout.captured = self.last_captured().last().map_or(NOWHERE, |&stone| stone.into());
        rollout
    }

    /// Plays random stones that fill no eye of their own until neither side has one, and counts the
    /// area. It observes only simple ko. The engine's own playouts know more, and are slower.
    pub fn uniform_playout(&self, rng: &mut Rng) -> Playout {
        dispatch!(Cpu::best(), isa => isa.run(#[inline(always)] || self.play_out_uniformly(rng)))
    }

    #[inline(always)]
    fn play_out_uniformly(&self, rng: &mut Rng) -> Playout {
        let (mut rollout, mut own_rng) = (self.rollout(), rng.fork());
        let moves = rollout.finish(
            #[inline(always)]
            |rollout| rollout.play_uniformly(&mut own_rng),
        );
        Playout { lead: f64::from(rollout.area_lead()) - self.compensation(), moves }
    }

    #[inline(always)]
    pub(crate) fn guided_playout(&self, rng: &mut Rng, trace: &mut Trace) -> Outcome {
        let (mut rollout, policy) = (self.rollout(), Policy::new());
        let par = self.par(rollout.stone_lead) + self.handicap_allowance(rollout.empty_count);
        // Nobody recovers from being so many stones behind.
        let mercy = self.chains.shape.area() as i32 * 3 / 10 + 5;
        let fair_lead = (rollout.stone_lead + par as i32) / 2;
        let limit = mercy + (rollout.stone_lead - fair_lead).abs();
        let mut rout = 0;
        rollout.finish(
            #[inline(always)]
            |rollout| {
                if (rollout.stone_lead - fair_lead).abs() > limit {
                    rout = rollout.stone_lead - fair_lead;
                    return false;
                }
                let Some(cell) = policy.choose(rollout, rng) else { return false };
                trace.record(player_of(rollout.turn.colour).unwrap_or_default(), cell);
                rollout.play(cell);
                true
            },
        );
        let lead = if rout == 0 { f64::from(rollout.area_lead()) - par } else { rout.into() };
        if lead == 0.0 {
            Outcome::Draw
        } else {
            Outcome::Win(if lead > 0.0 { Player::First } else { Player::Second })
        }
    }

    /// The lead in area that Black needs for a draw.
    ///
    /// A lead in territory and prisoners is the lead in area less the extra stones that Black has
    /// played. From here on, that grows by one if the side to move also plays last: an even chance.
    #[inline(always)]
    fn par(&self, stone_lead: i32) -> f64 {
        if self.clauses.counting == Counting::Area {
            return self.compensation() - 0.5 * f64::from(self.state.button.map_or(0, Player::sign));
        }
        let [by_black, by_white] = self.state.captures.map(f64::from);
        let to_come = if self.is_end_position() { 0 } else { sign(colour_of(self.state.next)) };
        self.compensation() + f64::from(stone_lead) + by_white - by_black + 0.5 * f64::from(to_come)
    }

    /// The worth of the handicap, which fades as the board fills. Without it Black would win every
    /// early playout whatever either side did, and White would resign at once.
    #[inline(always)]
    fn handicap_allowance(&self, empty_points: usize) -> f64 {
        let (area, handicap) = (self.chains.shape.area() as f64, f64::from(self.handicap_stones));
        let progress = (area - handicap - empty_points as f64) / (0.4 * area);
        ((HANDICAP_WORTH * handicap).min(0.6 * area) * (1.0 - progress).max(0.0)).round()
    }

    /// The legal moves, but for those that fill an eye and for suicides.
    pub(crate) fn sensible_moves(&self, moves: &mut Vec<Move>) {
        let (chains, colour) = (&self.chains, colour_of(self.state.next));
        let is_sensible = |&cell: &_| {
            chains.colour(cell) == EMPTY
                && !chains.ring(cell).is_eye(colour)
                && !(self.clauses.allows_suicide && chains.is_suicide(cell, colour))
                && self.ban(cell).is_none()
        };
        moves.extend(chains.shape.cells().filter(is_sensible).map(Move::at));
        moves.push(Move::PASS);
    }
}

//! The rules stated plainly and slowly, to compare the real board with.

use gamebench_core::host::{Point, StoneBoard};
use gamebench_core::{Board, Outcome, Player};
use gamebench_gomoku::{Refusal, RuleSet, Rules};

use crate::{random_game, sized};

type Place = (i32, i32);

const RAYS: [Place; 8] = [(1, 0), (0, 1), (1, 1), (1, -1), (-1, 0), (0, -1), (-1, -1), (-1, 1)];

#[derive(Clone)]
struct Referee {
    rules: Rules,
    stones: [[Option<Player>; 20]; 20],
    pairs: [usize; 2],
    next: Player,
    outcome: Option<Outcome>,
}

fn step((x, y): Place, ray: Place, count: i32) -> Place {
    (x + ray.0 * count, y + ray.1 * count)
}

fn place(point: Point) -> Place {
    (point.x.into(), point.y.into())
}

impl Referee {
    /// `None` off the board, `Some(None)` on an empty point.
    fn at(&self, (x, y): Place) -> Option<Option<Player>> {
        let side = 0..i32::from(self.rules.size);
        (side.contains(&x) && side.contains(&y)).then(|| self.stones[y as usize][x as usize])
    }

    fn holds(&self, at: Place, player: Player) -> bool {
        self.at(at) == Some(Some(player))
    }

    fn places(&self) -> impl Iterator<Item = Place> {
        self.rules.points().map(place)
    }

    fn taken(&self, at: Place) -> Vec<Place> {
        let (own, enemy) = (self.next, self.next.opponent());
        let flanks =
            |&ray: &Place| (1..).zip([enemy, enemy, own]).all(|(n, who)| self.holds(step(at, ray, n), who));
        let rays = RAYS.into_iter().filter(|ray| self.rules.set.has_captures() && flanks(ray));
        rays.flat_map(|ray| [step(at, ray, 1), step(at, ray, 2)]).collect()
    }

    /// The position with the stone placed and its captures made, and the turn not yet passed on.
    fn placed(&self, at: Place) -> Self {
        let mut after = self.clone();
        let taken = self.taken(at);
        taken.iter().for_each(|&(x, y)| after.stones[y as usize][x as usize] = None);
        after.pairs[self.next.index()] += taken.len() / 2;
        after.stones[at.1 as usize][at.0 as usize] = Some(self.next);
        after
    }

    fn has_five(&self, player: Player) -> bool {
        let exact = self.rules.set.needs_exactly_five(player);
        self.places().filter(|&at| self.holds(at, player)).any(|at| {
            RAYS[..4].iter().any(|&ray| {
                let holds = |n| self.holds(step(at, ray, n), player);
                (1..5).all(holds) && !(exact && (holds(-1) || holds(5)))
            })
        })
    }

    fn makes_free_three(&self, at: Place, ray: Place) -> bool {
        (-4..0).any(|first| {
            let cell = |n| self.at(step(at, ray, first + n));
            let count = |wanted| (1..5).filter(|&n| first + n != 0 && cell(n) == Some(wanted)).count();
            cell(0) == Some(None) && cell(5) == Some(None) && (count(Some(self.next)), count(None)) == (2, 1)
        })
    }

    fn refusal(&self, at: Place) -> Option<Refusal> {
        let (own, enemy) = (self.next, self.next.opponent());
        let enters = |ray| {
            [(-1, enemy), (1, own), (2, enemy)].iter().all(|&(n, who)| self.holds(step(at, ray, n), who))
        };
        let threes = || RAYS[..4].iter().filter(|&&ray| self.makes_free_three(at, ray)).count();
        if self.at(at) != Some(None) {
            Some(Refusal::Occupied)
        } else if self.rules.set == RuleSet::Captures && RAYS.into_iter().any(enters) {
            Some(Refusal::IntoCapture)
        } else if self.rules.set.has_breakable_fives() && threes() > 1 && self.taken(at).is_empty() {
            Some(Refusal::DoubleThree)
        } else {
            None
        }
    }

    fn can_answer_five(&self) -> bool {
        let mut captures =
            self.places().filter(|&at| !self.taken(at).is_empty() && self.refusal(at).is_none());
        captures.any(|at| {
            let after = self.placed(at);
            let is_fifth = self.rules.set == RuleSet::FortyTwo && after.pairs[self.next.index()] >= 5;
            self.rules.set.has_breakable_fives() && (is_fifth || !after.has_five(self.next.opponent()))
        })
    }

    fn play(&mut self, at: Place) {
        let (mover, enemy) = (self.next, self.next.opponent());
        *self = self.placed(at);
        self.next = enemy;
        let has_all_pairs = self.pairs[mover.index()] >= 5;
        self.outcome = if has_all_pairs && self.rules.set == RuleSet::FortyTwo {
            Some(Outcome::Win(mover))
        } else if self.has_five(enemy) {
            Some(Outcome::Win(enemy))
        } else if has_all_pairs || (self.has_five(mover) && !self.can_answer_five()) {
            Some(Outcome::Win(mover))
        } else {
            self.places().all(|at| self.refusal(at).is_some()).then_some(Outcome::Draw)
        };
    }
}

#[test]
fn random_games_agree_with_the_plain_rules() {
    let (mut pending, mut forbidden, mut draws) = (0, 0, 0);
    for seed in 0..600 {
        let sets =
            [RuleSet::Captures, RuleSet::FortyTwo, RuleSet::Pente, RuleSet::Freestyle, RuleSet::Standard];
        let size = if seed % 97 == 0 { 20 } else { 5 + (seed / 5 % 5) as u8 };
        let rules = sized(sets[seed as usize % 5], size);
        let mut referee =
            Referee { rules, stones: Default::default(), pairs: [0; 2], next: Player::First, outcome: None };
        random_game(rules, seed, |board| {
            let Some(mv) = board.last_move() else { return };
            referee.play(place(mv));
            assert_eq!(Outcome::of(board), referee.outcome, "{board:?}");
            assert_eq!(Player::BOTH.map(|player| usize::from(board.pairs(player))), referee.pairs);
            let moves = board.valid_moves();
            for point in rules.points() {
                assert_eq!(Some(board.stone_at(point)), referee.at(place(point)));
                let expected = referee
                    .outcome
                    .map_or_else(|| referee.refusal(place(point)), |_| Some(Refusal::GameOver));
                assert_eq!(board.check(point).err(), expected, "{point:?} in {board:?}");
                assert_eq!(moves.contains(&point), expected.is_none());
            }
            pending += usize::from(board.pending_five().is_some());
            forbidden += board.forbidden_points().len();
            draws += usize::from(referee.outcome == Some(Outcome::Draw));
        });
    }
    assert!(pending > 10 && forbidden > 500 && draws > 10, "{pending} {forbidden} {draws}");
}

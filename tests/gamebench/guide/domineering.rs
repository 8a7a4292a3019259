use gamebench_core::{Board, MoveList, Player, Value};

const SIZE: u8 = 6;

/// The square of a domino's upper or left half, from 0 at the top left.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
struct Square(u8);

#[derive(Clone, Default)]
struct Domineering {
    /// The squares that each player has covered, a bit each.
    covered: [u64; 2],
    next: Player,
}

impl Domineering {
    fn domino(player: Player, Square(square): Square) -> u64 {
        match player {
            Player::First => (1 | 1 << SIZE) << square,
            Player::Second => 0b11 << square,
        }
    }

    fn places(&self, player: Player) -> impl Iterator<Item = Square> {
        let covered = self.covered[0] | self.covered[1];
        let fits = move |&square: &Square| {
            let line = if player == Player::First { square.0 / SIZE } else { square.0 % SIZE };
            line + 1 < SIZE && covered & Self::domino(player, square) == 0
        };
        (0..SIZE * SIZE).map(Square).filter(fits)
    }
}

impl Board for Domineering {
    type Move = Square;

    fn next_player(&self) -> Player {
        self.next
    }

    fn valid_moves(&self) -> MoveList<Square> {
        self.places(self.next).collect()
    }

    fn do_move(&mut self, square: Square) {
        self.covered[self.next.index()] ^= Self::domino(self.next, square);
        self.next = self.next.opponent();
    }

    fn undo_move(&mut self, square: Square) {
        self.next = self.next.opponent();
        self.covered[self.next.index()] ^= Self::domino(self.next, square);
    }

    fn winner(&self) -> Option<Player> {
        self.is_end_position().then(|| self.next.opponent())
    }

    fn is_end_position(&self) -> bool {
        self.places(self.next).next().is_none()
    }

    fn heuristic_value(&self) -> Value {
        self.places(Player::First).count() as Value - self.places(Player::Second).count() as Value
    }

    const KEY_BITS: u32 = 2 * 36 + 1;

    fn key(&self) -> Option<gamebench_core::Key> {
        let [first, second] = self.covered.map(u128::from);
        Some((first << 36 | second) << 1 | self.next.index() as u128)
    }

    /// Who covered a square makes no difference to the rest of the game.
    fn solver_key(&self) -> Option<gamebench_core::Key> {
        Some(u128::from(self.covered[0] | self.covered[1]) << 1 | self.next.index() as u128)
    }
}

#[test]
fn keeps_the_contract() {
    gamebench_core::testkit::check_board(&Domineering::default());
}

#[test]
fn the_engine_finds_a_move() -> Result<(), gamebench_core::EngineError> {
    use gamebench_core::{AlphaBeta, Engine, Limits};

    let board = Domineering::default();
    let analysis = AlphaBeta::new().search(&board, Limits::depth(4))?;
    assert!(analysis.best_move().is_some_and(|square| board.is_valid_move(square)));
    Ok(())
}

use gamebench_core::{Appearance, Cell, Game, Grid, Look, Notation, Surface};

impl Notation for Domineering {
    fn format_move(&self, Square(square): Square) -> String {
        format!("{}{}", char::from(b'a' + square % SIZE), square / SIZE + 1)
    }
}

impl Appearance for Domineering {
    fn look(&self) -> Look {
        let grid = Grid::new(Surface::Squares, SIZE.into(), SIZE.into(), |x, y| {
            let square = y as u8 * SIZE + x as u8;
            let covers = |player: &Player| self.covered[player.index()] >> square & 1 == 1;
            Cell {
                piece: Player::BOTH.into_iter().find(covers),
                action: Some(self.format_move(Square(square))),
                ..Cell::default()
            }
        });
        Look { grid: Some(grid.labelled('a'.., 1..)), ..Look::default() }
    }
}

fn main() -> std::process::ExitCode {
    gamebench_app::run([Game::new("domineering", Domineering::default())])
}

#[test]
fn keeps_the_contract_with_notation_and_look() {
    gamebench_core::testkit::check_game(&Domineering::default());
}

fn with_heuristics() -> Game {
    Game::with_variants("domineering", |_options| {
        let own_places = |board: &Domineering| board.places(Player::First).count() as Value;
        Ok(gamebench_core::Variant::builder(Domineering::default())
            .heuristic("places", "the difference in places left", gamebench_core::BoardValue)
            .heuristic("own", "First's places alone", own_places)
            .build())
    })
}

use gamebench_core::rules::{BitPlanes, Layout, Planes, Symmetry};

impl Planes for Domineering {
    /// Who covered a square makes no difference, so the players need no planes of their own.
    fn layout(&self) -> Layout {
        let turned = Symmetry::TRANSPOSE.then(Symmetry::SWAP_PLAYERS);
        Layout::new(SIZE.into(), SIZE.into(), 0).with_shared(1).symmetric(&[Symmetry::FLIP_X, turned])
    }

    fn planes(&self, planes: &mut BitPlanes) {
        planes.shared(0).set_bits(self.covered[0] | self.covered[1]);
    }
}

fn with_planes() -> Game {
    Game::with_variants("domineering", |_options| {
        Ok(gamebench_core::Variant::builder(Domineering::default()).planes().build())
    })
}

#[test]
fn the_planes_show_the_game() {
    gamebench_core::testkit::check_planes(&Domineering::default());
}

#[test]
fn a_learned_network_beats_the_heuristic() -> Result<(), Box<dyn std::error::Error>> {
    use gamebench_learn::{Budget, Learner};

    let learner = Learner::new(with_planes().variant(&Default::default())?, Budget::Games(5_000));
    let summary = learner.verify(&learner.run(|_| ())?, 100, gamebench_core::Limits::nodes(100))?;
    let score = summary.games[0].pairings[0].total.share();
    assert!(score > Some(0.55), "{summary}");
    Ok(())
}

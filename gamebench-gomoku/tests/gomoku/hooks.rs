//! What the search hooks claim, against every legal move.

use gamebench_core::engines::{GameGuide, search_moves};
use gamebench_core::guides::{Forcing, MctsGuide, Omitted, Order, SearchGuide};
use gamebench_core::host::Point;
use gamebench_core::testkit::TestKit;
use gamebench_core::{Board, Player, Rng, Tactics};
use gamebench_gomoku::{Gomoku, Patterns, RuleSet, lines};

use crate::{random_game, sized};

/// Whether `player` wins within `plies` against every defence, by the rules alone.
pub fn wins_within(board: &mut Gomoku, player: Player, plies: u16) -> bool {
    if board.is_end_position() || plies == 0 {
        return board.winner() == Some(player);
    }
    let is_attacking = board.next_player() == player;
    let mut moves = board.valid_moves().into_iter();
    let wins = |mv| wins_after(board, mv, player, plies);
    if is_attacking { moves.any(wins) } else { moves.all(wins) }
}

pub fn wins_after(board: &mut Gomoku, mv: Point, player: Player, plies: u16) -> bool {
    board.do_move(mv);
    let wins = wins_within(board, player, plies - 1);
    board.undo_move(mv);
    wins
}

/// Checks an unfinished position, and returns whether any move was said to lose.
fn check_claims(board: &mut Gomoku) -> bool {
    let (player, enemy) = (board.next_player(), board.next_player().opponent());
    let takes_exactly = |who, plies: u16| {
        wins_within(&mut board.clone(), who, plies) && !wins_within(&mut board.clone(), who, plies - 1)
    };
    match board.tactics() {
        Tactics::WinsIn(plies) => assert!(takes_exactly(player, plies), "{board:?}"),
        Tactics::LosesIn(plies) => assert!(takes_exactly(enemy, plies), "{board:?}"),
        _ => assert!(board.pending_five().is_some() || !takes_exactly(player, 1), "{board:?}"),
    }
    let (mut listed, mut forcing, mut threats) = (Vec::new(), Vec::new(), Vec::new());
    let omitted = search_moves(&GameGuide, board, Order::BestFirst, &mut listed);
    GameGuide.forcing_moves(board, Forcing::Captures, &mut forcing);
    GameGuide.forcing_moves(board, Forcing::Threats, &mut threats);
    let valid = board.valid_moves();
    assert_eq!(valid.len(), board.rules().points().filter(|&point| board.is_valid_move(point)).count());
    assert!(!listed.is_empty(), "{board:?}");
    for moves in [&listed, &forcing, &threats] {
        assert_eq!(
            valid.iter().filter(|mv| moves.contains(mv)).count(),
            moves.len(),
            "{moves:?} in {board:?}"
        );
    }
    for &mv in valid.iter().filter(|mv| !listed.contains(mv)) {
        match omitted {
            Omitted::Nothing => panic!("{mv:?} is missing in {board:?}"),
            Omitted::LoseWithin(plies) => assert!(wins_after(board, mv, enemy, plies), "{mv:?} in {board:?}"),
            Omitted::Unlikely => {}
        }
    }
    matches!(omitted, Omitted::LoseWithin(_))
}

#[test]
fn claims_hold_in_random_games() {
    let mut claims = 0;
    for seed in 0..180 {
        random_game(sized(RuleSet::ALL[seed as usize % 6], 6 + (seed / 6 % 2) as u8), seed, |board| {
            claims += usize::from(!board.is_end_position() && check_claims(board));
        });
    }
    assert!(claims > 300, "{claims}");
}

/// Scattered stones give far more tangles of fours, pairs and forbidden points than games do.
#[test]
fn claims_hold_in_crowded_positions() {
    let mut claims = 0;
    for seed in 0..20_000 {
        let mut rng = Rng::with_seed(seed);
        let sets =
            [RuleSet::Captures, RuleSet::FortyTwo, RuleSet::Captures, RuleSet::FortyTwo, RuleSet::Pente];
        let set = if seed % 50 == 0 { RuleSet::Renju } else { sets[seed as usize % 5] };
        let mut board = Gomoku::new(sized(set, rng.u8(6..=8))).unwrap();
        let shares = [rng.u8(10..35), rng.u8(25..45)];
        let mut stone = || match rng.u8(..100) {
            roll if roll < shares[0] => Some(Player::First),
            roll => (roll < shares[0] + shares[1]).then_some(Player::Second),
        };
        let stones: Vec<_> = board.rules().points().map(|point| (point, stone())).collect();
        board.set_stones(&stones, Player::BOTH[usize::from(seed % 100 == 0)]).unwrap();
        if set.has_captures() {
            board.set_pairs([rng.u8(..5), rng.u8(..5)]).unwrap();
        }
        claims += usize::from(!board.is_end_position() && check_claims(&mut board));
    }
    assert!(claims > 3000, "{claims}");
}

#[test]
fn every_rule_set_passes_the_test_kit() {
    for (set, size) in RuleSet::ALL.into_iter().zip([9, 7, 9, 20, 6, 9]) {
        let board = Gomoku::new(sized(set, size)).unwrap();
        let kit = TestKit::for_game(board).positions(400).heuristic("patterns", Patterns::new(set));
        kit.heuristic("lines", lines).assert();
    }
}

#[test]
fn a_playout_moves_legally_and_takes_a_win() {
    let (mut rng, mut wins) = (Rng::with_seed(1), 0);
    for (seed, set) in (0..60).zip(RuleSet::ALL.into_iter().cycle()) {
        random_game(sized(set, 7), seed, |board| {
            if !board.is_end_position() {
                let (mv, mut after) = (GameGuide.playout_move(&*board, &mut rng).unwrap(), board.clone());
                after.try_play(mv).unwrap();
                if board.tactics() == Tactics::WinsIn(1) {
                    assert_eq!(after.winner(), Some(board.next_player()), "{board:?}");
                    wins += 1;
                }
            }
        });
    }
    assert!(wins > 50, "{wins}");
}

#[test]
fn the_planes_pass_the_test_kit() {
    for (set, size) in [(RuleSet::FortyTwo, 7), (RuleSet::Renju, 9)] {
        gamebench_core::testkit::check_planes(&Gomoku::new(sized(set, size)).unwrap());
    }
}

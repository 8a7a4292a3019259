//! Short forced wins are found first, with their true length, and announced ones are won.

use gamebench_core::engines::AlphaBetaConfig;
use gamebench_core::guides::SearchSettings;
use gamebench_core::{AlphaBeta, Board, Engine, Limits, Notation, Player, Position};
use gamebench_gomoku::{Gomoku, Patterns, RuleSet};

use crate::{after, random_game, sized};

fn engine(set: RuleSet) -> AlphaBeta<Gomoku, Patterns> {
    AlphaBeta::with_heuristic(Patterns::new(set))
}

/// Compares the engine with a full-width search of five plies in the positions of random games. Returns
/// how many there were, and how many of them had such a win.
fn compare(set: RuleSet, size: u8, games: u64) -> (u32, u32) {
    let plain = AlphaBetaConfig { selective: false, table_mb: 8, ..AlphaBetaConfig::default() };
    let (mut full_width, mut engine) =
        (AlphaBeta::with_heuristic(|_: &Gomoku| 0).configured(plain).unwrap(), engine(set));
    let (mut positions, mut wins) = (0, 0);
    for seed in 0..games {
        random_game(sized(set, size), seed, |board| {
            let Ok(truth) = full_width.search(board, Limits::depth(5)) else { return };
            positions += 1;
            if truth.win_in() > Some(0) {
                wins += 1;
                for limits in [Limits::depth(5), Limits::nodes(20_000)] {
                    engine.new_game(0);
                    assert_eq!(
                        engine.search(board, limits).unwrap().win_in(),
                        truth.win_in(),
                        "{limits:?} {board:?}"
                    );
                }
            }
        });
    }
    (positions, wins)
}

#[test]
fn it_agrees_with_a_full_width_search() {
    for set in RuleSet::ALL {
        assert!(compare(set, 7, 3).1 > 10, "{set}");
    }
}

#[test]
#[ignore = "takes minutes"]
fn it_agrees_with_a_full_width_search_on_thousands_of_positions() {
    for set in RuleSet::ALL {
        let (positions, wins) = compare(set, 8, 60);
        println!("{set}: {wins} wins in {positions} positions");
        assert!(positions > 2_000 && wins > 200);
    }
}

#[test]
fn a_win_in_five_comes_before_a_defence_and_before_a_longer_win() {
    for line in include_str!("../data/short-wins.tsv").lines().skip(1) {
        let [moves, _, winner] = line.split('\t').collect::<Vec<_>>()[..] else { panic!("{line}") };
        let board = after(RuleSet::Captures, moves);
        for limits in [Limits::depth(5), Limits::nodes(40_000)] {
            let analysis = engine(RuleSet::Captures).search(&board, limits).unwrap();
            assert_eq!(
                (&*board.format_move(analysis.best_move().unwrap()), analysis.win_in()),
                (winner, Some(5))
            );
        }
    }
}

#[test]
fn a_first_ply_comes_before_anything_dearer() {
    let board = after(RuleSet::Captures, include_str!("../data/no-depth.txt"));
    let mut played = board.clone();
    played.do_move(
        engine(RuleSet::Captures).search(&board, Limits::nodes(2_000)).unwrap().best_move().unwrap(),
    );
    assert!(engine(RuleSet::Captures).search(&played, Limits::nodes(200_000)).unwrap().win_in() < Some(1));
    for (seed, set) in (0..).zip(RuleSet::ALL) {
        random_game(set.into(), seed, |board| {
            let Ok(analysis) = engine(set).search(board, Limits::nodes(100)) else { return };
            assert!(analysis.statistics.depth > 0, "{board:?}");
        });
    }
}

#[test]
fn an_announced_win_is_won_in_time() {
    let mut announced = 0;
    for seed in 0..18_u8 {
        let set = RuleSet::ALL[usize::from(seed) % 6];
        let mut position = Position::parse(
            Gomoku::new(sized(set, 13)).unwrap(),
            ["G7 H8", "G7 H9", "G7 G9"][usize::from(seed) / 6],
        )
        .unwrap();
        let (mut engines, mut deadlines) = (Player::BOTH.map(|_| engine(set)), [usize::MAX; 2]);
        while !position.board().is_end_position() {
            let side = position.board().next_player().index();
            let analysis = engines[side].think(&position, Limits::nodes([2_000, 300][side]).into()).unwrap();
            let plies = analysis.win_in().and_then(|plies| usize::try_from(plies).ok());
            let end = plies.map_or(usize::MAX, |plies| position.moves().len() + plies);
            assert!(end <= deadlines[side], "{set}: {:?}", position.move_names());
            deadlines[side] = end;
            position.try_play(analysis.best_move().unwrap()).unwrap();
        }
        for player in Player::BOTH.into_iter().filter(|player| deadlines[player.index()] < usize::MAX) {
            assert!(
                position.board().winner() == Some(player)
                    && position.moves().len() <= deadlines[player.index()]
            );
            announced += 1;
        }
    }
    assert!(announced > 10);
}

#[test]
fn no_setting_fakes_a_proof() {
    let board = after(sized(RuleSet::Freestyle, 15), "h8 i9");
    let usual = SearchSettings::default();
    assert!(
        engine(RuleSet::Freestyle).with_settings(SearchSettings { razor_margin: -10_000, ..usual }).is_err()
    );
    for margin in [1, 10_000] {
        let settings = SearchSettings {
            razor_margin: margin,
            futility_margin: margin,
            move_limit: 1,
            policy_limit: 0,
            ..usual
        };
        let mut engine = engine(RuleSet::Freestyle).with_settings(settings).unwrap();
        assert_eq!(engine.search(&board, Limits::nodes(20_000)).unwrap().win_in(), None);
    }
}

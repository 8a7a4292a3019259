//! Levels, varied play, and searches in slices.

use std::collections::HashSet;

use gamebench_connect4::Connect4;
use gamebench_core::engines::{Level, Opponent, SlicedSearch};
use gamebench_core::host::Spec;
use gamebench_core::{AlphaBeta, Board, Engine, Game, Limits, Mcts, Player, Position, Variant};

fn variant(game: &Game, options: &str) -> Variant {
    game.variant(&format!("game:{options}").parse::<Spec>().unwrap().options).unwrap()
}

#[test]
fn seeds_vary_the_opening_and_each_repeats_itself() {
    let variants = [
        variant(&gamebench_connect4::game(), "width=7"),
        variant(&gamebench_gomoku::game(), "rules=freestyle"),
        variant(&gamebench_go::game(), "size=9"),
    ];
    for variant in variants {
        let opening = |spec: &str, seed| {
            let mut engine = variant.engine(&spec.parse().unwrap(), &[]).unwrap();
            let mut position = Position::new(variant.start().clone());
            engine.new_game(seed);
            for _ in 0..6 {
                let analysis = engine.think(&position, Limits::nodes(500).into()).unwrap();
                assert_eq!(
                    (analysis.lines.len(), Some(analysis.lines[0].moves[0])),
                    (1, analysis.best_move())
                );
                position.try_play(analysis.best_move().unwrap()).unwrap();
            }
            position.board().move_names()
        };
        let openings: HashSet<_> = (0..12).map(|seed| opening("opponent:level=hard", seed)).collect();
        assert!(openings.len() >= 3, "{}: {openings:?}", variant.spec());
        assert_eq!(opening("opponent:level=easy", 5), opening("opponent:level=easy", 5));
        assert_eq!(opening("opponent:variety=0", 5), opening(variant.default_engine(), 5));
    }
}

#[test]
fn no_level_passes_up_a_win_or_ignores_a_threat_that_it_sees() {
    for (moves, right) in [("4 5 4 5 4 5", "4"), ("4 5 4 5 4", "4")] {
        let position = Position::parse(Connect4::new(), moves).unwrap();
        for seed in 0..20 {
            let mut opponent = Opponent::new(AlphaBeta::new(), Level { carelessness: 1.0, ..Level::EASY });
            opponent.new_game(seed);
            let mut after = position.clone();
            let analysis = opponent.think(&position, Limits::default().into()).unwrap();
            after.try_play(analysis.best_move().unwrap()).unwrap();
            assert_eq!(after.move_names().last().unwrap(), right);
        }
    }
}

#[test]
fn slices_add_up_to_their_limits() {
    let position = Position::new(Connect4::new());
    let in_slices = |mut engine: Box<dyn Engine<Connect4>>, limits| {
        let mut search = SlicedSearch::new(limits);
        (1..1000).find_map(|slices| {
            let analysis = search.advance(&mut engine, &position, Limits::nodes(300).into()).unwrap();
            search.is_over().then_some((slices, analysis))
        })
    };
    let (slices, analysis) = in_slices(Box::new(AlphaBeta::new()), Limits::nodes(3000)).unwrap();
    assert!((9..=10).contains(&slices) && (3000..3100).contains(&analysis.statistics.nodes), "{analysis:?}");
    let (slices, analysis) = in_slices(Box::new(AlphaBeta::new()), Limits::depth(9)).unwrap();
    assert!(slices > 1 && analysis.statistics.depth == 9, "{analysis:?}");

    // A depth of 2 allows 2,000 playouts, and a line counts those of every slice.
    let (slices, analysis) = in_slices(Box::new(Mcts::new()), Limits::depth(2)).unwrap();
    assert!(slices == 7 && (2000..2020).contains(&analysis.statistics.nodes), "{analysis:?}");
    assert!(analysis.lines[0].playouts > 300, "{analysis:?}");
}

/// The points of the first engine in 40 games.
fn points(variant: &Variant, specs: [&str; 2]) -> f64 {
    let mut engines = specs.map(|spec| variant.engine(&spec.parse().unwrap(), &[]).unwrap());
    let play = |seed: u64| {
        let (mut position, own) = (Position::new(variant.start().clone()), Player::BOTH[seed as usize % 2]);
        engines.iter_mut().for_each(|engine| engine.new_game(seed));
        while !position.board().is_end_position() {
            let place = usize::from(position.board().next_player() != own);
            let limits = if specs[place] == GREEDY { Limits::depth(1) } else { Limits::default() };
            let analysis = engines[place].think(&position, limits.into()).unwrap();
            position.try_play(analysis.best_move().unwrap()).unwrap();
        }
        position.board().winner().map_or(0.5, |winner| f64::from(winner == own))
    };
    (0..40).map(play).sum()
}

const GREEDY: &str = "alphabeta:selective=false";

#[test]
fn each_level_beats_the_one_below_and_the_lowest_often_loses_to_greedy_play() {
    for game in [gamebench_connect4::game(), gamebench_classics::othello::game()] {
        let variant = game.variant(&Default::default()).unwrap();
        let levels = Level::ALL.map(|level| format!("opponent:level={}", level.name));
        assert!(points(&variant, [GREEDY, &levels[0]]) >= 8.0, "{}", game.name());
        for pair in levels[..4].windows(2) {
            let points = points(&variant, [&pair[1], &pair[0]]);
            assert!(points > 20.0, "{}: {points} for {}", game.name(), pair[1]);
        }
    }
}

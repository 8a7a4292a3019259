use std::collections::HashSet;
use std::sync::Arc;
use std::sync::atomic::{AtomicUsize, Ordering::Relaxed};

use gamebench_arena::stats::{Sprt, Verdict};
use gamebench_arena::{Entrant, Experiment, Format, Reason, Rules, Runner, Setup, Shard, Summary};
use gamebench_core::{Limits, Outcome, Player, Position, Random};

use crate::{connect4, in_order, play, variant};

const ENGINES: [&str; 4] = ["alphabeta", "mcts", "solver", "random"];

#[test]
fn the_games_do_not_depend_on_the_jobs() {
    let experiment = connect4(8, &ENGINES).game("small", variant("connect4:width=5,height=5")).seed(3);
    let (_, alone) = play(Runner::new(), &experiment);
    assert_eq!(alone.len(), 2 * 6 * 8 * 2);
    assert_eq!(alone, play(Runner::new().jobs(5), &experiment).1);
    assert_ne!(alone, play(Runner::new(), &experiment.seed(4)).1);

    let gomoku = Experiment::new(3).game("gomoku", variant("gomoku:size=11")).limits(Limits::nodes(200));
    let gomoku = gomoku.entrant(Entrant::heuristic("patterns")).entrant(Entrant::heuristic("lines"));
    assert_eq!(play(Runner::new(), &gomoku).1, play(Runner::new().jobs(3), &gomoku).1);
}

#[test]
fn every_pairing_plays_each_opening_from_both_sides() {
    let (run, games) = play(Runner::new(), &connect4(10, &ENGINES[..3]));
    for same_pair in games.chunks(6) {
        let openings: HashSet<_> = same_pair.iter().map(|game| &game.moves[..game.opening]).collect();
        let seatings: HashSet<_> = same_pair.iter().map(|game| (&game.first, &game.second)).collect();
        assert_eq!((openings.len(), seatings.len()), (1, 6));
    }
    for game in &games {
        let position = Position::parse(variant("connect4").start().clone(), &game.moves.join(",")).unwrap();
        assert_eq!(
            position.board().outcome().or(Some(game.result).filter(|_| game.reason == Reason::Resignation)),
            Some(game.result)
        );
    }
    let pairing = run.summary.pairing("connect4", "alphabeta", "mcts").unwrap();
    let wins = |first: &str, second: &str, winner| {
        let is_won = |game: &&gamebench_arena::GameRecord| {
            game.first == first && game.second == second && game.result == Outcome::Win(winner)
        };
        games.iter().filter(is_won).count() as u64
    };
    assert_eq!(pairing.by_seat[0].wins, wins("alphabeta", "mcts", Player::First));
    assert_eq!(pairing.by_seat[1].losses, wins("mcts", "alphabeta", Player::First));
    assert_eq!((pairing.total.games(), pairing.pairs.score()), (20, pairing.total.share()));
}

#[test]
fn a_gauntlet_plays_only_the_first_engine() {
    let summary = connect4(1, &["random"; 4]).format(Format::Gauntlet).run().unwrap();
    let names =
        summary.games[0].pairings.iter().map(|pairing| format!("{} - {}", pairing.engine, pairing.opponent));
    assert_eq!(Vec::from_iter(names), ["random - random #2", "random - random #3", "random - random #4"]);
}

#[test]
fn shards_make_up_the_single_run_and_a_repeat_counts_once() {
    let (experiment, folder) = (connect4(11, &["alphabeta", "mcts"]), tempfile::tempdir().unwrap());
    let (whole, games) = play(Runner::new(), &experiment);
    let logs = [1, 2, 3, 2].map(|number| folder.path().join(number.to_string()));
    let parts =
        (1..=3).zip(&logs).map(|(number, log)| Runner::new().shard(Shard::new(number, 3).unwrap()).log(log));
    assert_eq!(in_order(parts.flat_map(|runner| play(runner, &experiment).1)), games);
    let merged = Summary::read(&logs).unwrap();
    assert_eq!(merged.games[0].pairings, whole.summary.games[0].pairings);
    assert_eq!(merged.repeated_games, 8);
    assert!(["0/3", "4/3", "1", "1/0"].iter().all(|text| text.parse::<Shard>().is_err()));
}

#[test]
fn an_sprt_stops_at_the_same_pair_for_any_jobs_and_shards() {
    let experiment = connect4(60, &["alphabeta", "random"]).sprt(Sprt::new(0.0, 50.0));
    let (alone, games) = play(Runner::new(), &experiment);
    let pairing = &alone.summary.games[0].pairings[0];
    assert_eq!(pairing.sprt[0].verdict, Some(Verdict::H1));
    assert!(games.len() < 60 && games.len() as u64 == pairing.total.games());
    assert_eq!(pairing, &Runner::new().jobs(4).run(&experiment).unwrap().summary.games[0].pairings[0]);

    let folder = tempfile::tempdir().unwrap();
    let logs = [1, 2].map(|number| {
        let log = folder.path().join(number.to_string());
        Runner::new().shard(Shard::new(number, 2).unwrap()).log(&log).run(&experiment).unwrap();
        log
    });
    assert_eq!(pairing, &Summary::read(logs).unwrap().games[0].pairings[0]);
}

#[test]
fn an_undecided_sprt_ends_at_its_cap() {
    let summary = connect4(5, &["alphabeta", "alphabeta"]).sprt(Sprt::new(0.0, 5.0)).run().unwrap();
    let run = &summary.games[0].pairings[0].sprt[0];
    assert_eq!((run.verdict, run.counts.0, run.trace().count()), (None, [0, 0, 5, 0, 0], 6));
}

#[test]
fn an_engine_is_made_once_for_a_job_and_not_for_a_game() {
    let made = Arc::new(AtomicUsize::new(0));
    let counter = made.clone();
    let setup = Setup::new("counted", move || {
        counter.fetch_add(1, Relaxed);
        Ok(Box::new(Random::new(0)))
    });
    connect4(20, &["random"]).entrant(Entrant::new("counted", move |_| Ok(setup.clone()))).run().unwrap();
    assert_eq!(made.load(Relaxed), 2, "one to check the setup, and one to play");
}

#[test]
fn a_long_game_is_drawn() {
    let experiment =
        connect4(2, &["alphabeta", "alphabeta"]).rules(Rules { max_plies: 6, ..Rules::default() });
    let (run, games) = play(Runner::new(), &experiment);
    assert!(games.iter().all(|game| (game.result, game.reason, game.moves.len()) == (Outcome::Draw, Reason::MoveLimit, 6)));
    assert_eq!(run.summary.games[0].move_limit_draws, 4);
}

#[test]
fn wrong_settings_are_refused_before_any_game() {
    let folder = tempfile::tempdir().unwrap();
    let log = folder.path().join("log");
    let pair = || connect4(1, &["random", "random"]);
    for (experiment, message) in [
        (connect4(1, &["random"]), "from 2 to 256 engines"),
        (pair().game("again", variant("connect4:width=7")), "the game again is given twice"),
        (connect4(u32::MAX, &["random", "random"]), "at most 10000000 pairs"),
        (pair().sprt(Sprt::new(5.0, 0.0)), "elo0 must be below elo1"),
        (
            pair().game("gomoku", variant("gomoku")).entrant(Entrant::heuristic("columns")),
            "columns cannot play gomoku: unknown heuristic `columns`",
        ),
    ] {
        let error = Runner::new().log(&log).run(&experiment).unwrap_err().to_string();
        assert!(error.contains(message), "{error}");
        assert!(!log.exists());
    }
}

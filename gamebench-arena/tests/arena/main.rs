//! The arena through its public interface.

mod evaluation;
mod faults;
mod files;
mod fuzz;
mod logs;
mod matches;
mod openings;
mod reports;
mod statistics;
mod suites;
mod tuning;

use gamebench_arena::{Entrant, Experiment, GameRecord, Run, Runner};
use gamebench_core::host::Spec;
use gamebench_core::{Game, Limits, Variant};

/// The variant that a GAME argument names.
fn variant(text: &str) -> Variant {
    let spec: Spec = text.parse().unwrap();
    let games = [gamebench_connect4::game(), gamebench_gomoku::game()];
    Game::find(&games, &spec.name).unwrap().variant(&spec.options).unwrap()
}

/// A quick match of Connect Four between built-in `engines`.
fn connect4(pairs: u32, engines: &[&str]) -> Experiment {
    let experiment = Experiment::new(pairs).game("connect4", variant("connect4")).limits(Limits::nodes(100));
    engines.iter().map(|spec| Entrant::built_in(spec)).fold(experiment, Experiment::entrant)
}

/// Runs `experiment`, and returns its games too: in a fixed order, and without their times.
fn play(runner: Runner<'static>, experiment: &Experiment) -> (Run, Vec<GameRecord>) {
    let (sender, receiver) = std::sync::mpsc::channel();
    let run = runner.on_game(move |progress| sender.send(progress.record.clone()).unwrap()).run(experiment);
    (run.unwrap(), in_order(receiver))
}

fn in_order(games: impl IntoIterator<Item = GameRecord>) -> Vec<GameRecord> {
    let mut games: Vec<GameRecord> = games.into_iter().collect();
    games
        .iter_mut()
        .flat_map(|game| &mut game.cost)
        .for_each(|cost| (cost.seconds, cost.cpu_seconds) = (0.0, None));
    games.sort_by_key(|game| (game.game.clone(), game.pair, game.first.clone(), game.second.clone()));
    games
}

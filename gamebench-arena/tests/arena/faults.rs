use std::sync::Arc;
use std::sync::atomic::{AtomicBool, AtomicIsize, Ordering::Relaxed};
use std::thread::sleep;
use std::time::Duration;

use gamebench_arena::{ArenaError, Entrant, Experiment, GameRecord, Reason, Rules, Runner, Setup};
use gamebench_core::engines::{Clock, StopHandle};
use gamebench_core::host::AnyMove;
use gamebench_core::{
    Analysis, AnyBoard, Board, Choice, ContractError, Engine, EngineError, Limits, Notation, Outcome, Player,
    Position, Request,
};

use crate::{play, variant};

type Answer = Result<Analysis<AnyMove>, EngineError>;
type Script = dyn Fn(&AnyBoard, &Request<'_, AnyMove>) -> Answer + Send + Sync;

/// An engine that a closure plays, and that counts how many of its kind are alive.
struct Scripted(Arc<Script>, Arc<AtomicIsize>);

impl Engine<AnyBoard> for Scripted {
    fn new_game(&mut self, _seed: u64) {}

    fn think(&mut self, position: &Position<AnyBoard>, request: Request<'_, AnyMove>) -> Answer {
        (self.0)(position.board(), &request)
    }
}

impl Drop for Scripted {
    fn drop(&mut self) {
        self.1.fetch_sub(1, Relaxed);
    }
}

pub fn scripted(
    name: &str,
    script: impl Fn(&AnyBoard, &Request<'_, AnyMove>) -> Answer + Send + Sync + 'static,
) -> (Entrant, Arc<AtomicIsize>) {
    let (script, alive): (Arc<Script>, _) = (Arc::new(script), Arc::new(AtomicIsize::new(0)));
    let counter = alive.clone();
    let setup = Setup::new("scripted", move || {
        counter.fetch_add(1, Relaxed);
        Ok(Box::new(Scripted(script.clone(), counter.clone())))
    });
    (Entrant::new(name, move |_| Ok(setup.clone())), alive)
}

fn first_move(board: &AnyBoard) -> Answer {
    Ok(Analysis::bare(Choice::Play(board.valid_moves()[0])))
}

fn wait_for_stop(request: &Request<'_, AnyMove>) {
    while !request.stop.as_ref().unwrap().is_stopped() {
        sleep(Duration::from_millis(1));
    }
}

/// One pair of `faulty`, with its own limits, against an engine that has all the time that it needs.
fn against_sound(faulty: Entrant) -> (Experiment, Arc<AtomicIsize>) {
    let (sound, alive) = scripted("sound", |board, _| first_move(board));
    let sound = sound.limits(Limits::time(Duration::from_secs(100)));
    (Experiment::new(1).game("connect4", variant("connect4")).entrant(faulty).entrant(sound), alive)
}

fn assert_forfeits(games: &[GameRecord], reason: Reason, detail: &str) {
    assert_eq!(games.len(), 2);
    for game in games {
        let winner = if game.first == "sound" { Player::First } else { Player::Second };
        assert_eq!((game.result, game.reason), (Outcome::Win(winner), reason));
        assert!(game.detail.as_ref().unwrap().contains(detail), "{game:?}");
    }
}

#[test]
fn each_failure_loses_with_its_own_reason() {
    for (error, reason) in [
        (EngineError::Crashed("why".into()), Reason::Crash),
        (EngineError::Unresponsive("why".into()), Reason::Hang),
        (EngineError::IllegalMove("why".into()), Reason::IllegalMove),
        (EngineError::Protocol("why".into()), Reason::Protocol),
    ] {
        let (faulty, alive) = scripted("faulty", move |_, _| Err(error.clone()));
        let (run, games) = play(Runner::new(), &against_sound(faulty.limits(Limits::nodes(1))).0);
        assert_forfeits(&games, reason, "why");
        assert!(run.summary.to_string().contains(&format!("faulty forfeited 2 games by {reason}: why")));
        assert_eq!(alive.load(Relaxed), 0);
    }
}

#[test]
fn a_panic_loses() {
    let (faulty, _) = scripted("faulty", |_, _| panic!("index {} is wrong", 7));
    assert_forfeits(
        &play(Runner::new(), &against_sound(faulty.limits(Limits::nodes(1))).0).1,
        Reason::Panic,
        "index 7 is wrong",
    );
}

#[test]
fn the_referee_checks_each_move() {
    let elsewhere = variant("connect4:width=9").start().parse_move("9").unwrap();
    let (faulty, _) = scripted("faulty", move |_, _| Ok(Analysis::bare(Choice::Play(elsewhere))));
    assert_forfeits(
        &play(Runner::new(), &against_sound(faulty.limits(Limits::nodes(1))).0).1,
        Reason::IllegalMove,
        "9: ",
    );
}

#[test]
fn too_much_time_for_a_move_loses() {
    let (faulty, _) = scripted("faulty", |board, request| {
        wait_for_stop(request);
        first_move(board)
    });
    let (experiment, _) = against_sound(faulty.limits(Limits::time(Duration::from_millis(10))));
    let experiment = experiment.rules(Rules { margin: 0.02, ..Rules::default() });
    assert_forfeits(&play(Runner::new(), &experiment).1, Reason::Overrun, "of 0.030 s");
}

#[test]
fn a_clock_gains_its_increment_and_runs_out() {
    let clock = |remaining, increment| Limits {
        clocks: Some([Clock { remaining, increment }; 2]),
        ..Limits::default()
    };
    let (faulty, _) = scripted("faulty", |board, _| {
        sleep(Duration::from_millis(30));
        first_move(board)
    });
    let (experiment, _) =
        against_sound(faulty.limits(clock(Duration::from_millis(20), Duration::from_millis(1))));
    let experiment = experiment.rules(Rules { margin: 0.02, ..Rules::default() });
    assert_forfeits(&play(Runner::new(), &experiment).1, Reason::Overrun, "took");

    let (sender, seen) = std::sync::mpsc::channel();
    let (watcher, _) = scripted("watcher", move |board, request| {
        sender.send(request.limits.clocks.unwrap()[board.next_player().index()].remaining).unwrap();
        first_move(board)
    });
    against_sound(watcher.limits(clock(Duration::from_secs(100), Duration::from_secs(1000))))
        .0
        .run()
        .unwrap();
    let [first, second] = [0, 1].map(|_| seen.recv().unwrap().as_secs_f64());
    assert!(first == 100.0 && (1090.0..1100.0).contains(&second), "{first}, {second}");
}

#[test]
fn an_engine_that_never_returns_loses_under_a_node_limit() {
    let is_over = Arc::new(AtomicBool::new(false));
    let flag = is_over.clone();
    let (faulty, _) = scripted("faulty", move |board, _| {
        while !flag.load(Relaxed) {
            sleep(Duration::from_millis(10));
        }
        first_move(board)
    });
    let (experiment, sound_alive) = against_sound(faulty.limits(Limits::nodes(1)));
    let (_, games) =
        play(Runner::new().jobs(2), &experiment.rules(Rules { timeout: Some(0.05), ..Rules::default() }));
    assert_forfeits(&games, Reason::Hang, "no answer within 0.050 s");
    assert_eq!(sound_alive.load(Relaxed), 0, "the opponents are ended although their threads are stuck");
    is_over.store(true, Relaxed);
}

#[test]
fn a_stop_ends_every_engine_and_records_no_game() {
    let stop = StopHandle::new();
    let flag = stop.clone();
    let (faulty, alive) = scripted("faulty", move |_, request| {
        flag.stop();
        wait_for_stop(request);
        Err(EngineError::Crashed("ended by Ctrl-C".into()))
    });
    let (experiment, sound_alive) = against_sound(faulty.limits(Limits::nodes(1)));
    let (run, games) = play(Runner::new().jobs(2).stop(&stop), &experiment);
    assert!(run.was_stopped && games.is_empty());
    assert_eq!((alive.load(Relaxed), sound_alive.load(Relaxed)), (0, 0));
}

#[test]
fn a_broken_game_is_an_error_and_no_loss() {
    let (faulty, _) = scripted("faulty", |_, _| Err(ContractError::NoMoves.into()));
    assert!(matches!(against_sound(faulty.limits(Limits::nodes(1))).0.run(), Err(ArenaError::BrokenGame(_))));
}

#[test]
fn an_engine_that_refuses_the_rules_ends_the_match() {
    let refusing = scripted("brain", |_, _| Err(EngineError::Unsupported("renju is not supported".into()))).0;
    let error = crate::connect4(3, &["random"]).entrant(refusing).run().unwrap_err();
    assert_eq!(error.to_string(), "brain cannot play connect4: renju is not supported");
}

#[cfg(unix)]
#[test]
fn waiting_costs_no_processor_time() {
    let sleepy = scripted("sleepy", |board, _| {
        sleep(Duration::from_millis(10));
        first_move(board)
    });
    let cost = crate::connect4(1, &["random"]).entrant(sleepy.0).run().unwrap().games[0].engines[1].cost;
    assert!(cost.cpu_seconds.unwrap() < cost.seconds / 2.0, "{cost:?}");
}

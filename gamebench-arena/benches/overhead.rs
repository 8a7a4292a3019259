//! What the arena adds to a bare loop that plays the same games with typed engines.

use std::time::Instant;

use gamebench_arena::{Entrant, Experiment, GameRecord, Runner};
use gamebench_connect4::{Columns, Connect4, Standard, Threats};
use gamebench_core::host::{Options, Spec};
use gamebench_core::{AlphaBeta, AnyBoard, Engine, Limits, Notation, Position, Variant};

const NODES: u64 = 1000;
const ROUNDS: usize = 9;

fn main() {
    let variant = gamebench_connect4::game().variant(&Options::default()).unwrap();
    let mut typed: [Box<dyn Engine<Connect4>>; 2] = [
        Box::new(AlphaBeta::with_heuristic(Threats::default())),
        Box::new(AlphaBeta::with_heuristic(Columns::new(Standard))),
    ];
    compare("connect4", &variant, ["threats", "columns"], 250, &mut |games| {
        bare(&Connect4::new(), &mut typed, games)
    });

    // Its board's type is chosen at run time, so here the bare loop goes through `AnyBoard` too.
    let variant = gamebench_gomoku::game().variant(&Options::default()).unwrap();
    let engine =
        |name| variant.engine(&format!("alphabeta:heuristic={name}").parse::<Spec>().unwrap(), &[]).unwrap();
    let mut erased: [Box<dyn Engine<AnyBoard>>; 2] = ["patterns", "lines"].map(engine);
    compare("gomoku", &variant, ["patterns", "lines"], 20, &mut |games| {
        bare(variant.start(), &mut erased, games)
    });
}

/// Times both ways in turn, and prints the median ratio.
fn compare(
    game: &str,
    variant: &Variant,
    heuristics: [&str; 2],
    pairs: u32,
    bare: &mut dyn FnMut(&[GameRecord]) -> u64,
) {
    let experiment = Experiment::new(pairs)
        .game(game, variant.clone())
        .entrant(Entrant::heuristic(heuristics[0]).named("0"))
        .entrant(Entrant::heuristic(heuristics[1]).named("1"))
        .limits(Limits::nodes(NODES));
    let mut games = Vec::new();
    let run = Runner::new().on_game(|progress| games.push(progress.record.clone())).run(&experiment).unwrap();
    let nodes: u64 = run.summary.games[0].engines.iter().map(|engine| engine.cost.nodes).sum();
    let round = |_| {
        let folder = tempfile::tempdir().unwrap();
        let started = Instant::now();
        Runner::new().log(folder.path().join("log")).run(&experiment).unwrap();
        let in_arena = started.elapsed().as_secs_f64();
        let started = Instant::now();
        assert_eq!(bare(&games), nodes, "the games differ");
        let alone = started.elapsed().as_secs_f64();
        [in_arena / alone, in_arena, alone]
    };
    let mut rounds: Vec<[f64; 3]> = (0..ROUNDS).map(round).collect();
    rounds.sort_by(|a, b| a[0].total_cmp(&b[0]));
    let [ratio, in_arena, alone] = rounds[ROUNDS / 2];
    let overhead = 100.0 * (ratio - 1.0);
    println!(
        "{game}: {} games, arena {in_arena:.3} s, bare loop {alone:.3} s, overhead {overhead:.1}%",
        games.len()
    );
}

/// Plays the games again from their openings, and returns the nodes searched.
fn bare<B: Notation>(start: &B, engines: &mut [Box<dyn Engine<B>>; 2], games: &[GameRecord]) -> u64 {
    let mut nodes = 0;
    for game in games {
        let mut position = Position::parse(start.clone(), &game.moves[..game.opening].join(",")).unwrap();
        engines.iter_mut().for_each(|engine| engine.new_game(0));
        while !position.board().is_end_position() {
            let engine = position.board().next_player().index() ^ usize::from(game.first == "1");
            let analysis = engines[engine].think(&position, Limits::nodes(NODES).into()).unwrap();
            nodes += analysis.statistics.nodes;
            position.play_unchecked(analysis.best_move().unwrap());
        }
    }
    nodes
}

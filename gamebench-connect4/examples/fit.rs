//! Fits Connect Four's numbers to random positions, and prints them: `fit order` as Rust, and `fit threats` as
//! a weights file.

use std::ops::Range;

use gamebench_connect4::{Connect4, MoveOrder, Threats};
use gamebench_core::engines::{SolveRequest, SolverConfig};
use gamebench_core::{Board, Engine, EngineError, Heuristic, Limits, Rng, Solve, Solver, Tactics};

const SOLVED_POSITIONS: usize = 20_000;
const LATE_WIN: i32 = 5;
const PASSES: u32 = 300;

const STEPS: u32 = 60_000;
/// A first guess at each feature's weight, and how far it is varied.
const START: [f64; 15] = [50., 50., 50., 50., -100., 0., 25., -10., 25., 10., 0., 10., 10., 10., 10.];
const SPREAD: [f64; 15] = [20., 16., 16., 30., 40., 10., 16., 8., 12., 6., 5., 5., 5., 5., 5.];
const RATE: f64 = 0.12;
/// A position that takes more nodes than this would only add noise, and one that takes fewer counts for less.
const MAX_NODES: u64 = 60_000;
const FEW_NODES: f64 = 1_000.0;

/// A position from a game in which nobody passes up a win or overlooks a threat.
fn position(rng: &mut Rng, plies: Range<u32>) -> Connect4 {
    loop {
        let (mut board, plies) = (Connect4::new(), rng.u32(plies.clone()));
        let mut is_open = |_| {
            let mut moves = board.valid_moves();
            rng.shuffle(&mut moves);
            let after = moves.into_iter().map(|mv| {
                let mut after = board;
                after.do_move(mv);
                after
            });
            let mut open =
                after.filter(|it| !it.is_end_position() && !matches!(it.tactics(), Tactics::WinsIn(_)));
            open.next().map(|after| board = after).is_some()
        };
        if (0..plies).all(&mut is_open) {
            return board;
        }
    }
}

/// The solver's move order, by SPSA on the nodes that it takes.
fn fit_order() -> Result<MoveOrder, EngineError> {
    let (mut rng, mut weights) = (Rng::with_seed(0), [START; 3]);
    let rounded = |weights: [[f64; 15]; 3]| MoveOrder(weights.map(|row| row.map(|it| it.round() as i16)));
    let mut solver = Solver::with_config(SolverConfig { table_mb: 2, ..SolverConfig::default() })?
        .guided(MoveOrder::FITTED);
    for step in 0..STEPS {
        let board = position(&mut rng, 12..20);
        let change = [(); 3].map(|()| SPREAD.map(|spread| if rng.bool() { spread } else { -spread }));
        let moved = |by: f64| {
            std::array::from_fn(|row| std::array::from_fn(|at| weights[row][at] + by * change[row][at]))
        };
        let mut nodes = [MAX_NODES as f64; 2];
        for (nodes, by) in nodes.iter_mut().zip([1.0, -1.0]) {
            solver = solver.guided(rounded(moved(by)));
            solver.new_game(0);
            let request = SolveRequest { limits: Limits::nodes(MAX_NODES), ..SolveRequest::default() };
            *nodes = solver.solve_with(&board, request).map_or(*nodes, |it| it.statistics.nodes as f64);
        }
        let gain = (nodes[1] - nodes[0]) / (nodes[0] + nodes[1] + FEW_NODES);
        weights = moved(RATE * gain * f64::from(STEPS - step) / f64::from(STEPS));
    }
    Ok(rounded(weights))
}

/// The heuristic `threats`, by logistic regression on exact results.
fn fit_threats() -> Result<Threats, EngineError> {
    let (mut rng, mut solver, mut threats) = (Rng::with_seed(0), Solver::new(), Threats::default());
    let (count, mut samples) = (Heuristic::<Connect4>::weights(&threats).len(), Vec::new());
    while samples.len() < SOLVED_POSITIONS {
        let board = position(&mut rng, 12..32);
        let score = solver.solve(&board)?.score * board.next_player().sign();
        // A search sees a quick win for itself.
        if score.abs() > LATE_WIN {
            continue;
        }
        let term = |index| {
            Heuristic::<Connect4>::set_weights(
                &mut threats,
                &Vec::from_iter((0..count).map(|other| f64::from(other == index))),
            );
            f64::from(threats.value(&board))
        };
        samples.push((Vec::from_iter((0..count).map(term)), f64::from(1 + score.signum()) / 2.0));
    }
    let mut weights = vec![0.0; count];
    for _ in 0..PASSES {
        // Each step is a safe one of Newton's method, for one weight alone.
        for index in 0..count {
            let (mut slope, mut curvature) = (0.0, 0.0);
            for (terms, result) in &samples {
                let odds: f64 = terms.iter().zip(&weights).map(|(term, weight)| term * weight).sum();
                slope += (1.0 / (1.0 + (-odds).exp()) - result) * terms[index];
                curvature += terms[index] * terms[index] / 4.0;
            }
            weights[index] -= slope / curvature;
        }
    }
    Heuristic::<Connect4>::set_weights(
        &mut threats,
        &Vec::from_iter(weights.iter().map(|weight| 100.0 * weight)),
    );
    Ok(threats)
}

fn main() -> Result<(), Box<dyn std::error::Error>> {
    match std::env::args().nth(1).as_deref() {
        Some("order") => println!("{:?}", fit_order()?),
        Some("threats") => {
            println!("version = 1\nheuristic = \"threats\"\n[weights]");
            for weight in Heuristic::<Connect4>::weights(&fit_threats()?) {
                println!("{} = {}", weight.name, weight.value);
            }
        }
        _ => return Err("usage: fit order|threats".into()),
    }
    Ok(())
}

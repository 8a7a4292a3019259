use std::time::Instant;

use super::block::{Block, NO_BLOCK};
use super::*;
use crate::Choice;
use crate::Limits;
use crate::guides::{Guide, Natural, Omitted, Order, Prior, SearchGuide, SolverGuide};
use crate::host::built_in::mcts_settings;
use crate::rules::{Key, MoveList, Outcome, Player};

/// A game whose tree is drawn from a seed: it has extra turns, draws, and wins by either side.
#[derive(Clone, Debug, PartialEq)]
struct Maze {
    line: Vec<u64>,
    length: usize,
    width: u64,
    quirk: Quirk,
}

#[derive(Clone, Copy, Debug, PartialEq)]
enum Quirk {
    None,
    /// `search_moves` lists one move and calls the others unlikely.
    Narrow,
    Uncertain,
    Endless,
    /// There are no moves after three plies.
    Stuck,
    /// Whoever plays move 5 first is likely to win, and a prior favours move 3.
    Biased,
    /// `First` loses every game.
    Hopeless,
    /// As `Biased`, with move 7 called natural.
    Misleading,
}

impl Maze {
    fn new(seed: u64, length: usize, width: u64, quirk: Quirk) -> Self {
        Self { line: vec![Rng::with_seed(seed).u64(..) << 8], length, width, quirk }
    }

    fn long(quirk: Quirk) -> Self {
        Self::new(1, 30, 12, quirk)
    }

    fn bits(&self, shift: u32) -> u64 {
        self.line[self.line.len() - 1] >> shift & 0xff
    }

    /// Plain minimax: whether `player` can force a win within `plies`.
    fn wins_within(&mut self, player: Player, plies: i32) -> bool {
        if self.is_end_position() || plies == 0 {
            return Outcome::of(self) == Some(Outcome::Win(player));
        }
        let (is_mover, moves) = (self.next_player() == player, self.valid_moves());
        let mut results = moves.into_iter().map(|mv| {
            self.do_move(mv);
            let wins = self.wins_within(player, plies - 1);
            self.undo_move(mv);
            wins
        });
        if is_mover { results.any(|wins| wins) } else { results.all(|wins| wins) }
    }
}

impl Board for Maze {
    type Move = u8;
    const MOVE_INDICES: usize = 16;

    fn next_player(&self) -> Player {
        let turn = if self.length > 9 { self.line.len() as u64 - 1 } else { self.bits(8) };
        Player::BOTH[turn as usize % 2]
    }
    fn valid_moves(&self) -> MoveList<u8> {
        let count = if self.length > 9 { self.width } else { 1 + self.bits(16) % self.width };
        (0..if self.quirk == Quirk::Stuck && self.line.len() > 3 { 0 } else { count as u8 }).collect()
    }
    fn do_move(&mut self, mv: u8) {
        assert!(self.is_valid_move(mv));
        let mixed = Rng::with_seed(self.line[self.line.len() - 1] ^ u64::from(mv) << 40).u64(..);
        self.line.push(mixed << 8 | u64::from(mv));
    }
    fn undo_move(&mut self, mv: u8) {
        assert_eq!(self.line.pop().map(|state| state as u8), Some(mv));
    }
    fn winner(&self) -> Option<Player> {
        let first_five = self.line[1..].iter().position(|&state| state as u8 == 5);
        match (self.quirk, first_five) {
            _ if !self.is_end_position() => None,
            (Quirk::Hopeless, _) => Some(Player::Second),
            (Quirk::Biased | Quirk::Misleading, Some(ply)) => Some(Player::BOTH[ply % 2]),
            _ => Player::BOTH.get(self.bits(24) as usize % 3).copied(),
        }
    }
    fn is_end_position(&self) -> bool {
        let ends_early = self.length <= 9 && self.line.len() > 1 && self.bits(32) < 30;
        self.quirk != Quirk::Endless && (self.line.len() > self.length || ends_early)
    }
    fn is_result_certain(&self) -> bool {
        self.quirk != Quirk::Uncertain
    }
    fn key(&self) -> Option<Key> {
        Some(self.line[self.line.len() - 1].into())
    }
    fn move_index(&self, mv: u8) -> usize {
        mv.into()
    }
    fn guide() -> impl Guide<Self> {
        Quirks
    }
}

#[derive(Clone)]
struct Quirks;

impl SolverGuide<Maze> for Quirks {}

impl SearchGuide<Maze> for Quirks {
    fn search_moves(&self, maze: &Maze, _: Order, moves: &mut Vec<u8>) -> Option<Omitted> {
        let is_narrow = maze.quirk == Quirk::Narrow;
        moves.extend(maze.valid_moves().into_iter().take(if is_narrow { 1 } else { usize::MAX }));
        Some(if is_narrow { Omitted::Unlikely } else { Omitted::Nothing })
    }
}

impl MctsGuide<Maze> for Quirks {
    fn natural_moves(&self, maze: &Maze, _has_time: &dyn Fn() -> bool) -> Natural<u8> {
        Natural::Prefer(
            matches!(maze.quirk, Quirk::Hopeless | Quirk::Misleading).then_some(7).into_iter().collect(),
        )
    }
    fn priors(&self, maze: &Maze, moves: &[u8], priors: &mut Vec<Prior>) {
        if maze.quirk == Quirk::Biased {
            priors.extend(moves.iter().map(|&mv| Prior { wins: if mv == 3 { 4 } else { 1 }, losses: 1 }));
        }
    }
}

/// Noise, which panics unless it hears of every move. With `policy`, it rates that move highest.
#[derive(Clone, Default)]
struct Follower {
    moves: Vec<u8>,
    policy: Option<u8>,
    /// What the first move 5 is worth.
    five: Value,
    delay: Duration,
}

impl Follower {
    fn noise(maze: &Maze) -> Value {
        maze.bits(40) as Value - 128
    }
}

impl Heuristic<Maze> for Follower {
    fn value(&mut self, maze: &Maze) -> Value {
        assert!(!maze.is_end_position());
        assert!(maze.line[1..].iter().map(|&state| state as u8).eq(self.moves.iter().copied()));
        std::thread::sleep(self.delay);
        let five = self.moves.iter().position(|&mv| mv == 5);
        Self::noise(maze) + five.map_or(0, |ply| Player::BOTH[ply % 2].sign() * self.five)
    }
    fn scale(&self) -> Option<Value> {
        Some(300)
    }
    fn reset(&mut self, maze: &Maze) {
        self.moves = maze.line[1..].iter().map(|&state| state as u8).collect();
    }
    fn before_move(&mut self, _: &Maze, mv: u8) {
        self.moves.push(mv);
    }
    fn after_undo(&mut self, _: &Maze, mv: u8) {
        assert_eq!(self.moves.pop(), Some(mv));
    }
    fn rates_moves(&self) -> bool {
        self.policy.is_some()
    }
    fn rate_moves(&mut self, _: &Maze, moves: &[u8], ratings: &mut Vec<i16>) {
        ratings.extend(moves.iter().map(|&mv| if Some(mv) == self.policy { 512 } else { 0 }));
    }
}

/// Each way to search with a heuristic.
const WITH_HEURISTIC: [&str; 8] = [
    "cutoff=3",
    "cutoff=0,minimax=0.4,expand-after=0",
    "cutoff=off,minimax=0.4,rave=50",
    "cutoff=2,bias=5,threads=2",
    "cutoff=0,puct=1,expand-after=1",
    "cutoff=1,puct=1,minimax=0.2,table-mb=1",
    "decision=safest",
    "decision=best,table-mb=1",
];

fn engine_with(heuristic: Follower, options: &str) -> Mcts<Maze> {
    let engine =
        Mcts::with_settings(mcts_settings(MctsSettings::default(), &options.parse().unwrap()).unwrap());
    match options {
        _ if options.contains("safest") => engine.best_first(heuristic, Decision::Safest),
        _ if options.contains("best") => engine.best_first(heuristic, Decision::Best),
        _ if options.contains("cutoff") => engine.with_heuristic(heuristic),
        _ => engine,
    }
}

fn engine(options: &str) -> Mcts<Maze> {
    engine_with(Follower::default(), options)
}

fn root_playouts(engine: &Mcts<Maze>) -> i32 {
    let tree = &engine.workers[0].tree;
    tree.block(tree.root).total
}

#[test]
fn proofs_agree_with_minimax() {
    let mut results = [0; 3];
    let plain = ["", "rave=50", "threads=3", "expand-after=0", "table-mb=1"];
    for (seed, options) in (0..624).zip(plain.into_iter().chain(WITH_HEURISTIC).cycle()) {
        let quirk = [Quirk::None, Quirk::Narrow][seed as usize % 2];
        let (length, width) = [(6, 4), (3, 12)][seed as usize / 2 % 2];
        let mut board = Maze::new(seed, length, width, quirk);
        let mut engine = engine(options);
        let analysis = engine.search(&board, Limits::nodes(200_000)).unwrap();
        assert!(engine.workers.iter().any(|worker| worker.is_solved), "seed {seed}");
        let (mover, plies) = (board.next_player(), analysis.win_in().unwrap_or(0));
        results[(plies.signum() + 1) as usize] += 1;
        if plies < 0 {
            assert!(board.wins_within(mover.opponent(), -plies), "seed {seed}");
            continue;
        }
        assert_eq!(board.wins_within(mover, 99), plies > 0, "seed {seed}");
        board.do_move(analysis.best_move().unwrap());
        assert!(!board.wins_within(mover.opponent(), 99), "seed {seed}");
        assert!(plies == 0 || board.wins_within(mover, plies - 1), "seed {seed}");
    }
    assert!(results.iter().all(|&count| count > 20), "{results:?}");
}

#[test]
fn a_win_at_once_takes_no_playout() {
    for seed in 0..100 {
        let mut board = Maze::new(seed, 5, 12, Quirk::None);
        let analysis = engine("").search(&board, Limits::time(Duration::ZERO)).unwrap();
        assert!(board.is_valid_move(analysis.best_move().unwrap()));
        assert_eq!(analysis.win_in() == Some(1), board.wins_within(board.next_player(), 1));
    }
}

#[test]
fn an_estimated_result_proves_nothing() {
    for seed in 0..20 {
        let analysis =
            engine("").search(&Maze::new(seed, 3, 4, Quirk::Uncertain), Limits::nodes(500)).unwrap();
        assert_eq!((analysis.win_in(), analysis.statistics.nodes), (None, 500));
    }
}

#[test]
fn a_seed_gives_one_answer_on_every_cpu_and_after_any_game() {
    let position = Position::new(Maze::long(Quirk::None));
    let lines = |engine: &mut Mcts<Maze>, seed| {
        engine.new_game(seed);
        engine.think(&position, Request::new(Limits::nodes(1000)).lines(3)).unwrap().lines
    };
    for options in ["", "rave=on", "cutoff=3,minimax=0.4"] {
        let mut used = engine(options);
        let other = lines(&mut used, 8);
        let expected = lines(&mut used, 7);
        assert_eq!(expected.len(), 3);
        assert_ne!(expected, other);
        for cpu in Cpu::available() {
            assert_eq!(lines(&mut engine(options).on_cpu(cpu), 7), expected);
        }
    }
}

#[test]
fn priors_lead_at_first_and_results_in_the_end() {
    let board = Maze::long(Quirk::Biased);
    let best = |options, nodes| engine(options).search(&board, Limits::nodes(nodes)).unwrap().best_move();
    assert_eq!(best("", 0), Some(3));
    assert_eq!(best("", 1000), Some(5));
    assert_eq!(best("threads=2", 2000), Some(5));
    assert_eq!(best("rave=on,exploration=0", 60), Some(5));
}

#[test]
fn the_tree_is_kept_only_within_one_game() {
    let (mut engine, mut position) = (engine(""), Position::new(Maze::long(Quirk::None)));
    let line = engine.think(&position, Limits::nodes(3000).into()).unwrap().lines.remove(0);
    line.moves[..2].iter().for_each(|&mv| position.try_play(mv).unwrap());
    engine.think(&position.clone(), Limits::nodes(10).into()).unwrap();
    assert!(root_playouts(&engine) > 20);
    position.undo();
    engine.think(&position, Limits::nodes(10).into()).unwrap();
    assert_eq!(root_playouts(&engine), 10);
    engine.search(position.board(), Limits::nodes(10)).unwrap();
    assert_eq!(root_playouts(&engine), 10);
}

#[test]
fn a_full_tree_keeps_growing_where_it_matters() {
    let settings = MctsSettings { expand_after: 0, ..MctsSettings::default() };
    let (mut worker, mut board) =
        (Worker::new(GameGuide, settings, 16 << 10, None).unwrap(), Maze::new(1, 14, 12, Quirk::Biased));
    // After the best move every reply loses alike, so the second tree is flat.
    for depth in [3, 2] {
        worker.begin(&mut board, MAX_PLY, &[]).unwrap();
        (0..10_000).for_each(|_| worker.simulate(crate::cpu::Portable.simd(), &mut board).unwrap());
        worker.finish_playouts().unwrap();
        let (mut nodes, mut blocks) = (vec![worker.tree.root], Vec::new());
        while let Some(node) = nodes.pop() {
            blocks.extend(worker.tree.chain(node));
            nodes.extend(
                worker.tree.edges(node).map(|edge| worker.tree.child(edge)).filter(|&id| id != NO_BLOCK),
            );
        }
        blocks.sort_unstable();
        assert!(blocks.is_sorted_by(|a, b| a < b), "a block is in two places");
        assert!((blocks[blocks.len() - 1] as usize) < (16 << 10) / size_of::<Block<u8>>());
        let trees = iter::once(&worker.tree);
        let analysis = report::analysis(
            trees,
            (&settings, None),
            &Natural::Prefer(Vec::new()),
            (1, MAX_PLY),
            Statistics::default(),
        )
        .unwrap();
        assert!(analysis.statistics.depth >= depth && blocks.len() > 40, "{analysis:?}");
        let mv = analysis.best_move().unwrap();
        board.do_move(mv);
        worker.tree.advance(mv);
    }
}

#[test]
fn counts_are_halved_before_they_overflow() {
    let (mut engine, position) = (engine("rave=on"), Position::new(Maze::long(Quirk::None)));
    engine.think(&position, Limits::nodes(10).into()).unwrap();
    let tree = &mut engine.workers[0].tree;
    tree.block_mut(tree.root).total = tree::MAX_TOTAL - 1;
    engine.think(&position, Limits::nodes(1).into()).unwrap();
    assert_eq!(root_playouts(&engine), tree::MAX_TOTAL / 2);
}

#[test]
fn every_limit_ends_a_game_that_never_does() {
    let board = Maze::long(Quirk::Endless);
    assert_eq!(engine("").search(&board, Limits::nodes(20)).unwrap().value(), Some(0));
    let shallow = engine("").search(&Maze::long(Quirk::None), Limits::depth(2)).unwrap().statistics;
    assert_eq!((shallow.depth, shallow.nodes), (2, 2000));

    // The best of several tries, since a busy machine can hold up any one.
    let is_prompt = |search: &dyn Fn() -> Duration| (0..50).any(|_| search() < Duration::from_millis(10));
    assert!(is_prompt(&|| {
        let (time, started) = (Duration::from_millis(5), Instant::now());
        engine("threads=2").search(&board, Limits::time(time)).unwrap();
        started.elapsed() - time
    }));
    assert!(is_prompt(&|| {
        let (stop, mut stopped) = (StopHandle::new(), None);
        let mut progress = |analysis: &Analysis<u8>| {
            assert!(analysis.best_move().is_some());
            stopped.get_or_insert_with(Instant::now);
            stop.stop();
        };
        let request = Request::new(Limits::default()).stop(&stop).progress(&mut progress);
        engine("threads=2").think(&Position::new(board.clone()), request).unwrap();
        stopped.unwrap().elapsed()
    }));
}

#[test]
fn it_resigns_only_when_asked_to_and_sure() {
    let choice = |options, nodes| {
        engine(options).search(&Maze::long(Quirk::Hopeless), Limits::nodes(nodes)).unwrap().choice
    };
    assert_eq!(choice("resign-below=0.1", 500), Choice::Resign);
    assert_ne!(choice("resign-below=0.1", 20), Choice::Resign);
    assert_ne!(choice("", 500), Choice::Resign);
}

#[test]
fn faults_are_named() {
    for options in ["", "threads=2"].into_iter().chain(WITH_HEURISTIC) {
        let result = engine(options).search(&Maze::long(Quirk::Stuck), Limits::default());
        assert_eq!(result, Err(ContractError::NoMoves.into()));
    }
    assert_eq!(
        engine("").search(&Maze::new(0, 0, 2, Quirk::None), Limits::nodes(1)),
        Err(EngineError::GameOver)
    );
    let mut idle = Mcts::with_settings(MctsSettings { threads: 0, ..MctsSettings::default() });
    assert!(matches!(
        idle.search(&Maze::long(Quirk::None), Limits::nodes(1)),
        Err(EngineError::Unsupported(_))
    ));
    for options in ["exploration=nan", "table-mb=0", "rave=lots", "minimax=2", "cutoff=on", "puct=-1"] {
        assert!(mcts_settings(MctsSettings::default(), &options.parse().unwrap()).is_err());
    }
}

#[test]
fn a_natural_move_is_played_unless_another_is_clearly_better() {
    let best = |quirk| engine("").search(&Maze::long(quirk), Limits::nodes(3000)).unwrap().best_move();
    assert_eq!((best(Quirk::Hopeless), best(Quirk::Misleading)), (Some(7), Some(5)));
}

#[test]
fn every_search_follows_its_heuristic_from_either_side() {
    // In this maze move 5 does not win more playouts: only the heuristic likes it.
    for options in WITH_HEURISTIC {
        let mut engine = engine_with(Follower { five: 2000, ..Follower::default() }, options);
        let mut position = Position::new(Maze::long(Quirk::None));
        for _ in 0..2 {
            let analysis = engine.think(&position, Limits::nodes(600).into()).unwrap();
            assert_eq!(analysis.best_move(), Some(5), "{options}");
            assert!(
                options.contains("cutoff=off") || analysis.expected() > Some(0.8),
                "{options}: {analysis:?}"
            );
            position.try_play(0).unwrap();
        }
    }
}

#[test]
fn the_policy_leads_at_first_and_values_in_the_end() {
    let heuristic = Follower { policy: Some(9), five: 2000, ..Follower::default() };
    let best = |nodes| {
        let mut engine = Mcts::new().with_heuristic(heuristic.clone());
        engine.search(&Maze::long(Quirk::None), Limits::nodes(nodes)).unwrap().best_move()
    };
    assert_eq!([best(0), best(2), best(1000)], [Some(9), Some(9), Some(5)]);
}

#[test]
fn a_best_first_value_is_that_of_the_end_of_its_line() {
    for nodes in [0, 50, 500, 5000] {
        let mut board = Maze::new(nodes, 500, 12, Quirk::None);
        let mut engine = engine("decision=best");
        let analysis = engine.search(&board, Limits::nodes(nodes)).unwrap();
        assert!((nodes..=nodes + 24).contains(&analysis.statistics.nodes), "{analysis:?}");
        let tree = &engine.workers[0].tree;
        let mut node = tree.root;
        while node != NO_BLOCK {
            let best =
                tree.edges(node).max_by_key(|edge| tree.estimates(edge.block).values[edge.lane]).unwrap();
            board.do_move(tree.mv(best));
            node = tree.child(best);
        }
        assert_eq!(analysis.value(), Some(Follower::noise(&board)));
    }
}

#[test]
fn a_slow_heuristic_does_not_hold_up_a_wide_node() {
    let heuristic = Follower { delay: Duration::from_micros(500), ..Follower::default() };
    let mut engine = engine_with(heuristic, "decision=best");
    let board = Maze::new(1, 30, 250, Quirk::None);
    assert!(engine.search(&board, Limits::time(Duration::from_millis(1))).unwrap().best_move().is_some());
    assert!(engine.workers[0].evaluator.as_ref().unwrap().evaluations < 20);
}

#[test]
fn a_full_tree_goes_on_with_a_heuristic() {
    for options in ["decision=safest,table-mb=1", "cutoff=0,minimax=0.5,expand-after=0,table-mb=1"] {
        let mut engine = engine_with(Follower { five: 2000, ..Follower::default() }, options);
        let nodes = if options.contains("cutoff") { 5000 } else { 60_000 };
        let analysis = engine.search(&Maze::new(1, 900, 12, Quirk::None), Limits::nodes(nodes)).unwrap();
        assert!(analysis.statistics.nodes >= nodes && analysis.best_move() == Some(5), "{analysis:?}");
    }
}

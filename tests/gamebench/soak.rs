//! Many quick games over every game, rule set and engine.

use gamebench_core::host::{AnyEngine, Spec};
use gamebench_core::rules::roll;
use gamebench_core::{AnyBoard, Board, Engine, Game, Limits, Position, Rng, Variant};

const GAMES: [&str; 24] = [
    "connect4",
    "connect4:width=4,height=4",
    "connect4:width=6,height=5",
    "connect4:width=9,height=7",
    "gomoku:size=7",
    "gomoku:size=6,opens=white",
    "gomoku:size=7,rules=42",
    "gomoku:size=7,rules=pente",
    "gomoku:size=6,rules=freestyle",
    "gomoku:size=7,rules=standard",
    "gomoku:size=8,rules=renju",
    "go:size=3",
    "go:size=5",
    "go:size=4,rules=chinese",
    "amazons:size=6",
    "breakthrough",
    "chess",
    "draughts",
    "einstein",
    "hex:size=5",
    "kalah",
    "lines-of-action",
    "othello",
    "pig",
];
const ENGINES: [&str; 12] = [
    "alphabeta:table-mb=1",
    "alphabeta:table-mb=1,selective=false",
    "alphabeta:table-mb=0,heuristic=random",
    "alphabeta:table-mb=1,threads=2",
    "mcts:table-mb=1",
    "mcts:table-mb=1,heuristic=default",
    "best-first:table-mb=1",
    "alphabeta:table-mb=1,heuristic=learned",
    "mcts:table-mb=1,heuristic=learned",
    "opponent:level=beginner",
    "solver:table-mb=1",
    "random",
];
/// The longest claim that plain minimax checks, and what it may spend on one.
const CHECKED_PLIES: i32 = 5;
const CHECKED_NODES: u64 = 300_000;

struct Table {
    variant: Variant,
    engines: Vec<AnyEngine>,
    judge: AnyEngine,
}

fn tables() -> Vec<Table> {
    let mut games = gamebench_classics::games();
    games.extend([gamebench_connect4::game(), gamebench_gomoku::game(), gamebench_go::game()]);
    let table = |text: &str| {
        let spec: Spec = text.parse().unwrap();
        let variant = Game::find(&games, &spec.name).unwrap().variant(&spec.options).unwrap();
        let engine = |text: &str| variant.engine(&text.parse().unwrap(), &[]).unwrap();
        let is_allowed = |text: &&str| match text.split(':').next() {
            Some("solver") => {
                !variant.has_chance()
                    && !["go", "chess", "draughts", "lines-of-action"].contains(&&*spec.name)
            }
            _ => !text.ends_with("learned") || variant.heuristic(Some("learned")).is_ok(),
        };
        let engines = ENGINES.into_iter().filter(is_allowed).map(engine).collect();
        let judge = engine("alphabeta:table-mb=1,selective=false,heuristic=zero");
        Table { variant, engines, judge }
    };
    GAMES.map(table).into()
}

impl Table {
    /// Plays one game between two engines picked by `seed`, and returns how many claims it has checked.
    fn play(&mut self, seed: u64) -> u64 {
        let mut rng = Rng::with_seed(seed);
        let players = [(); 2].map(|()| rng.usize(..self.engines.len()));
        players.iter().for_each(|&player| self.engines[player].new_game(seed));
        let mut position: Position<AnyBoard> = Position::new(self.variant.start().clone());
        let mut checked = 0;
        while !position.board().is_end_position() && position.moves().len() < 200 {
            if let Some(outcome) = roll(position.board(), &mut rng) {
                position.play_unchecked(outcome);
                continue;
            }
            let engine = players[position.board().next_player().index()];
            let context = || {
                format!("seed {seed}, {}, engine {engine}, after {:?}", self.variant.spec(), position.moves())
            };
            let answer = self.engines[engine].think(&position, Limits::nodes(rng.u64(1..60)).into());
            let analysis = answer.unwrap_or_else(|error| panic!("{error}: {}", context()));
            if let Some(plies) = analysis.win_in().filter(|plies| plies.abs() <= CHECKED_PLIES) {
                let limits = Limits { nodes: Some(CHECKED_NODES), ..Limits::depth(plies.unsigned_abs()) };
                let truth = self.judge.think(&position, limits.into()).unwrap();
                if truth.statistics.nodes < CHECKED_NODES {
                    assert_eq!(
                        truth.win_in().map(i32::signum),
                        Some(plies.signum()),
                        "claimed {plies}: {}",
                        context()
                    );
                    checked += 1;
                }
            }
            let mv = analysis.best_move().unwrap();
            assert!(position.board().is_valid_move(mv), "{mv} is illegal: {}", context());
            position.play_unchecked(mv);
        }
        checked
    }
}

fn play_games(tables: &mut [Table], seeds: std::ops::Range<u64>) -> u64 {
    seeds.map(|seed| tables[seed as usize % GAMES.len()].play(seed)).sum()
}

#[test]
fn quick_games_have_no_fault_or_false_claim() {
    assert!(play_games(&mut tables(), 0..360) > 100);
}

#[cfg(target_os = "linux")]
#[test]
#[ignore = "takes minutes, and must run alone"]
fn a_hundred_thousand_games_leak_nothing() {
    let status = |field: &str| -> u64 {
        let status = std::fs::read_to_string("/proc/self/status").unwrap();
        status
            .lines()
            .find_map(|line| line.strip_prefix(field)?.split_whitespace().next()?.parse().ok())
            .unwrap()
    };
    let mut tables = tables();
    let mut checked = play_games(&mut tables, 0..20_000);
    let (kib, threads) = (status("RssAnon:"), status("Threads:"));
    checked += play_games(&mut tables, 20_000..100_000);
    println!("{checked} claims checked; {kib} KiB became {} KiB", status("RssAnon:"));
    // The tables may still be growing towards their 1 MiB.
    assert!(status("RssAnon:") < kib + kib / 4);
    assert!(status("Threads:") <= threads + 1, "only the last search's thread may still be ending");
}

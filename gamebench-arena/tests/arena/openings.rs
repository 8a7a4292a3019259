use std::collections::HashSet;

use gamebench_arena::{Entrant, Experiment, GameRecord, Openings, Rules, Run, Runner};
use gamebench_core::host::StoneBoard;
use gamebench_core::{Appearance, Board, Limits, MoveList, Notation, Player, Position, Value, Variant};

use crate::{play, variant};

/// A game with only the required methods and no look: each side takes numbers, and nobody ever wins.
#[derive(Clone, Default)]
struct Numbers(Vec<u8>);

impl Board for Numbers {
    type Move = u8;

    fn next_player(&self) -> Player {
        Player::BOTH[self.0.len() % 2]
    }
    fn valid_moves(&self) -> MoveList<u8> {
        (0..5).filter(|number| !self.0.contains(number)).collect()
    }
    fn do_move(&mut self, number: u8) {
        self.0.push(number);
    }
    fn undo_move(&mut self, _: u8) {
        self.0.pop();
    }
    fn winner(&self) -> Option<Player> {
        None
    }
    fn is_end_position(&self) -> bool {
        self.0.len() == 5
    }
    fn heuristic_value(&self) -> Value {
        0
    }
}

impl Notation for Numbers {
    fn format_move(&self, number: u8) -> String {
        number.to_string()
    }
}

impl Appearance for Numbers {}

/// The run, and one game for each opening, ended as soon as it begins.
fn openings_of(variant: &Variant, openings: Openings, pairs: u32) -> (Run, Vec<GameRecord>) {
    let experiment =
        Experiment::new(pairs).game_from("game", variant.clone(), openings).limits(Limits::nodes(1));
    let experiment = experiment.entrant(Entrant::built_in("random")).entrant(Entrant::built_in("random"));
    let (run, games) = play(Runner::new(), &experiment.rules(Rules { max_plies: 1, ..Rules::default() }));
    (run, games.into_iter().step_by(2).collect())
}

#[test]
fn random_openings_are_distinct_and_undecided() {
    let variant = variant("connect4");
    let (_, games) = openings_of(&variant, Openings::RandomPlies(10), 150);
    let mut judge = variant.engine(&"alphabeta:selective=false".parse().unwrap(), &[]).unwrap();
    let mut positions = HashSet::new();
    for game in &games {
        let position = Position::parse(variant.start().clone(), &game.moves.join(",")).unwrap();
        assert_eq!(judge.search(position.board(), Limits::depth(3)).unwrap().win_in(), None, "{game:?}");
        positions.insert(position.board().solver_key());
    }
    assert_eq!(positions.len(), 150);
}

#[test]
fn the_default_length_grows_as_positions_run_out() {
    let (run, games) = openings_of(&variant("connect4"), Openings::Random, 1200);
    assert_eq!((games.len(), run.out_of_openings), (1200, vec![]));
    assert!(games[0].opening <= 5 && games[1199].opening > 5);
}

#[test]
fn gomoku_openings_stay_together() {
    let variant = variant("gomoku");
    for game in openings_of(&variant, Openings::Random, 20).1 {
        let board = variant.start();
        let mut points = game.moves.iter().map(|mv| board.point_of(board.parse_move(mv).unwrap()).unwrap());
        assert!(points.all(|point| point.x.abs_diff(9) <= 6 && point.y.abs_diff(9) <= 6), "{game:?}");
    }
}

#[test]
fn play_stops_when_distinct_openings_run_out() {
    // Mirror images are one opening.
    assert_eq!(
        openings_of(&variant("connect4"), Openings::RandomPlies(1), 50).0.out_of_openings,
        [("game".into(), 4)]
    );
    // So are transpositions, even without a key: 10 choices of two numbers, then 3 for the other side.
    let numbers = Variant::builder(Numbers::default()).build();
    let (run, games) = openings_of(&numbers, Openings::RandomPlies(4), 1000);
    assert_eq!((run.out_of_openings, games.len()), (vec![("game".into(), 30)], 30));
    assert_eq!(openings_of(&numbers, Openings::Random, 1000).1.len(), 5 + 20 + 30 + 30);
    let list = Openings::List(["1234", "3214", "4", "4"].map(String::from).into());
    assert_eq!(openings_of(&variant("connect4"), list, 50).0.out_of_openings, [("game".into(), 2)]);
}

#[test]
fn files_are_read_as_people_save_them() {
    let parse = |game: &str, text: &str| Openings::parse(variant(game).start(), text);
    let list = |lists: &[&str]| Ok(Openings::List(lists.iter().map(|&list| list.into()).collect()));
    let saved =
        "\u{feff}Openings for 2026\r\n\r\n# a comment\r\n44\r\n4 4\r\n44\r\n\"1,2\"\r\n3 4 # fine\rstart";
    assert_eq!(parse("connect4", saved), list(&["4,4", "1,2", "3,4", "start"]));
    assert_eq!(
        parse("gomoku:rules=standard", "0,0, 1,-2, -7,7\n2,0,0,1\nH8 h9"),
        list(&["h8,i10,a1", "j8,h7", "h8,h9"])
    );
    for (game, text, message) in [
        ("connect4", "44\n\n48", "line 3: move 2 (8)"),
        ("connect4", "4x\n44", "line 1: move 2 (x)"),
        ("connect4", "1212121", "line 1: the game is already over"),
        ("connect4", "# none", "no line holds an opening"),
        ("gomoku:rules=standard", "0,0, 8,0", "move 2 (8,0): off the board"),
        ("gomoku:rules=standard", "0,0, 0,0", "move 2 (h8)"),
        ("gomoku:rules=standard", "0,0, 1", "come in twos"),
    ] {
        let error = parse(game, text).unwrap_err().to_string();
        assert!(error.contains(message), "{error}");
    }
}

#[test]
fn repeated_lines_take_no_memory() {
    let parsed = Openings::parse(variant("connect4").start(), &"4\n1 2 3\n321\n".repeat(20_000));
    assert_eq!(parsed, Ok(Openings::List(vec!["4".into(), "1,2,3".into()])));
}

#[test]
fn the_first_seat_does_not_decide_freestyle_gomoku() {
    let experiment = Experiment::new(30).game("gomoku", variant("gomoku:rules=freestyle,size=15"));
    let entrants = ["alphabeta:nodes=1500", "alphabeta:nodes=300"].map(Entrant::built_in);
    let game = entrants.into_iter().fold(experiment, Experiment::entrant).run().unwrap().games.remove(0);
    assert!((0.3..0.7).contains(&game.first_seat.share().unwrap()), "{game}");
    assert!(game.pairings[0].estimate.unwrap().elo.lower > Some(0.0), "{game}");
}

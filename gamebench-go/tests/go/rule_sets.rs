//! What the rule sets differ in: repetition, suicide, the end of the game and the count.

use gamebench_core::guides::{MctsGuide, MctsSettings};
use gamebench_core::host::{Point, StoneBoard};
use gamebench_core::{Board, Engine, Limits, Mcts, Outcome, Player, Position, Rng};
use gamebench_go::{Ending, Go, GoGuide, Move, Rules, Settings};

use crate::diagrams::{board, diagram, play};

/// White is ahead, and Black can send two stones and take one back in the corner for ever.
const SEND_TWO: &str = include_str!("records/send-two.txt");

const WALLS: [&str; 5] = ["..xo...", "w.xo...", "..xo...", "..xo...", "..xo..."];

fn under(rules: &str, rows: &[&str], next: Player) -> Position<Go> {
    let settings = Settings { rules: rules.parse().unwrap(), komi: Some(0.0), ..Settings::default() };
    Position::new(board(rows, next, settings))
}

/// Whether `moves` are legal under Japanese, Chinese, AGA, New Zealand and Tromp-Taylor rules.
fn legality(rows: &[&str], moves: &str) -> [bool; 5] {
    Rules::NAMED.map(|rules| under(rules.name(), rows, Player::First).play_list(moves).is_ok())
}

#[test]
fn rules_are_known_by_the_names_that_programs_give_them() {
    for (name, spellings) in [
        ("japanese", "Japanese|JP|Korean|日本|koSIMPLEscoreTERRITORYtaxSEKIsui0|scoreTERRITORYkoSIMPLEsui0"),
        ("chinese", "CHINESE|chinese-ogs|cn|中国|koPOSITIONALscoreAREAtaxNONEsui0whbNfpok1"),
        ("aga", "AGA|BGA|French|AGA (Area)|KOSITUATIONALSCOREAREATAXNONESUI0WHBN-1"),
        ("nz", "NZ|new_zealand|New Zealand|NewZealand|kosituationalscoreareataxnonesui1"),
        ("tromp-taylor", "TrompTaylor|Tromp Taylor|tromp_taylor"),
        ("koPOSITIONALscoreAREAtaxNONEsui1whbN", "GOE|Ing"),
        ("koSITUATIONALscoreAREAtaxNONEsui0button1whbN-1", "aga-button"),
        ("koSIMPLEscoreAREAtaxALLsui0", r#"stone-scoring|{"ko":"SIMPLE","suicide":false,"tax":"ALL"}"#),
    ] {
        for spelling in spellings.split('|').chain([name]) {
            assert_eq!(spelling.parse::<Rules>().unwrap().to_string(), name, "{spelling}");
        }
    }
    for unknown in ["", "-", "renju", "ko", "koSPIGHTscoreAREA", "koSIMPLEsui2", "koSIMPLEé"] {
        assert!(unknown.parse::<Rules>().is_err(), "{unknown}");
    }
    let variant = gamebench_go::game().variant(&"rules=new_zealand".parse().unwrap()).unwrap();
    assert_eq!(variant.spec().to_string(), "go:size=19,komi=7,rules=nz,handicap=0,letters=a-t");
}

#[test]
fn white_gets_what_the_rules_give_for_moving_second_and_for_a_handicap() {
    let white = |handicap| {
        Rules::NAMED.map(|rules| {
            Go::new(Settings { rules, handicap, ..Settings::default() }).unwrap().score_with(&[]).points[1]
        })
    };
    assert_eq!(white(0), [6.5, 7.5, 7.5, 7.0, 7.5]);
    assert_eq!(white(1), [0.5, 0.5, 0.5, 0.0, 0.5]);
    assert_eq!(white(4), [0.5, 4.5, 3.5, 0.0, 0.5]);
}

#[test]
fn situational_superko_allows_the_same_stones_with_the_other_side_to_move() {
    let rows = [".....", "x....", ".x...", "xo...", ".o...", "oo..."];
    assert_eq!(legality(&rows, "A2 A4 A3"), [true, false, true, true, false]);
    assert_eq!(legality(&rows, "A2 A4 A3 pass A2"), [true, false, false, false, false]);
}

#[test]
fn suicide_is_legal_under_new_zealand_and_tromp_taylor_rules() {
    let rows = ["x.o.o", "oo.o.", "....."];
    assert_eq!(legality(&rows, "B3"), [false, false, false, true, true]);
    // A single stone leaves the position as it was, with the other side to move.
    assert_eq!(legality(&rows, "D3"), [false, false, false, true, false]);
    assert_eq!(legality(&rows, "A1 pass D3"), [false; 5]);
    let mut game = under("nz", &rows, Player::First);
    game.play_text("B3").unwrap();
    assert_eq!(game.board().diagram(), diagram(&["..o.o", "oo.o.", "....."]));
    assert_eq!(Player::BOTH.map(|player| game.board().captures(player)), [0, 2]);
    game.undo();
    assert_eq!(game.board().diagram(), diagram(&rows));
}

/// The stones after a move on a board three wide, worked out as Tromp and Taylor word it, and whether it
/// was suicide.
fn coloured(stones: &[Option<Player>], at: usize, player: Player) -> (Vec<Option<Player>>, bool) {
    let are_adjacent = |a: usize, b: usize| (a % 3).abs_diff(b % 3) + (a / 3).abs_diff(b / 3) == 1;
    let mut stones = stones.to_vec();
    stones[at] = Some(player);
    for cleared in [player.opponent(), player] {
        let mut reaches: Vec<_> = stones.iter().map(Option::is_none).collect();
        for a in (0..stones.len()).cycle().take(stones.len().pow(2)) {
            reaches[a] |=
                stones[a] == Some(cleared) && (0..stones.len()).any(|b| are_adjacent(a, b) && reaches[b]);
        }
        for (stone, reaches) in stones.iter_mut().zip(reaches) {
            stone.take_if(|owner| *owner == cleared && !reaches);
        }
    }
    let is_suicide = stones[at].is_none();
    (stones, is_suicide)
}

#[test]
fn random_games_keep_to_the_wording_of_the_rules() {
    let point = |index: usize| Point { x: index as u8 % 3, y: index as u8 / 3 };
    let stones = |board: &Go| (0..6).map(|index| board.stone_at(point(index))).collect::<Vec<_>>();
    let mut rng = Rng::with_seed(1);
    for (rules, is_positional, allows_suicide) in
        [("chinese", true, false), ("aga", false, false), ("nz", false, true), ("tromp-taylor", true, true)]
    {
        for _ in 0..150 {
            let (mut game, mut seen) = (play(&format!("size=3x2,rules={rules}"), ""), Vec::new());
            while !game.board().is_end_position() {
                let (board, player) = (game.board(), game.board().next_player());
                let now = stones(board);
                seen.push((now.clone(), player));
                for at in (0..6).filter(|&at| now[at].is_none()) {
                    let (after, is_suicide) = coloured(&now, at, player);
                    let repeats =
                        seen.iter().any(|(old, next)| *old == after && (is_positional || *next != player));
                    let mv = board.move_at(point(at)).unwrap();
                    assert_eq!(board.is_valid_move(mv), !repeats && (allows_suicide || !is_suicide));
                    if board.is_valid_move(mv) {
                        let mut played = board.clone();
                        played.do_move(mv);
                        assert_eq!(stones(&played), after);
                    }
                }
                game.try_play(rng.choice(board.valid_moves()).unwrap()).unwrap();
            }
        }
    }
}

#[test]
fn white_may_add_a_closing_pass_under_aga_rules() {
    assert_eq!(legality(&WALLS, "B1 pass pass pass"), [false, false, true, false, false]);
    assert_eq!(legality(&WALLS, "pass pass pass"), [false; 5]);
    assert_eq!(legality(&WALLS, "B1 pass pass pass pass"), [false; 5]);
    let mut game = under("aga", &WALLS, Player::Second);
    game.play_list("pass pass").unwrap();
    // Records and GTP give White the turn again before they pass.
    let mut recorded = game.board().clone();
    recorded.set_up(&[], Player::Second).unwrap();
    recorded.do_move(Move::PASS);
    let after_two = game.board().clone();
    game.play_text("pass").unwrap();
    for board in [&after_two, &recorded, game.board()] {
        assert_eq!((board.ending(), board.score().points), (Some(Ending::Passes), [15.0, 20.0]));
    }
}

#[test]
fn tromp_taylor_counts_the_board_as_it_stands() {
    let mut game = under("tromp-taylor", &WALLS, Player::First);
    game.play_list("pass pass").unwrap();
    let score = game.board().score();
    assert_eq!((score.points, score.dead.len(), game.board().is_result_certain()), ([5.0, 21.0], 0, true));
}

#[test]
fn the_engine_captures_dead_stones_under_tromp_taylor_rules() {
    let rows = ["...xo.o", "w..xooo", "...xo.o", "xxxxooo", "x.x.xo."];
    let mut game = under("tromp-taylor", &rows, Player::First);
    let mut engine =
        Mcts::with_settings(MctsSettings { resign_below: 0.0, ..GoGuide.mcts_settings(game.board()) });
    while !game.board().is_end_position() {
        let mv = match game.board().next_player() {
            Player::First => engine.think(&game, Limits::nodes(500).into()).unwrap().best_move().unwrap(),
            Player::Second => Move::PASS,
        };
        game.try_play(mv).unwrap();
    }
    assert_eq!(game.board().winner(), Some(Player::First), "{}", game.board());
}

#[test]
fn custom_rules_count_as_their_clauses_say() {
    let seki = diagram(&[".x.o.ox..", "xxxooox..", "oooxxxx..", ".oox.....", "o.ox....."]);
    for (rules, points) in [
        ("scoreTERRITORYtaxNONE", [17.0, 3.0]),
        ("scoreTERRITORYtaxALL", [14.0, 0.0]),
        ("scoreAREAtaxSEKI", [28.0, 14.0]),
    ] {
        assert_eq!(seki.count(&[], rules.parse().unwrap()).points, points, "{rules}");
    }
    let mut game = under("aga-button", &WALLS, Player::First);
    game.play_list("pass pass pass").unwrap();
    assert_eq!((game.board().ending(), game.board().score().points), (Some(Ending::Passes), [15.5, 20.0]));
}

#[test]
fn a_cycle_that_costs_neither_side_has_no_result() {
    let triple_ko = ["xxxxxxxxxxx", "x.xxxoxxxox", "oxooo.ooo.o", "ooooooooooo"];
    for (rows, cycle) in [(&triple_ko[..], "F2 B3 K2 F3 B2 K3"), (&["..", ".."], "A1 B2 A2 B1 A1 A2 A1")] {
        let mut game = under("japanese", rows, Player::First);
        game.play_list(cycle).unwrap();
        let board = game.board();
        assert_eq!((board.ending(), Outcome::of(board)), (Some(Ending::Repetition), Some(Outcome::Draw)));
        assert_eq!(legality(rows, cycle), [true, false, false, false, false]);
    }
}

#[test]
fn sending_two_and_returning_one_neither_draws_nor_prolongs_the_game() {
    for (komi, winner) in [(6.5, Player::Second), (-90.5, Player::First)] {
        let mut game = play(&format!("size=9,komi={komi}"), &format!("{SEND_TWO} A1 C1 B1 pass"));
        let agreed = game.board().score().points;
        game.play_text("A1").unwrap();
        let board = game.board();
        assert_eq!(board.ending(), Some(Ending::LosingCycle(Player::First)));
        assert_eq!((board.winner(), board.score().points), (Some(winner), agreed));
    }
}

#[test]
fn the_side_that_gains_in_a_cycle_may_close_it() {
    let mut game = under("japanese", &[".....", "o....", "xo...", ".x...", ".x...", "xx..."], Player::Second);
    game.play_list("A3 pass A2 A4").unwrap();
    assert_eq!(game.board().ending(), None);
    game.play_text("A3").unwrap();
    assert_eq!(game.board().ending(), Some(Ending::LosingCycle(Player::Second)));
}

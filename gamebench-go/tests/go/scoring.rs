//! Dead stones, seki and the count.

use gamebench_core::host::Point;
use gamebench_core::{Board, Player, Position, Rng};
use gamebench_go::{Diagram, Go, GoError, Move, Rules, Settings};

use crate::diagrams::{board, diagram, play, points};

const ONE_DEAD_EACH: [&str; 5] = ["..xo...", "w.xo...", "..xo.b.", "..xo...", "..xo..."];

/// The corner groups have an eye each and share a liberty.
const SEKI: [&str; 5] = [".x.o.ox..", "xxxooox..", "oooxxxx..", ".oox.....", "o.ox....."];

fn check_dead(rows: &[&str]) {
    assert_eq!(diagram(rows).dead_stones().unwrap(), points(rows, "bw"), "{rows:#?}");
}

#[test]
fn two_passes_count_the_game_without_capturing_dead_stones() {
    for (rules, expected) in [(Rules::Japanese, [11.0, 16.5]), (Rules::Chinese, [15.0, 20.5])] {
        let start =
            board(&ONE_DEAD_EACH, Player::First, Settings { rules, komi: Some(0.5), ..Settings::default() });
        let game = Position::parse(start, "pass pass").unwrap();
        assert_eq!(game.board().score().points, expected);
        assert_eq!((game.board().winner(), game.board().final_score()), (Some(Player::Second), -11));
    }
}

#[test]
fn eyes_in_seki_count_only_under_chinese_rules() {
    check_dead(&SEKI);
    let japanese = diagram(&SEKI).count(&[], Rules::Japanese);
    assert_eq!((japanese.points, japanese.marked("seki").len()), ([16.0, 2.0], 9));
    assert_eq!(diagram(&SEKI).count(&[], Rules::Chinese).points, [29.0, 15.0]);
}

#[test]
fn shapes_live_and_die_as_the_books_say() {
    // The square four, a bulky five with its vital point taken, and the bent four in the corner die.
    check_dead(&["..wx....", "..wx....", "wwwx....", "xxxx....", "........"]);
    check_dead(&[".x.wx....", "..wwx....", "wwwxx....", "xxxx.....", "........."]);
    check_dead(&["xx.wx....", "xwwwx....", ".wxxx....", "wwx......", "xxx......"]);
    // The straight four lives, and so does a group that shares two liberties with three in a row.
    check_dead(&["....ox...", "ooooox...", "xxxxxx...", ".........", "........."]);
    check_dead(&["xo.xxx.ox", "xooooooox", "xxxxxxxxx", ".........", "........."]);
}

#[test]
fn loose_stones_of_an_unfinished_game_are_not_dead() {
    for moves in ["pass pass", "D4 Q16 pass pass", "A1 T19 K10 D4 pass pass"] {
        assert_eq!(play("", moves).board().score().dead, [], "{moves}");
    }
}

#[test]
fn the_score_depends_on_the_position_alone() {
    let one = play("size=7", "C3 D4 C4 D3 B6 E6 F2 pass pass");
    let mut another = play("size=7", "F2 E6 B6 D3 C4 D4 A1");
    another.undo();
    another.play_list("C3 pass pass").unwrap();
    assert_eq!(one.board().score(), another.board().score());
}

#[test]
fn dead_stones_can_be_corrected_and_play_resumed() {
    let start = board(&ONE_DEAD_EACH, Player::First, Settings { komi: Some(0.5), ..Settings::default() });
    assert_eq!(start.clone().set_dead_stones(&[]), Err(GoError::NotCounting));
    let mut board = Position::parse(start, "pass pass").unwrap().board().clone();
    let empty = Point { x: 0, y: 0 };
    assert_eq!(board.set_dead_stones(&[empty]), Err(GoError::NoStone(empty)));
    board.set_dead_stones(&points(&ONE_DEAD_EACH, "w")).unwrap();
    assert_eq!(board.winner(), Some(Player::First));
    board.resume().unwrap();
    assert!(!Position::parse(board.clone(), "pass").unwrap().board().is_end_position());
    assert_eq!(Position::parse(board, "pass pass").unwrap().board().winner(), Some(Player::Second));
}

#[test]
fn any_rectangle_is_counted() {
    let walls = |Point { x, .. }| Player::BOTH.get(usize::from(x).wrapping_sub(40)).copied();
    let large = Diagram::new(100, 60, walls);
    assert_eq!(large.count(&[], Rules::Japanese).points, [40.0 * 60.0, 58.0 * 60.0]);
    assert_eq!(large.dead_stones(), Err(GoError::TooLarge));
    assert_eq!(diagram(&[".x."]).count(&[], Rules::Japanese).points, [2.0, 0.0]);
    assert_eq!(Diagram::new(0, 0, |_| None).count(&[], Rules::Chinese).points, [0.0, 0.0]);
    // Stones without liberties are no position of Go, but nothing to panic over.
    assert!(diagram(&["xox.", "oxo.", "xoo."]).dead_stones().is_ok());
}

#[test]
fn black_stones_alone_are_a_handicap_only_with_white_to_play() {
    let settings = Settings { rules: Rules::Chinese, komi: Some(0.0), ..Settings::default() };
    let white = Player::BOTH.map(|next| board(&["x..", "...", "..x"], next, settings).score().points[1]);
    assert_eq!(white, [0.0, 2.0]);
}

#[test]
fn a_search_gets_the_score_of_the_full_count_under_tromp_taylor_rules() {
    let mut rng = Rng::with_seed(1);
    for moves in 0..200 {
        let settings = Settings { width: 7, height: 5, rules: Rules::TrompTaylor, ..Settings::default() };
        let mut go = Go::new(settings).unwrap();
        for ply in 0.. {
            if go.is_end_position() {
                break;
            }
            go.do_move(go.random_move(&mut rng).filter(|_| ply < moves / 2).unwrap_or(Move::PASS));
        }
        let (quick, [black, white]) = (go.final_score(), go.score().points);
        assert_eq!(f64::from(quick), 2.0 * (black - white));
    }
}

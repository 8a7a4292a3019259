//! Legal moves, endings, notation and the look.

use gamebench_core::host::{Point, StoneBoard};
use gamebench_core::testkit::TestKit;
use gamebench_core::{Appearance, Board, Mark, Notation, Player, Position, Rng};
use gamebench_go::{Go, Move, Rules, Settings};

use crate::diagrams::{board, play};

/// Black's last stone has taken a ko on B4.
const KO: &str = "B5 C5 A4 D4 B3 C3 E1 B4 C4";

fn refusal(game: &Position<Go>, text: &str) -> String {
    game.board().read_move(text).unwrap_err().to_string()
}

fn marks(board: &Go, name: &str) -> Vec<Mark> {
    let mut cells = board.look().grid.unwrap().rows.into_iter().flatten();
    cells.find(|cell| cell.action.as_deref() == Some(name)).unwrap().marks
}

#[test]
fn the_contract_is_kept() {
    for options in [
        "size=2",
        "size=3,rules=aga",
        "size=3,rules=nz",
        "size=3x2,rules=tromp-taylor",
        "size=3,rules=aga-button",
        "size=3,rules=chinese,komi=0",
        "size=5x4,komi=1",
        "size=9,handicap=3,letters=a-s",
    ] {
        let report = TestKit::for_game(play(options, "").board().clone())
            .key_has_history()
            .positions(600)
            .run()
            .unwrap();
        assert!(report.games > 0, "{options}");
    }
}

#[test]
fn a_ko_is_banned_for_one_move_and_undo_restores_the_ban() {
    let mut game = play("size=5", KO);
    assert!(refusal(&game, "B4").starts_with("ko"));
    game.play_list("A1 E2 B4").unwrap();
    assert_eq!(Player::BOTH.map(|player| game.board().captures(player)), [1, 1]);
    (0..3).for_each(|_| assert!(game.undo().is_some()));
    assert!(refusal(&game, "B4").starts_with("ko"));
    assert_eq!(game.board().to_string(), play("size=5", KO).board().to_string());
}

#[test]
fn a_snapback_is_no_ko() {
    for rules in [Rules::Japanese, Rules::Chinese] {
        let start =
            board(&["..ox.", "ooox.", "xxxx."], Player::First, Settings { rules, ..Settings::default() });
        let game = Position::parse(start, "B3 A3 B3").unwrap();
        assert_eq!(Player::BOTH.map(|player| game.board().captures(player)), [5, 1], "{}", game.board());
    }
}

#[test]
fn refusals_name_their_cause() {
    let game = play("size=9", "A2 J9 B1");
    assert!(refusal(&game, "A1").starts_with("suicide"));
    assert_eq!(refusal(&game, "a2"), "the point is occupied");
    for text in ["I5", "K1", "A0", "A10", "A+1", "5", "", "é1", "A999"] {
        assert_eq!(refusal(&game, text), "expected a point from A1 to J9 (there is no column I), or pass");
    }
}

#[test]
fn resigning_is_legal_but_not_listed() {
    let mut game = play("size=9", "E5");
    assert!(!game.board().valid_moves().contains(&Move::RESIGN));
    game.play_text("Resign").unwrap();
    assert_eq!((game.board().winner(), game.board().is_result_certain()), (Some(Player::First), true));
    assert_eq!(game.board().look().ending.unwrap(), "White resigned");
}

#[test]
fn a_handicap_stands_on_the_star_points_and_white_opens() {
    let game = play("handicap=5,rules=chinese", "");
    for name in ["D4", "Q16", "D16", "Q4", "K10"] {
        assert_eq!(refusal(&game, name), "the point is occupied");
    }
    assert_eq!((game.board().next_player(), game.board().valid_moves().len()), (Player::Second, 357));
    assert_eq!(game.board().score().points, [361.0, 5.5]);
}

#[test]
fn a_free_handicap_is_settled_before_the_first_move() {
    let bonus = |board: &Go| {
        let scoring = board.score_with(&[]);
        assert_eq!(scoring.territory[1], []);
        scoring.points[1]
    };
    let point = |x| Point { x, y: 0 };
    let mut board = play("size=5,rules=chinese,komi=0", "").board().clone();
    for x in [0, 1] {
        board.set_up(&[(point(x), Some(Player::First))], Player::First).unwrap();
    }
    assert_eq!(bonus(&board), 0.0);
    board.set_up(&[], Player::Second).unwrap();
    assert_eq!(bonus(&board), 2.0);

    board.do_move(Move::PASS);
    for (x, next) in [(2, Player::First), (3, Player::First), (4, Player::Second)] {
        board.set_up(&[(point(x), Some(Player::First))], next).unwrap();
        assert_eq!(bonus(&board), 2.0);
    }
}

#[test]
fn superko_remembers_every_position_of_a_long_game() {
    let (mut game, mut rng) = (play("size=3,rules=chinese", ""), Rng::with_seed(1));
    let (mut seen, mut bans) = (vec![game.board().diagram()], 0);
    while seen.len() < 600 {
        let board = game.board();
        // Japanese rules allow the same stones, but for a ko, and tell what they would lead to.
        let mut plain = Go::new(Settings::square(3)).unwrap();
        let points = (0..9).map(|index| Point { x: index % 3, y: index / 3 });
        let stones: Vec<_> = points.map(|point| (point, board.stone_at(point))).collect();
        plain.set_up(&stones, board.next_player()).unwrap();
        let mut open = Vec::new();
        for mv in plain.valid_moves().into_iter().filter(|&mv| mv != Move::PASS) {
            plain.do_move(mv);
            let is_new = !seen.contains(&plain.diagram());
            plain.undo_move(mv);
            assert_eq!(board.is_valid_move(mv), is_new, "{board:?}");
            bans += usize::from(!is_new);
            open.extend(is_new.then_some(mv));
        }
        if let Some(mv) = rng.choice(open) {
            game.try_play(mv).unwrap();
            seen.push(game.board().diagram());
        } else {
            for _ in 0..rng.usize(1..10).min(game.moves().len()) {
                game.undo();
                seen.pop();
            }
        }
    }
    assert!(bans > 100, "{bans}");
}

#[test]
fn options_are_checked_and_stated() {
    let variant = |options: &str| gamebench_go::game().variant(&options.parse().unwrap());
    assert_eq!(
        variant("").unwrap().spec().to_string(),
        "go:size=19,komi=6.5,rules=japanese,handicap=0,letters=a-t"
    );
    for options in
        ["size=1", "size=26", "size=9x", "komi=NaN", "size=8,handicap=5", "size=5,handicap=2", "rules=go"]
    {
        assert!(variant(options).is_err(), "{options}");
    }
    let board = play("letters=a-s", "S19 I1").board().clone();
    assert_eq!([(18, 0), (8, 18)].map(|(x, y)| board.stone_at(Point { x, y })), Player::BOTH.map(Some));
}

#[test]
fn a_set_up_without_liberties_changes_nothing() {
    let mut board = play("size=5", "A2 E5 B1").board().clone();
    let before = board.key();
    assert!(board.set_up(&[(Point { x: 0, y: 4 }, Some(Player::Second))], Player::First).is_err());
    assert!(board.set_up(&[(Point { x: 5, y: 0 }, None)], Player::First).is_err());
    assert_eq!(board.key(), before);
}

#[test]
fn the_look_marks_the_last_move_its_captures_and_bans() {
    let game = play("size=5", KO);
    assert_eq!(marks(game.board(), "C4"), [Mark::LastMove]);
    assert!(matches!(marks(game.board(), "B4")[..], [Mark::Captured(Player::Second), Mark::Forbidden(_)]));
    assert_eq!(game.board().look().counters[0].values, [1, 0]);
    assert_eq!(marks(play("size=9", "").board(), "C3"), [Mark::Star]);
    let counted = play("size=5", "C3 A1 C2 pass C4 pass B3 pass D3 pass pass");
    assert_eq!(marks(counted.board(), "A1"), [Mark::Dead, Mark::Territory(Player::First)]);
}

#[test]
fn the_planes_pass_the_test_kit() {
    for options in ["size=9", "size=9x7,rules=aga-button"] {
        gamebench_core::testkit::check_planes(play(options, "").board());
    }
}

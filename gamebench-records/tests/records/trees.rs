//! A record keeps all that it held, and variations can be added, walked and saved.

use gamebench_core::host::{Options, Point, StoneBoard};
use gamebench_core::{Appearance, Board, Game, MoveList, Notation, Player, Position, Rng, Value};
use gamebench_records::{Event, Record, RecordedGame, score_text};

use crate::{content, imported, open, play, reopened};

const RICH: &str =
    "(;FF[4]GM[1]CA[UTF-8]SZ[9]KM[6.50]HA[2]RU[Korean]PB[Ann]BR[3k]PW[李]DT[2020-01-02]RE[W+26.5]
AP[Editor\\:2:1.0]ZZ[unknown][twice]AB[cc][gg]C[A \\] and a \\\\,
on two lines]
;W[ee]LB[aa:a\\:b]TR[cc]BL[12.5](;B[ef]C[Main];W[]TW[aa:bb])(;B[fe]BM[1](;W[ff])(;AE[ee]PL[B]))(;B[dd]))
(;GM[1]SZ[13]GN[Second];B[aa](;W[bb])(;W[cc]))";

#[test]
fn open_and_save_gives_the_same_content() {
    let game = open("go", RICH);
    assert_eq!(content(&game.save().text), content(RICH));
    assert_eq!(game.to_text(), game.save().text);
    assert_eq!(reopened(&game).save(), game.save());
    assert_eq!(game.players(), [Some("Ann".into()), Some("李".into())]);
    assert_eq!((game.info("DT").unwrap(), game.result().unwrap()), ("2020-01-02".into(), "W+26.5".into()));
    assert_eq!(game.comment(game.tree().root()).unwrap(), "A ] and a \\,\non two lines");
    assert_eq!(game.property(game.tree().root(), "ZZ"), ["unknown", "twice"]);
}

#[test]
fn any_game_of_a_file_can_be_edited_among_the_others() {
    let record = Record::parse(RICH.as_bytes()).unwrap();
    assert!(record.game_count() == 2 && record.select(2).is_err());
    let mut second = record.select(1).unwrap().open(&gamebench_go::game(), &Options::default()).unwrap();
    play(&mut second, "D10");
    assert_eq!(content(&second.save().text), content(&RICH.replace("W[bb]", "W[bb];B[dd]")));
    let damaged = "(;B[aa])\n(;B[bb];W[";
    assert_eq!(open("go", damaged).save().text, format!("{damaged}\n"));
}

#[test]
fn a_move_in_the_root_or_two_in_a_node_have_their_own_positions() {
    let text = "(;SZ[9]B[aa]\n;W[bb]B[cc])\n";
    let mut game = open("go", text);
    assert_eq!((game.tree().depth(game.cursor()), game.save().text), (3, text.into()));
    game.go_to(game.tree().root()).unwrap();
    play(&mut game, "E5");
    assert_eq!(game.save().text, "(;SZ[9]\n(;B[aa];W[bb]B[cc])\n(;B[ee]))\n");
}

#[test]
fn a_list_keeps_its_title_headers_comments_result_and_further_games() {
    let game = open("connect4", "Club night\n[Date \"2020.01.02\"]\n[Clock \"5:00\"]\n\n4 4 5 0-1");
    let headers =
        "[Title \"Club night\"]\n[Date \"2020.01.02\"]\n[Result \"0-1\"]\n[Clock \"5:00\"]\n\n4 4 5\n";
    assert!(game.save().text.ends_with(headers), "{}", game.save().text);
    assert_eq!(reopened(&game).save(), game.save());

    let text = "[Event \"A\"]\n# Before\n4 {Best} 4\n# After\n[Event \"B\"]\n3\n[Event \"C\"]\n99";
    let game = reopened(&open("connect4", text));
    let comments: Vec<_> =
        game.tree().path(game.cursor()).into_iter().filter_map(|node| game.comment(node)).collect();
    assert_eq!(comments, ["Before", "Best", "After"]);
    let saved = game.save().text;
    assert!(saved.contains("EV[B]\n;B[3])") && saved.ends_with("(;C[[Event \"C\"\\]\n99])\n"), "{saved}");
}

#[test]
fn variations_are_added_walked_promoted_and_removed() {
    for (name, [first, second, third, other]) in [
        ("connect4", ["4", "4", "5", "3"]),
        ("gomoku", ["J9", "K9", "L9", "A0"]),
        ("go", ["D4", "pass", "C3", "E5"]),
    ] {
        let mut game = open(name, format!("{first} {second} {third}"));
        let [root, fork, main, end] = game.tree().path(game.cursor())[..] else { panic!() };
        game.go_to(fork).unwrap();
        let variation = play(&mut game, other);
        game.set_comment(variation, "Why not?");
        game.go_to(root).unwrap();
        assert_eq!(play(&mut game, &format!("{first} {second}")), main);
        assert_eq!(game.tree().children(fork), [main, variation]);
        assert_eq!(game.event(variation), Event::Move(Player::Second, other.into()));

        let mut again = imported(&game.to_text());
        assert_eq!(again.history().move_names(), [first, second, third]);
        again.go_to(again.tree().children(fork)[1]).unwrap();
        assert_eq!(again.history().move_names(), [first, other]);
        assert_eq!(again.comment(again.cursor()).unwrap(), "Why not?");

        game.promote(variation);
        assert!(game.tree().is_main_line(variation) && !game.tree().is_main_line(end));
        assert_eq!(reopened(&game).history().move_names(), [first, other]);
        game.remove(main);
        assert_eq!((game.cursor(), game.history().move_names()), (fork, vec![first.to_owned()]));
        assert!(game.go_to(end).is_err() && game.tree().node(end.index()).is_none());
    }
}

/// Take one or two, in a notation that SGF and move lists use for other things.
#[derive(Clone)]
struct Nim(u8, Player);

impl Board for Nim {
    type Move = u8;

    fn next_player(&self) -> Player {
        self.1
    }
    fn valid_moves(&self) -> MoveList<u8> {
        (1..=self.0.min(2)).collect()
    }
    fn do_move(&mut self, taken: u8) {
        *self = Self(self.0 - taken, self.1.opponent());
    }
    fn undo_move(&mut self, taken: u8) {
        *self = Self(self.0 + taken, self.1.opponent());
    }
    fn winner(&self) -> Option<Player> {
        self.is_end_position().then(|| self.1.opponent())
    }
    fn is_end_position(&self) -> bool {
        self.0 == 0
    }
    fn heuristic_value(&self) -> Value {
        0
    }
}

impl Notation for Nim {
    fn format_move(&self, taken: u8) -> String {
        format!("({taken}]\\{{{}", self.0)
    }
}

impl Appearance for Nim {}

#[test]
fn a_users_own_game_has_variations_too() {
    let games = [Game::new("nim", Nim(3, Player::First))];
    let variant = games[0].variant(&Options::default()).unwrap();
    let mut game = RecordedGame::new(variant.clone(), Position::new(variant.start().clone()));
    let open_again = |game: &RecordedGame| {
        let record = Record::parse(game.save().text.as_bytes()).unwrap();
        record.open(record.game_among(&games).unwrap(), &Options::default()).unwrap()
    };
    play(&mut game, "(1]\\{3 (2]\\{2");
    assert_eq!((game.save().extension, open_again(&game).board().winner()), ("txt", Some(Player::Second)));
    game.go_to(game.tree().root()).unwrap();
    play(&mut game, "(2]\\{3");
    let mut again = open_again(&game);
    assert_eq!((game.save().extension, again.result().unwrap()), ("sgf", "0-1".into()));
    again.go_to(again.tree().children(again.tree().root())[1]).unwrap();
    assert_eq!(again.history().move_names(), ["(2]\\{3"]);
}

#[test]
fn a_wrong_variation_is_kept_and_refused_only_when_it_is_walked() {
    let text = "(;SZ[9]\n;B[ee]\n(;W[cc])\n(;W[dd];B[kk]))\n";
    let mut game = open("go", text);
    let (cursor, wrong) = (game.cursor(), game.tree().node(4).unwrap());
    assert_eq!(game.go_to(wrong).unwrap_err().to_string(), "line 4: move 3 (B[kk]): off the 9x9 board");
    assert_eq!((game.cursor(), game.history().move_names().join(" ")), (cursor, "E5 C7".into()));
    assert_eq!(game.save().text, text);
}

#[test]
fn a_result_stays_with_its_line() {
    let mut game = open("go", "(;SZ[9]RE[W+Resign];B[ee];W[cc])");
    let end = game.cursor();
    game.go_to(game.tree().parent(end).unwrap()).unwrap();
    let variation = play(&mut game, "G5");
    assert_eq!(game.save().text, "(;SZ[9]RE[W+Resign]\n;B[ee]\n(;W[cc])\n(;W[ge]))\n");
    game.promote(variation);
    assert_eq!((game.result(), game.resigner(end)), (None, Some(Player::First)));
    let mut again = reopened(&game);
    assert_eq!(again.save().text, "(;SZ[9]\n;B[ee]\n(;W[ge])\n(;W[cc]XR[W+Resign]))\n");
    again.promote(again.tree().node(3).unwrap());
    assert_eq!(again.save().text, "(;SZ[9]RE[W+Resign]\n;B[ee]\n(;W[cc])\n(;W[ge]))\n");
    game.go_to(end).unwrap();
    game.set_result(None);
    assert!(!game.save().text.contains("W+"));
}

#[test]
fn a_corrected_count_reopens_as_corrected_and_play_can_resume() {
    for text in
        ["C3 A1 C2 pass C4 pass B3 pass D3 pass pass", "(;SZ[5]AB[cb:cd][bc][dc]AW[ae];B[];W[];C[The end])"]
    {
        let mut game = open("go:size=5", text);
        let end = game.cursor();
        assert_eq!(game.board().winner(), Some(Player::First));
        assert!(game.set_dead(&[Point { x: 0, y: 0 }]).is_err());
        game.set_dead(&[]).unwrap();
        let count = score_text(&game.board().scoring(None).unwrap());
        for mut game in [reopened(&game), imported(&game.to_text()), game.clone()] {
            assert_eq!((game.board().winner(), game.result()), (Some(Player::Second), Some(count.clone())));
            let resumed = game.resume().unwrap();
            assert_eq!(game.event(resumed), Event::Resume);
            assert!(!reopened(&game).board().is_end_position());
            game.go_to(game.tree().root()).unwrap();
            game.go_to(end).unwrap();
            assert_eq!(game.board().winner(), Some(Player::Second));
        }
    }
}

#[test]
fn any_way_through_a_tree_gives_the_position_of_a_fresh_replay() {
    let mut rng = Rng::with_seed(1);
    for name in ["go:size=3,handicap=0", "go:size=7,handicap=2", "gomoku:size=5", "connect4"] {
        let mut game = open(name, "start");
        let mut nodes = vec![(game.cursor(), game.board().key())];
        for _ in 0..600 {
            let point = Point { x: rng.u8(..3), y: rng.u8(..3) };
            let _ = match rng.u8(..10) {
                0 => game.set_up(&[(point, None)], Player::BOTH[rng.usize(..2)]).ok(),
                1 | 2 => {
                    let (node, key) = nodes[rng.usize(..nodes.len())];
                    game.go_to(node).unwrap();
                    assert_eq!(game.board().key(), key, "{name}");
                    None
                }
                _ => match rng.choice(game.board().valid_moves()) {
                    Some(mv) => Some(game.play(mv).unwrap()),
                    None => game.resume().ok(),
                },
            };
            nodes.push((game.cursor(), game.board().key()));
        }
        for &(node, key) in nodes.iter().step_by(50) {
            game.promote(node);
            game.go_to(game.tree().end_of(node)).unwrap();
            game.set_result(Some("?"));
            let mut again = reopened(&game);
            again.go_to(again.tree().path(again.cursor())[game.tree().depth(node)]).unwrap();
            assert_eq!(again.board().key(), key, "{name}");
        }
    }
}

#[test]
fn wide_and_deep_trees_are_walked_and_saved_whole() {
    let wide = format!("(;SZ[9]\n;B[ee]{})\n", "\n(;W[cc];B[dd])".repeat(20_000));
    let mut game = open("go", &wide);
    for variation in game.tree().children(game.tree().node(1).unwrap()).to_vec() {
        game.go_to(game.tree().end_of(variation)).unwrap();
        assert_eq!(game.position().moves().len(), 3);
    }
    assert_eq!(game.save().text, wide);

    let deep =
        format!("(;SZ[9]{}\n(;C[last]){})\n", "\n(;C[a])\n(;C[b]".repeat(100_000), ")".repeat(100_000));
    let mut game = open("go", &deep);
    game.go_to(game.tree().node(200_001).unwrap()).unwrap();
    assert_eq!(game.save().text, deep.replace("\n(;C[last])", ";C[last]"));
    game.remove(game.tree().root());
    assert_eq!(game.save().text, "(;SZ[9])\n");
}

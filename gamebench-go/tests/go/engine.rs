//! How the search plays with Go's hooks.

use gamebench_core::cpu::Cpu;
use gamebench_core::guides::{MctsGuide, MctsSettings};
use gamebench_core::{Board, Choice, Engine, Limits, Mcts, Notation, Player, Position, Rng};
use gamebench_go::{Ending, Go, GoGuide, Rules, Settings};

use crate::diagrams::{board, play};

fn answer(board: &Go) -> String {
    match Mcts::new().search(board, Limits::nodes(1500)).unwrap().choice {
        Choice::Play(mv) => board.format_move(mv),
        Choice::Resign => "resign".into(),
    }
}

/// Black's answers under both rules, first and after a pass.
fn answers(rows: &[&str], komi: f64) -> Vec<String> {
    let mut answers = Vec::new();
    for rules in [Rules::Japanese, Rules::Chinese] {
        let settings = Settings { rules, komi: Some(komi), ..Settings::default() };
        answers.push(answer(&board(rows, Player::First, settings)));
        answers.push(answer(Position::parse(board(rows, Player::Second, settings), "pass").unwrap().board()));
    }
    answers
}

const SETTLED: [&str; 7] = ["...xo..", ".wxxo..", "xxxxo.o", ".x.xoo.", "..xxo.o", ".x.xo..", "...xo.."];

#[test]
fn it_passes_when_the_game_is_over() {
    assert_eq!(answers(&SETTLED, 0.5), ["pass"; 4]);
    let roomy = board(&["....xo..."; 9], Player::Second, Settings::default());
    assert_eq!(answer(Position::parse(roomy, "pass").unwrap().board()), "pass");
}

#[test]
fn it_closes_an_open_border_however_far_ahead() {
    let mut rows = SETTLED;
    rows[6] = "....o..";
    for answer in answers(&rows, -20.5) {
        assert!(["D1", "C1", "C2", "B1"].contains(&answer.as_str()), "{answer}");
    }
    assert_ne!(answer(play("size=9,komi=-60", "E5 pass").board()), "pass");
}

#[test]
fn it_defends_inside_its_territory_when_it_must() {
    let rows = ["...xo.o", "xxxxoo.", "ooooo.o", "ooooooo", "xxxxxxx", ".x.x.x.", "x.x.x.x"];
    for rules in [Rules::Japanese, Rules::Chinese] {
        let settings = Settings { rules, komi: Some(0.5), ..Settings::default() };
        assert_eq!(answer(&board(&rows, Player::First, settings)), "B7");
    }
}

#[test]
fn it_resigns_when_hopeless_but_not_for_a_handicap() {
    assert_eq!(answers(&SETTLED, 30.5), ["resign"; 4]);
    assert_eq!(answer(play("size=13,komi=200", "").board()), "resign");
    assert_ne!(answer(play("size=9,handicap=6", "").board()), "resign");
}

#[test]
fn whole_games_end_with_every_point_settled() {
    for (seed, options) in (0..).zip(["size=7,komi=9", "size=7,rules=chinese,komi=9", "size=2", "size=3x6"]) {
        let mut game = play(options, "");
        let mut engine = Mcts::with_settings(MctsSettings {
            resign_below: 0.0,
            seed,
            ..GoGuide.mcts_settings(game.board())
        });
        while !game.board().is_end_position() {
            let mv = engine.think(&game, Limits::nodes(300).into()).unwrap().best_move().unwrap();
            game.try_play(mv).unwrap();
            assert!(game.moves().len() < 200, "{}", game.board());
        }
        if game.board().settings().width == 7 {
            assert_eq!(game.board().ending(), Some(Ending::Passes));
            let territory = game.board().score().territory.iter().map(Vec::len).sum::<usize>();
            assert!(territory >= 10, "{}", game.board());
        }
    }
}

#[test]
fn every_instruction_set_gives_the_same_search() {
    let game = play("size=9", "E5 C3 C4");
    let search = |cpu| Mcts::new().on_cpu(cpu).think(&game, Limits::nodes(500).into()).unwrap().lines;
    assert!(Cpu::available().all(|cpu| search(cpu) == search(Cpu::Portable)));
}

#[test]
fn uniform_playouts_have_the_known_length() {
    let (game, mut rng) = (play("size=9", ""), Rng::with_seed(1));
    let moves: usize = (0..2000).map(|_| game.board().uniform_playout(&mut rng).moves).sum();
    assert!((109..=112).contains(&(moves / 2000)), "{moves}");
}

#[test]
fn a_short_search_does_not_show_the_side_to_move_ahead() {
    let (mut game, mut engine) = (Go::new(Settings::default()).unwrap(), Mcts::new());
    let mut sum = 0.0;
    for seed in 0..20 {
        engine.new_game(seed);
        let analysis = engine.search(&game, Limits::nodes(150)).unwrap();
        sum += analysis.expected().unwrap();
        game.do_move(analysis.best_move().unwrap());
    }
    assert!((sum / 20.0 - 0.5).abs() < 0.04, "{sum}");
}

use gamebench_core::cpu::Cpu;
use gamebench_core::host::Point;
use gamebench_core::{Board, Heuristic, Player, Rng};

use super::*;
use crate::heuristics::weighted_terms;
use crate::{Gomoku, Patterns, Rules};

#[test]
fn the_built_in_files_are_whole() {
    for set in RuleSet::ALL {
        let bytes = built_in_file(set);
        assert!(Parameters::from_bytes(bytes).unwrap().to_bytes() == bytes, "{set}");
        assert_eq!(Parameters::from_bytes(&bytes[..bytes.len() - 1]), Err(FormatError));
        assert_eq!(Parameters::from_bytes(&bytes[1..]), Err(FormatError));
    }
}

#[test]
fn a_pattern_is_what_its_point_sees() {
    let mut board = Gomoku::new(Rules { size: 5, ..RuleSet::Freestyle.into() }).unwrap();
    board.set_diagram("X.OX. ..... ..... ..... .....", Player::First).unwrap();
    let [row, column, ..] = Pattern::around(&board, Point { x: 1, y: 0 }, Player::First);
    assert_eq!((row.sides(), column.sides()), (["X".into(), "OX.".into()], [String::new(), "....".into()]));
    assert_eq!(row.swapped().sides(), ["O", "XO."]);
}

/// The value without any state, from the patterns of every empty point.
fn recomputed(parameters: &Parameters, board: &Gomoku) -> f32 {
    let mut pooled = [0.0; FEATURES];
    board.stones.empty().for_each(|point| {
        let patterns = Pattern::around(board, point, board.next);
        for (lane, pool) in pooled.iter_mut().enumerate() {
            let seen = patterns.map(|pattern| if lane < WIDTH { pattern } else { pattern.swapped() });
            let sum: f32 =
                seen.iter().map(|pattern| f32::from(parameters.table[pattern.class()][lane % WIDTH])).sum();
            *pool += sum.max(0.0) * POOL_SCALE / UNIT;
        }
    });
    let head = &parameters.head;
    gamebench_core::dispatch!(Cpu::Portable, vectors simd => {
        head.output(simd, &head.second_layer(simd, &head.first_layer(simd, &pooled, contexts(board))))
    })
}

#[test]
fn the_lazy_state_equals_a_recomputation_on_every_instruction_set() {
    for (set, size) in RuleSet::ALL.into_iter().zip([7, 20, 9, 20, 5, 15]) {
        let (parameters, mut rng) = (Parameters::built_in(set), Rng::with_seed(size.into()));
        let start = Gomoku::new(Rules { size, ..set.into() }).unwrap();
        let on = |cpu| {
            let mut board = start.clone();
            board.cpu = cpu;
            (board, Patterns::new(set))
        };
        let mut players: Vec<_> = Cpu::available().map(on).collect();
        for _ in 0..120 {
            let board = &players[0].0;
            let mv = rng.choice(board.valid_moves()).filter(|_| rng.u8(..4) > 0);
            players.iter_mut().for_each(|(board, _)| match mv {
                Some(mv) => board.play(mv),
                None => board.take_back(),
            });
            if rng.bool() {
                continue;
            }
            let board = players[0].0.clone();
            let network = (recomputed(&parameters, &board) * VALUE_SCALE) as i32;
            let terms = parameters.head.terms.map(|weight| (weight * VALUE_SCALE).round() as i32);
            let (moves, mut expected) = (board.valid_moves(), Vec::new());
            Patterns::new(set).rate_moves(&board, &moves, &mut expected);
            for (other, patterns) in &mut players {
                assert_eq!(*other, board);
                assert_eq!(
                    patterns.value(other),
                    board.next.sign() * (network + weighted_terms(&board, &terms))
                );
                let mut ratings = Vec::new();
                patterns.clone().rate_moves(other, &moves, &mut ratings);
                assert_eq!(ratings, expected);
            }
        }
    }
}

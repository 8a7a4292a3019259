//! Material and piece-square tables, in hundredths of a pawn.

use cozy_chess::{Color, Piece};
use gamebench_core::Value;
use gamebench_core::cpu::Widest;

use super::Chess;
use crate::{Terms, Weighted};

/// The default heuristic: material, and piece-square tables that taper from middlegame to endgame.
pub const SQUARES: Weighted<6> = Weighted([100.0, 310.0, 325.0, 500.0, 925.0, 1.0]);
/// Material alone.
pub const MATERIAL: Weighted<6> = Weighted([100.0, 310.0, 325.0, 500.0, 925.0, 0.0]);

/// What each kind of piece adds to the phase, which falls from 24 at the start to 0.
const PHASE: [Value; 6] = [0, 1, 1, 2, 4, 0];
const FULL_PHASE: Value = 24;

/// What a white piece gains from its square, in the middlegame and in the endgame.
const fn bonus(piece: Piece, file: i16, rank: i16) -> [i16; 2] {
    const fn from_edge(line: i16) -> i16 {
        if line < 4 { line } else { 7 - line }
    }
    // From -3 in a corner to 3 in the middle.
    let centre = from_edge(file) + from_edge(rank) - 3;
    let (is_home, is_seventh) = ((rank == 0) as i16, (rank == 6) as i16);
    match piece {
        Piece::Pawn => {
            let steps = rank - 1;
            let claim = if steps < 2 { steps } else { 2 } * 5 * (from_edge(file) - 1);
            [claim + 2 * steps * steps, 4 * steps * steps]
        }
        Piece::Knight => [9 * centre + 2 * rank, 8 * centre],
        Piece::Bishop => [4 * centre - 10 * is_home, 4 * centre],
        Piece::Rook => [3 * from_edge(file) + 18 * is_seventh, 12 * is_seventh],
        Piece::Queen => [centre, 5 * centre],
        // The king hides on a wing, and comes out for the endgame.
        Piece::King => [if from_edge(file) < 2 { 24 } else { 0 } - 18 * rank, 11 * centre],
    }
}

static TABLES: [[[i16; 2]; 64]; 6] = {
    let (mut tables, mut entry) = ([[[0; 2]; 64]; 6], 0);
    while entry < 6 * 64 {
        let (piece, square) = (entry / 64, entry % 64);
        tables[piece][square] = bonus(Piece::ALL[piece], square as i16 % 8, square as i16 / 8);
        entry += 1;
    }
    tables
};

impl Terms<6> for Chess {
    const NAMES: [&'static str; 6] = ["pawn", "knight", "bishop", "rook", "queen", "squares"];
    const WIDEST: Widest = Widest::Portable;

    fn terms(&self) -> [Value; 6] {
        let (mut terms, mut middlegame, mut endgame, mut phase) = ([0; 6], 0, 0, 0);
        for (color, sign) in [(Color::White, 1), (Color::Black, -1)] {
            for piece in Piece::ALL {
                for square in self.board.colored_pieces(color, piece) {
                    terms[piece as usize] += sign;
                    phase += PHASE[piece as usize];
                    let [early, late] = TABLES[piece as usize][square.relative_to(color) as usize];
                    middlegame += sign * Value::from(early);
                    endgame += sign * Value::from(late);
                }
            }
        }
        // The kings cancel out, which leaves their place for the squares.
        let phase = phase.min(FULL_PHASE);
        terms[Piece::King as usize] = (middlegame * phase + endgame * (FULL_PHASE - phase)) / FULL_PHASE;
        terms
    }
}

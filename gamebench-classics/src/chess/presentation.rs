//! Moves as UCI and SAN write them, FEN, and the look.

use cozy_chess::util::{display_uci_move, parse_san_move};
use cozy_chess::{Color, FenParseError, File, Piece, Rank, Square};
use gamebench_core::host::PieceKind;
use gamebench_core::rules::Draw;
use gamebench_core::rules::PositionError;
use gamebench_core::{Appearance, Board, Cell, Grid, Look, MoveError, Notation, Player, Surface};

use super::{Chess, Ending, Move, QUIET_LIMIT};
use crate::text::{Fen, require};

const RULES: &str = "The usual rules of chess apply. To castle, move the king two squares.
Threefold repetition and fifty moves without a capture or a pawn's move draw at once, with no claim.
So do stalemate and material with which nobody can mate.";

/// In the order of [`Piece`].
const KINDS: [PieceKind; 6] = [
    PieceKind::PAWN,
    PieceKind::KNIGHT,
    PieceKind::BISHOP,
    PieceKind::ROOK,
    PieceKind::QUEEN,
    PieceKind::KING,
];
const FEN: Fen =
    Fen { pieces: &['P', 'N', 'B', 'R', 'Q', 'K', 'p', 'n', 'b', 'r', 'q', 'k'], sides: ['w', 'b'] };

impl Notation for Chess {
    fn format_move(&self, mv: Move) -> String {
        display_uci_move(&self.board, mv).to_string()
    }

    #[inline]
    fn text_index(&self, mv: Move) -> Option<u16> {
        // Castling is the king's move onto its rook, but written otherwise. A promotion's index has no rank.
        let is_king = self.board.piece_on(mv.from) == Some(Piece::King);
        Some(self.move_index(mv) as u16 * 4 + u16::from(is_king) * 2 + self.next_player().index() as u16)
    }

    /// Reads a legal move as UCI, SAN or long algebraic notation writes it.
    fn parse_move(&self, text: &str) -> Result<Move, MoveError> {
        let text = text.trim_end_matches(['+', '#', '!', '?']).trim_end_matches("e.p.");
        let is_castling = text.starts_with(['O', 'o', '0']);
        let text = if is_castling { text.replace(['o', '0'], "O") } else { text.replace(['-', '='], "") };
        let (moves, plain) = (self.valid_moves(), text.replace('x', ""));
        let as_uci = |text: &str| moves.iter().copied().find(|&mv| self.format_move(mv) == text);
        // SAN comes before UCI in capitals, because `B1c3` is a bishop's move.
        let found = as_uci(&plain)
            .or_else(|| parse_san_move(&self.board, &text).ok())
            .or_else(|| as_uci(&text.to_ascii_lowercase().replace('x', "")));
        found.ok_or_else(|| {
            MoveError::Illegal("not one legal move here; moves look like e2e4, e7e8q, Nbd2 or O-O".into())
        })
    }

    fn format_position(&self) -> Option<String> {
        Some(self.board.to_string())
    }

    /// Reads FEN. The fields after the side to move may be left off, as EPD leaves off the last two.
    fn parse_position(&self, text: &str) -> Result<Self, PositionError> {
        let mut fields: Vec<String> = text.split_whitespace().take(7).map(Into::into).collect();
        require(
            (2..=6).contains(&fields.len()),
            "FEN has from two fields, the board and the side to move, to six",
        )?;
        fields.extend(["-", "-", "0", "1"][fields.len() - 2..].iter().map(|&field| field.into()));
        check_pieces(&fields[0])?;
        fields[1].make_ascii_lowercase();
        // Other programs play on past the limit, or count moves from 0.
        if let (Ok(clock), Ok(number)) = (fields[4].parse::<u16>(), fields[5].parse::<u16>()) {
            (fields[4], fields[5]) = (clock.min(QUIET_LIMIT.into()).to_string(), number.max(1).to_string());
        }
        let board = cozy_chess::Board::from_fen(&fields.join(" "), false).map_err(explain)?;
        for color in Color::ALL {
            let rights = board.castle_rights(color);
            if rights.short.or(rights.long).is_some() && board.king(color).file() != File::E {
                return Err(explain(FenParseError::InvalidCastlingRights));
            }
        }
        Ok(Self::new(board))
    }
}

/// Names the faults for which `cozy_chess` gives no cause, or which it lets pass.
fn check_pieces(rows: &str) -> Result<(), PositionError> {
    let pieces = FEN.parse_rows(rows, 8)?;
    let of_kind = |color: Color, piece: Piece| {
        pieces.iter().filter(move |&&(.., kind)| kind == Piece::NUM * color as usize + piece as usize)
    };
    for color in Color::ALL {
        let count = |piece| of_kind(color, piece).count();
        require(count(Piece::King) == 1, "each side needs exactly one king")?;
        let is_inside = of_kind(color, Piece::Pawn).all(|(_, row, _)| (1..7).contains(row));
        require(is_inside, "a pawn stands on the first or last rank")?;
        let is_possible = count(Piece::Pawn) <= 8 && Piece::ALL.map(count).iter().sum::<usize>() <= 16;
        require(is_possible, "a side has more than 8 pawns or more than 16 pieces")?;
    }
    let mut kings = of_kind(Color::White, Piece::King).zip(of_kind(Color::Black, Piece::King));
    require(
        kings.all(|(white, black)| white.0.abs_diff(black.0).max(white.1.abs_diff(black.1)) > 1),
        "the kings touch",
    )
}

fn explain(error: FenParseError) -> PositionError {
    let cause = match error {
        FenParseError::InvalidBoard => "the side that has just moved is in check, or three pieces give check",
        FenParseError::InvalidSideToMove => "the side to move must be given as w or b",
        FenParseError::InvalidCastlingRights => {
            "the castling rights must be - or some of KQkq, each with its king and rook at home"
        }
        FenParseError::InvalidEnPassant => {
            "the en passant field must be - or the square that a pawn has just passed"
        }
        _ => "the last two fields must be numbers of moves",
    };
    PositionError(cause.into())
}

impl Appearance for Chess {
    fn look(&self) -> Look {
        let grid = Grid::new(Surface::Chequered, 8, 8, |x, y| {
            let square = Square::new(File::index(x), Rank::index(7 - y));
            Cell {
                piece: self.board.color_on(square).map(|color| Player::BOTH[color as usize]),
                kind: self.board.piece_on(square).map(|piece| KINDS[piece as usize]),
                action: Some(square.to_string()),
                ..Cell::default()
            }
        });
        let ending = self.ending.map(|ending| match ending {
            Ending::Checkmate => "checkmate",
            Ending::Stalemate => "stalemate",
            Ending::InsufficientMaterial => "insufficient material",
            Ending::Draw(Draw::MoveLimit) => "the fifty-move rule",
            Ending::Draw(Draw::Repetition) => "threefold repetition",
        });
        Look {
            grid: Some(grid.labelled('a'.., (1..=8).rev())),
            player_names: ["White", "Black"],
            notice: (self.is_check() && ending.is_none()).then(|| "Check.".into()),
            ending: ending.map(Into::into),
            promotions: vec![PieceKind::QUEEN, PieceKind::ROOK, PieceKind::BISHOP, PieceKind::KNIGHT],
            ..Look::default()
        }
    }

    fn rules_text(&self) -> Option<String> {
        Some(RULES.into())
    }
}

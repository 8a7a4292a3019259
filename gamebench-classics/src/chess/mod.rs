//! Chess, as a model for wrapping a move generator from another crate: here [`cozy_chess`].

mod heuristics;
mod presentation;

pub use cozy_chess::Move;
use cozy_chess::{BitBoard, Color, Piece, Rank, Square};
use gamebench_core::guides::{Forcing, Guide, MctsGuide, Omitted, Order, SearchGuide, SolverGuide};
use gamebench_core::rules::{BitPlanes, Draw, DrawRule, History, Layout, Planes, Symmetry};
use gamebench_core::{Board, Key, MoveList, Player, Tactics, Value};
pub use heuristics::{MATERIAL, SQUARES};

const QUIET_LIMIT: u8 = 100;
const DRAW_RULE: DrawRule =
    DrawRule { occurrences: Some(3), quiet_plies: Some(QUIET_LIMIT as u32), plies: None };

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
enum Ending {
    Checkmate,
    Stalemate,
    InsufficientMaterial,
    Draw(Draw),
}

/// A position of chess. `First` is White. Draws need no claim. In a [`Move`], the king castles by
/// moving onto its rook.
#[derive(Clone, Debug)]
pub struct Chess {
    board: cozy_chess::Board,
    history: History,
    ending: Option<Ending>,
    /// The board before each move.
    earlier: Vec<cozy_chess::Board>,
}

impl Default for Chess {
    fn default() -> Self {
        Self::new(cozy_chess::Board::startpos())
    }
}

#[inline(always)]
fn en_passant_captures(board: &cozy_chess::Board) -> impl Iterator<Item = Move> {
    let us = board.side_to_move();
    let captures = board.en_passant().into_iter().flat_map(move |file| {
        let to = Square::new(file, Rank::Sixth.relative_to(us));
        let pawns = cozy_chess::get_pawn_attacks(to, !us) & board.colored_pieces(us, Piece::Pawn);
        pawns.into_iter().map(move |from| Move { from, to, promotion: None })
    });
    captures.filter(|&mv| board.is_legal(mv))
}

#[inline(always)]
fn worth(piece: Option<Piece>) -> i32 {
    piece.map_or(0, |piece| [1, 3, 3, 5, 9, 0][piece as usize])
}

/// Positions differ by a double step only if the pawn can be taken.
#[inline(always)]
fn key_of(board: &cozy_chess::Board) -> Key {
    if en_passant_captures(board).next().is_some() { board.hash() } else { board.hash_without_ep() }.into()
}

impl Chess {
    fn new(board: cozy_chess::Board) -> Self {
        let history = History::new(DRAW_RULE, key_of(&board), board.halfmove_clock().into());
        let mut chess = Self { board, history, ending: None, earlier: Vec::new() };
        chess.ending = chess.find_ending();
        chess
    }

    /// The pieces, for heuristics of your own.
    #[inline(always)]
    pub fn board(&self) -> &cozy_chess::Board {
        &self.board
    }

    /// Moves on to `board`.
    #[inline]
    fn advance(&mut self, board: cozy_chess::Board, is_irreversible: bool) {
        self.history.push(key_of(&board), is_irreversible);
        self.earlier.push(std::mem::replace(&mut self.board, board));
        self.ending = self.find_ending();
    }

    #[inline(always)]
    fn retreat(&mut self) {
        (self.board, self.ending) = (self.earlier.pop().expect("a move was played"), None);
        self.history.pop();
    }

    #[inline(always)]
    fn find_ending(&self) -> Option<Ending> {
        if !self.board.generate_moves(|_| true) {
            Some(if self.is_check() { Ending::Checkmate } else { Ending::Stalemate })
        } else if self.is_material_insufficient() {
            Some(Ending::InsufficientMaterial)
        } else {
            self.history.draw().map(Ending::Draw)
        }
    }

    #[inline(always)]
    fn is_check(&self) -> bool {
        !self.board.checkers().is_empty()
    }

    /// No mate is possible with one minor piece, or with bishops that are all on one colour.
    #[inline(always)]
    fn is_material_insufficient(&self) -> bool {
        let rest = self.board.occupied() - self.board.pieces(Piece::King);
        let bishops = self.board.pieces(Piece::Bishop);
        rest == bishops & BitBoard::DARK_SQUARES
            || rest == bishops & BitBoard::LIGHT_SQUARES
            || (rest == self.board.pieces(Piece::Knight) && rest.len() == 1)
    }

    /// Whether `mv` takes a lesser piece that is defended.
    #[inline(always)]
    fn is_losing_capture(&self, Move { from, to, .. }: Move) -> bool {
        let (board, us) = (&self.board, self.board.side_to_move());
        let is_defended = || {
            let (blockers, queens) = (board.occupied() ^ from.bitboard(), board.pieces(Piece::Queen));
            let attackers = cozy_chess::get_pawn_attacks(to, us) & board.pieces(Piece::Pawn)
                | cozy_chess::get_knight_moves(to) & board.pieces(Piece::Knight)
                | cozy_chess::get_bishop_moves(to, blockers) & (board.pieces(Piece::Bishop) | queens)
                | cozy_chess::get_rook_moves(to, blockers) & (board.pieces(Piece::Rook) | queens)
                | cozy_chess::get_king_moves(to) & board.pieces(Piece::King);
            !attackers.is_disjoint(board.colors(!us))
        };
        worth(board.piece_on(from)) > worth(board.piece_on(to)).max(1) && is_defended()
    }

    /// Sorts the most valuable victim first, and then the least valuable attacker (MVV-LVA).
    #[inline(always)]
    fn capture_order(&self, mv: Move) -> i32 {
        worth(self.board.piece_on(mv.from)) - 16 * (worth(self.board.piece_on(mv.to)) + worth(mv.promotion))
    }
}

impl Board for Chess {
    type Move = Move;

    const KEY_BITS: u32 = 64;
    const MAX_SCORE: Value = 1;
    const MOVE_INDICES: usize = 64 * 64 + 4 * 64;

    #[inline(always)]
    fn next_player(&self) -> Player {
        if self.board.side_to_move() == Color::White { Player::First } else { Player::Second }
    }

    fn valid_moves(&self) -> MoveList<Move> {
        let (mut moves, mut captures) = (MoveList::new(), 0);
        let enemies = self.board.colors(!self.board.side_to_move());
        self.board.generate_moves(|piece_moves| {
            for mv in piece_moves {
                moves.push(mv);
                if enemies.has(mv.to) || mv.promotion == Some(Piece::Queen) {
                    let last = moves.len() - 1;
                    moves.swap(captures, last);
                    captures += 1;
                }
            }
            false
        });
        moves[..captures].sort_unstable_by_key(|&mv| self.capture_order(mv));
        moves
    }

    fn is_valid_move(&self, mv: Move) -> bool {
        self.ending.is_none() && self.board.is_legal(mv)
    }

    fn do_move(&mut self, mv: Move) {
        let mut board = self.board.clone();
        board.play_unchecked(mv);
        let is_irreversible = board.halfmove_clock() == 0;
        self.advance(board, is_irreversible);
    }

    #[inline(always)]
    fn undo_move(&mut self, _mv: Move) {
        self.retreat();
    }

    #[inline(always)]
    fn winner(&self) -> Option<Player> {
        (self.ending == Some(Ending::Checkmate)).then(|| self.next_player().opponent())
    }

    #[inline(always)]
    fn is_end_position(&self) -> bool {
        self.ending.is_some()
    }

    #[inline(always)]
    fn heuristic_value(&self) -> Value {
        SQUARES.sum(self)
    }

    #[inline(always)]
    fn key(&self) -> Option<Key> {
        Some(self.history.key())
    }

    #[inline(always)]
    fn move_index(&self, Move { from, to, promotion }: Move) -> usize {
        match promotion {
            None => 64 * from as usize + to as usize,
            Some(piece) => 64 * (63 + piece as usize) + 8 * from.file() as usize + to.file() as usize,
        }
    }

    #[inline(always)]
    fn history(&self) -> Option<&History> {
        Some(&self.history)
    }

    fn guide() -> impl Guide<Self> {
        Advice
    }

    #[inline(always)]
    fn tactics(&self) -> Tactics {
        if self.is_check() { Tactics::Threatened } else { Tactics::Unknown }
    }
}

/// The kinds run from pawn to king. The shared plane marks where a pawn can take en passant, and the flags
/// are the rights to castle short and long.
impl Planes for Chess {
    fn layout(&self) -> Layout {
        let layout = Layout::new(8, 8, Piece::NUM).with_shared(1).with_flags(2);
        layout.symmetric(&[Symmetry::FLIP_Y.then(Symmetry::SWAP_PLAYERS)])
    }

    fn planes(&self, planes: &mut BitPlanes) {
        for (player, colour) in Player::BOTH.into_iter().zip(Color::ALL) {
            for piece in Piece::ALL {
                planes.own(player, piece as usize).set_bits(self.board.colored_pieces(colour, piece).0);
            }
            planes.flag(player, 0, self.board.castle_rights(colour).short.is_some());
            planes.flag(player, 1, self.board.castle_rights(colour).long.is_some());
        }
        planes.shared(0).set_bits(en_passant_captures(&self.board).next().map_or(0, |mv| mv.to.bitboard().0));
    }
}

/// What the engines are told beyond the rules.
#[derive(Clone)]
struct Advice;

impl SearchGuide<Chess> for Advice {
    /// Captures come first anyway, so the list needs no order.
    fn search_moves(&self, chess: &Chess, _: Order, moves: &mut Vec<Move>) -> Option<Omitted> {
        chess.board.generate_moves(|piece_moves| {
            moves.extend(piece_moves);
            false
        });
        Some(Omitted::Nothing)
    }

    /// Captures, and promotions to a queen, unless they plainly lose material.
    fn forcing_moves(&self, chess: &Chess, _: Forcing<Move>, moves: &mut Vec<Move>) {
        let (start, us) = (moves.len(), chess.board.side_to_move());
        let (enemies, last_rank) = (chess.board.colors(!us), Rank::Eighth.relative_to(us).bitboard());
        chess.board.generate_moves(|mut piece_moves| {
            piece_moves.to &= if piece_moves.piece == Piece::Pawn { enemies | last_rank } else { enemies };
            moves.extend(piece_moves.into_iter().filter(|&mv| {
                matches!(mv.promotion, None | Some(Piece::Queen)) && !chess.is_losing_capture(mv)
            }));
            false
        });
        moves[start..].sort_unstable_by_key(|&mv| chess.capture_order(mv));
        moves.extend(en_passant_captures(&chess.board));
    }

    /// Zugzwang is common where only the king and pawns can move.
    #[inline(always)]
    fn do_null_move(&self, chess: &mut Chess) -> bool {
        let board = &chess.board;
        let pieces = board.colors(board.side_to_move()) - board.pieces(Piece::Pawn);
        let passed = if pieces.len() > 1 { board.null_move() } else { None };
        passed
            .map(
                #[inline(always)]
                |passed| chess.advance(passed, true),
            )
            .is_some()
    }

    #[inline(always)]
    fn undo_null_move(&self, chess: &mut Chess) {
        chess.retreat();
    }
}

impl SolverGuide<Chess> for Advice {}
impl MctsGuide<Chess> for Advice {}

/// The game `chess`.
#[cfg(feature = "game")]
pub fn game() -> gamebench_core::Game {
    let variant = |_: &_| {
        Ok(gamebench_core::Variant::builder(Chess::default())
            .planes()
            .heuristic("squares", "material and piece-square tables", SQUARES)
            .heuristic("material", "material alone", MATERIAL)
            .build())
    };
    gamebench_core::Game::with_variants("chess", variant).described("Chess: checkmate the king")
}

import copy
import pickle
import random
from xml.etree import ElementTree

import numpy as np
import pytest

import gamebench
from gamebench import Board, Game


def count_lines(board: Board, depth: int) -> int:
    if depth == 1:
        return len(board.legal_moves())
    total = 0
    for move in board.legal_moves():
        board.play(move)
        total += count_lines(board, depth - 1)
        board.undo()
    return total


@pytest.mark.parametrize(
    ("game", "position", "depth", "lines"),
    [
        ("othello", "", 5, 1396),
        ("breakthrough", "", 3, 11132),
        ("chess", "fen r3k2r/p1ppqpb1/bn2pnp1/3PN3/1p2P3/2N2Q1p/PPPBBPPP/R3K2R w KQkq - 0 1", 3, 97862),
    ],
)
def test_moves_and_undo_give_the_known_counts(game: str, position: str, depth: int, lines: int) -> None:
    assert count_lines(Game(game).board(position), depth) == lines


def test_one_move_may_have_another_name_in_another_position() -> None:
    chess = Game("chess")
    assert "e1h1" in chess.board("fen k7/8/8/8/8/8/8/K3R3 w - - 0 1").legal_moves()
    assert "e1h1" not in chess.board("fen k7/8/8/8/8/8/8/4K2R w K - 0 1").legal_moves()


@pytest.mark.parametrize("name", gamebench.games())
def test_every_game_plays_copies_and_draws(name: str) -> None:
    game, rng = Game(name), random.Random(1)
    board, played = game.board(), list[str]()
    while not board.is_over and len(played) < 60:
        assert board.legal_moves() == Game(name).board(played).legal_moves()
        played.append(rng.choice(board.legal_moves()))
        board.play(played[-1])
        assert board.moves == played
    for twin in (pickle.loads(pickle.dumps(board)), copy.deepcopy(board), game.board(played)):
        assert (twin.game, twin.moves, str(twin)) == (game, played, str(board))
    assert board.planes().shape == game.planes_shape
    if name != "pig":
        assert ElementTree.fromstring(board.to_svg() or "").tag.endswith("svg")


def test_a_game_ends() -> None:
    board = Game("connect4", width=5, height=4).board("121212")
    assert (board.is_over, board.winner, board.score, board.next_player) == (False, None, None, 0)
    end = board.child("1")
    assert (end.is_over, end.winner, end.legal_moves(), len(board.moves)) == (True, 0, [], 6)
    assert end.score == 7
    assert "wins" in str(end)


def test_a_position_keeps_its_start() -> None:
    board = Game("chess").board("fen k7/8/8/8/8/8/8/4K2R w K - 0 1 moves O-O")
    assert board.position == "fen k7/8/8/8/8/8/8/4K2R w K - 0 1 moves e1g1"


def test_mistakes_are_named_and_change_nothing() -> None:
    board = Game("connect4").board("111111")
    with pytest.raises(ValueError, match="1: the column is full"):
        board.play("1")
    assert board.moves == ["1"] * 6
    with pytest.raises(IndexError):
        Game("hex").board().undo()
    with pytest.raises(ValueError, match="choose from connect4"):
        Game("conect4")
    with pytest.raises(ValueError, match="size=99: expected a number"):
        Game("hex", size=99)
    with pytest.raises(TypeError, match="a name or a"):
        Game(3)  # type: ignore[call-overload]


def test_planes_are_seen_from_the_side_to_move() -> None:
    game = Game("connect4")
    boards = [game.board("1"), game.board("17")]
    planes = game.planes(boards)
    assert (planes.dtype.name, planes.shape) == ("float32", (2, 3, 6, 7))
    assert np.array_equal(planes, [board.planes() for board in boards])
    columns = planes.sum(axis=2).tolist()
    assert columns[0] == [[0] * 7, [1, 0, 0, 0, 0, 0, 0], [6] * 7]
    assert columns[1] == [[1, 0, 0, 0, 0, 0, 0], [0, 0, 0, 0, 0, 0, 1], [0] * 7]
    with pytest.raises(ValueError, match="the board is of connect4:width=8"):
        game.planes([Game("connect4", width=8).board()])


def test_dice_follow_their_chances() -> None:
    pig = Game("pig")
    board, rng = pig.board("roll"), random.Random(0)
    assert pig.has_chance
    assert board.chances() == pytest.approx(dict.fromkeys("123456", 1 / 6))
    faces = [board.copy().roll(rng) for _ in range(1200)]
    assert all(150 < faces.count(face) < 250 for face in "123456")
    assert board.roll(np.random.default_rng(0)) == board.moves[-1]
    assert board.chances() is None
    with pytest.raises(ValueError, match="chance does not move"):
        board.roll()

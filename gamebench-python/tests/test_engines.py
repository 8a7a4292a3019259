import _thread
import pickle
import threading
import time
from collections.abc import Callable

import pytest

import gamebench
from gamebench import Engine, Game, Solver


@pytest.mark.parametrize("engine", ["alphabeta", "mcts", "solver"])
def test_engines_find_a_double_threat(engine: str) -> None:
    board = Game("connect4").board("4455")
    analysis = Engine(engine, table_mb=8).search(board, nodes=20_000)
    assert analysis.best_move in ("3", "6")
    assert (analysis.expected, analysis.lines[0].moves[0]) == (1, analysis.best_move)


def test_limits_and_lines() -> None:
    board, engine = Game("othello").board(), Engine("alphabeta:depth=2")
    assert engine.search(board).depth == 2
    analysis = engine.search(board, depth=3, lines=4)
    assert analysis.depth == 3
    assert pickle.loads(pickle.dumps(engine)).search(board).depth == 2
    assert sorted(line.moves[0] for line in analysis.lines) == sorted(board.legal_moves())


def test_a_seed_repeats_a_search() -> None:
    def search(seed: int) -> list[gamebench.Line]:
        engine = Engine("mcts")
        engine.new_game(seed)
        return engine.search(Game("hex", size=5).board(), nodes=300, lines=5).lines

    assert search(1) == search(1) != search(2)


def test_the_solver_scores_positions_and_moves() -> None:
    game = Game("connect4")
    solver, board = Solver(game, table_mb=8), game.board("2252576253462244111563365343671351441")
    assert solver.solve(board) == max(solver.solve_moves(board).values()) == -1
    with pytest.raises(gamebench.Unsolved) as unsolved:
        solver.solve(game.board(), nodes=100)
    assert unsolved.value.lower <= 1 <= unsolved.value.upper


@pytest.mark.parametrize(
    ("call", "message"),
    [
        (lambda board: Engine("minimax").search(board), "unknown engine `minimax`"),
        (lambda board: Engine(hueristic="zero").search(board), "unknown alphabeta option"),
        (lambda board: Engine().search(board, nodes=-1), "nodes must be 1 or more"),
        (lambda board: Engine().search(board, time=float("nan")), "time must be"),
        (lambda board: Engine().search(board.game.board("1212121")), "the game is over"),
        (lambda board: Solver(Game("hex")).solve(board), "the board is of connect4"),
    ],
)
def test_wrong_arguments_are_named(call: Callable[[gamebench.Board], object], message: str) -> None:
    with pytest.raises(ValueError, match=message):
        call(Game("connect4").board())


@pytest.mark.parametrize(
    "call",
    [
        lambda game: Engine("mcts").search(game.board(), time=100),
        lambda game: Engine(heuristic=lambda _: 0).search(game.board(), time=100),
        lambda game: Solver(game).solve(game.board(), time=100),
        lambda game: Engine(heuristic=Solver(game).solve).search(game.board()),
        lambda game: gamebench.match(game, ["mcts", "alphabeta"], time=100),
        lambda game: gamebench.evaluate(game, positions=[""], nodes=10**12),
    ],
)
def test_other_threads_run_during_a_long_call_and_ctrl_c_ends_it(call: Callable[[Game], object]) -> None:
    started = time.monotonic()
    threading.Timer(0.2, _thread.interrupt_main).start()
    with pytest.raises(KeyboardInterrupt):
        call(Game("othello"))
    assert time.monotonic() - started < 50

import math
from collections.abc import Callable
from pathlib import Path
from typing import Any

import numpy as np
import pytest
from games import Nim
from numpy.typing import NDArray

import gamebench
from gamebench import Board, Engine, Game, Heuristic, Model

COLUMNS = np.array([10, 20, 40, 80, 40, 20, 10])
CONNECT4 = Game("connect4")


def batched_columns(planes: NDArray[np.float32]) -> Any:
    return (planes[:, 0] - planes[:, 1]).sum(axis=1) @ COLUMNS


def columns(board: Board) -> float:
    return float(batched_columns(board.planes()[None])[0])


@pytest.mark.parametrize("engine", ["alphabeta", "mcts", "best-first"])
@pytest.mark.parametrize("position", ["", "4", "44352"])
def test_python_code_searches_as_the_same_heuristic_in_rust(engine: str, position: str) -> None:
    def search(heuristic: str | Heuristic) -> object:
        analysis = Engine(engine, heuristic=heuristic).search(CONNECT4.board(position), nodes=1500)
        return analysis.lines, analysis.nodes

    assert (
        search("columns") == search(Heuristic(columns, factor=1)) == search(Model(batched_columns, factor=1))
    )


def test_a_model_gets_batches_up_to_its_size() -> None:
    sizes = []

    def model(planes: NDArray[np.float32]) -> Any:
        sizes.append(len(planes))
        return np.zeros((len(planes), 1))

    Engine(heuristic=Model(model, batch_size=16)).search(Game("breakthrough").board(), depth=3)
    assert max(sizes) == 16
    assert np.mean(sizes) > 8


def test_a_function_serves_a_game_without_keys() -> None:
    def remainder(board: Board) -> float:
        return 1 if board.state.stones % 4 else -1

    analysis = Engine(heuristic=remainder).search(Game(Nim(103)).board(), depth=2)
    assert (analysis.best_move, analysis.value) == ("3", 100)


def test_a_torch_module_is_a_model() -> None:
    torch = pytest.importorskip("torch")
    module = torch.nn.Sequential(torch.nn.Flatten(), torch.nn.Linear(3 * 6 * 7, 1, bias=False)).double()
    weights = np.broadcast_to(np.multiply.outer([1, -1, 0], COLUMNS)[:, None], (3, 6, 7))
    module[1].weight.data = torch.tensor(weights.reshape(1, -1) / 1000)
    with pytest.raises(ValueError, match="eval"):
        Engine(heuristic=module).value(CONNECT4.board())
    ours, theirs = (
        Engine(heuristic=it).search(CONNECT4.board(), depth=5) for it in ("columns", module.eval())
    )
    assert ours.lines == theirs.lines


@pytest.mark.parametrize(
    "call",
    [
        lambda failing: Engine(heuristic=failing).search(CONNECT4.board(), time=100),
        lambda failing: Engine(heuristic=failing, threads=2).search(CONNECT4.board(), time=100),
        lambda failing: gamebench.match(CONNECT4, heuristics=[failing, "zero"], nodes=100, jobs=2),
        lambda failing: gamebench.evaluate(CONNECT4, [failing], solve=False),
        lambda failing: gamebench.match(CONNECT4, ["random", "random"], progress=lambda *_: failing(None)),
    ],
)
def test_an_exception_comes_back_as_itself(call: Callable[[object], object]) -> None:
    mine, calls = LookupError("mine"), iter(range(80))

    def failing(_: Board) -> float:
        if next(calls, None) is None:
            raise mine
        return 0

    with pytest.raises(LookupError) as raised:
        call(failing)
    assert raised.value is mine
    assert raised.traceback[-1].name == "failing"


def test_an_engine_works_again_after_an_exception() -> None:
    answers = iter([None])
    engine = Engine(heuristic=Heuristic(lambda board: next(answers, columns(board)), factor=1))  # type: ignore[arg-type,return-value]
    with pytest.raises(TypeError, match="returned None, not a number"):
        engine.search(CONNECT4.board(), depth=3)
    expected = Engine(heuristic="columns").search(CONNECT4.board(), depth=3)
    assert engine.search(CONNECT4.board(), depth=3).lines == expected.lines


def test_values_out_of_range_are_refused() -> None:
    board = CONNECT4.board("4")
    assert Engine(heuristic=lambda _: math.inf).value(board) == 30_000
    for heuristic, message in [
        (Heuristic(lambda _: math.nan), "NaN"),
        (Heuristic(lambda _: 301), "smaller factor"),
        (Model(lambda _: [0, 0]), "2 values for 1 boards"),
    ]:
        with pytest.raises(ValueError, match=message):
            Engine(heuristic=heuristic).value(board)


def test_a_function_does_not_hide_a_heuristic_of_its_name() -> None:
    def moves(level: Heuristic | str) -> list[list[str]]:
        results = gamebench.match(CONNECT4, heuristics=[level, "columns"], depth=2, pairs=5)
        return sorted(game["moves"] for game in results.games)

    assert moves(Heuristic(lambda _: 0, name="columns")) == moves("zero") != moves("columns")


def test_a_log_notices_a_changed_function_and_keeps_no_failed_game(tmp_path: Path) -> None:
    def play(function: Callable[[Board], float], pairs: int) -> gamebench.Results:
        heuristics: list[Heuristic | str] = [Heuristic(function, name="mine", factor=1), "zero"]
        return gamebench.match(CONNECT4, heuristics=heuristics, depth=2, pairs=pairs, out=tmp_path / "log")

    calls = iter(range(2000))
    with pytest.raises(StopIteration):
        play(lambda board: 0 * next(calls) + columns(board), 10)
    games = play(columns, 10).games
    assert [game["reason"] for game in games] == ["rules"] * 20
    with pytest.raises(ValueError, match="different experiment"):
        play(lambda board: -columns(board), 12)

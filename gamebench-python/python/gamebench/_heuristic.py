"""Python code as a heuristic."""

import math
import random
import re
import sys
import zlib
from collections.abc import Callable, Iterable, Sequence
from typing import Any, TypeAlias

import numpy as np
from numpy.typing import NDArray

from . import _native
from ._arguments import Path, text
from ._native import Board, Game

_PROBED_POSITIONS = 64


class Heuristic:
    """A function that says how good a board is for the side to move.

    Engines count in whole numbers up to 30,000, so its values are multiplied by `factor` and rounded.
    Where a heuristic is asked for, a bare function stands for `Heuristic(function)`.
    """

    _batch_size: int | None = None

    def __init__(
        self, function: Callable[[Board], float], *, name: str | None = None, factor: float = 100
    ) -> None:
        if not callable(function):
            raise TypeError(f"a heuristic is a name or a function, not {function!r}")
        if not 0 < factor < math.inf:
            raise ValueError("factor must be above zero")
        self.name = name or _name_of(function)
        self._function: Callable[[Any], Any] = function
        self._factor = factor

    def _callback(self, name: str) -> _native.Callback:
        return _native.Callback(name, self._function, self._factor, self._batch_size)

    def _digest(self, games: Iterable[Game]) -> int:
        """A checksum of its values in some positions, by which a log notices that it has changed."""
        values = []
        for game in games:
            searcher = _native.Searcher(game, "alphabeta:heuristic=probed", [self._callback("probed")])
            board, rng = game.board(), random.Random(0)
            for _ in range(0 if board.is_over else _PROBED_POSITIONS):
                values.append(searcher.value(board))
                board.play(rng.choice(board.legal_moves()))
                board = game.board() if board.is_over else board
        return zlib.crc32(repr(values).encode())


class Model(Heuristic):
    """A PyTorch module, or a function of a NumPy array, that judges many boards at once.

    It gets up to `batch_size` boards' planes, as `Game.planes` gives them, and returns a value from -1 to 1
    for each, for the side to move. A batch holds the positions after each move from one position.
    """

    def __init__(
        self,
        model: Callable[[Any], Any],
        *,
        name: str | None = None,
        factor: float = 1000,
        batch_size: int = 256,
    ) -> None:
        super().__init__(model, name=name, factor=factor)
        if batch_size < 1:
            raise ValueError("batch_size must be 1 or more")
        self._model, self._function, self._batch_size = model, self._values, batch_size

    def _values(self, planes: NDArray[np.float32]) -> Any:
        if _is_module(self._model):
            return _forward(self._model, planes).reshape(-1).tolist()
        return np.asarray(self._model(planes), dtype=float).reshape(-1).tolist()


AnyHeuristic: TypeAlias = Path | Heuristic | Callable[[Board], float]


def _name_of(function: object) -> str:
    return str(getattr(function, "__name__", type(function).__name__)).strip("<>")


def _is_module(model: object) -> bool:
    # Whoever has a module has imported PyTorch, and nobody else needs it.
    return "torch" in sys.modules and isinstance(model, sys.modules["torch"].nn.Module)


def _forward(module: Any, planes: NDArray[np.float32]) -> Any:
    torch = sys.modules["torch"]
    if module.training:
        raise ValueError("call eval() on the module first: in training, a board's value depends on its batch")
    like = next(module.parameters(), torch.empty(0))
    with torch.inference_mode():
        return module(torch.from_numpy(planes).to(like))


class Callbacks:
    """The Python heuristics of one call, under names that the engines' options can use.

    With `logged_games`, a name changes with the values in those games.
    """

    def __init__(self, logged_games: Sequence[Game] = ()) -> None:
        self.natives: list[_native.Callback] = []
        self._logged_games = logged_games
        self._names: dict[int, str] = {}

    def name(self, heuristic: AnyHeuristic) -> str:
        if not callable(heuristic) and not isinstance(heuristic, Heuristic):
            return text(heuristic)
        if id(heuristic) not in self._names:
            own = wrapped(heuristic)
            name = "py_" + re.sub(r"\W", "_", own.name.lower(), flags=re.ASCII)
            name += f"_{own._digest(self._logged_games):08x}" if self._logged_games else ""
            while name in self._names.values():
                name += "_"
            self._names[id(heuristic)] = name
            self.natives.append(own._callback(name))
        return self._names[id(heuristic)]


def wrapped(heuristic: Heuristic | Callable[[Board], float]) -> Heuristic:
    if isinstance(heuristic, Heuristic):
        return heuristic
    return Model(heuristic) if _is_module(heuristic) else Heuristic(heuristic)


def label(heuristic: AnyHeuristic) -> str:
    """Its name in results."""
    is_code = callable(heuristic) or isinstance(heuristic, Heuristic)
    return wrapped(heuristic).name if is_code else text(heuristic)  # type: ignore[arg-type]

"""Engines and their answers."""

from dataclasses import dataclass

from . import _native
from ._arguments import Option, spec, text
from ._heuristic import AnyHeuristic, Callbacks, label
from ._native import Board, Game


@dataclass(frozen=True)
class Line:
    """A move and the play that an engine expects after it. Its figures are those of an `Analysis`."""

    moves: list[str]
    value: int
    expected: float
    win_in: int | None
    playouts: int
    """What a Monte Carlo search has spent on the first move."""


@dataclass(frozen=True)
class Analysis:
    """An engine's answer. Everything is for the side to move."""

    best_move: str | None
    """None only if it resigns without naming one."""
    resigns: bool
    value: int | None
    """On the engine's own scale."""
    expected: float | None
    """The expected result: 0 is a loss, 0.5 a draw and 1 a win."""
    win_in: int | None
    """The plies to a forced win, negative for a forced loss."""
    depth: int
    nodes: int
    seconds: float
    lines: list[Line]


class Engine:
    """An engine with its options, for any game: `Engine("mcts", threads=2)` or `Engine("mcts:threads=2")`.

    It keeps its tables and trees from one search to the next, and serves one thread at a time.
    """

    def __init__(
        self,
        engine: str = "alphabeta",
        /,
        *,
        heuristic: AnyHeuristic | None = None,
        name: str | None = None,
        **options: Option,
    ) -> None:
        self._engine, self._heuristic, self._name, self._options = engine, heuristic, name, options
        self._searchers: dict[Game, _native.Searcher] = {}
        self._seed: int | None = None

    def search(
        self,
        board: Board,
        *,
        time: float | None = None,
        depth: int | None = None,
        nodes: int | None = None,
        lines: int = 1,
    ) -> Analysis:
        """Searches until the first limit is reached: by default the engine's own, or half a second."""
        answer = self._searcher(board.game).search(board, (time, depth, nodes), lines)
        answer["lines"] = [Line(**line) for line in answer["lines"]]
        return Analysis(**answer)

    def value(self, board: Board) -> int:
        """What its heuristic makes of an unfinished `board` without a search, for the side to move."""
        return self._searcher(board.game).value(board)

    def new_game(self, seed: int = 0) -> None:
        """Forgets all earlier searches. Any randomness in the next comes from `seed`."""
        self._seed = seed
        for searcher in self._searchers.values():
            searcher.new_game(seed)

    def __getstate__(self) -> dict[str, object]:
        """A copy has the options, and none of the tables."""
        return vars(self) | {"_searchers": {}}

    def __repr__(self) -> str:
        return f"Engine({self._label()!r})"

    def _searcher(self, game: Game) -> _native.Searcher:
        if game not in self._searchers:
            callbacks = Callbacks()
            searcher = _native.Searcher(game, self._text(callbacks), callbacks.natives)
            if self._seed is not None:
                searcher.new_game(self._seed)
            self._searchers[game] = searcher
        return self._searchers[game]

    def _label(self) -> str:
        heuristic = {} if self._heuristic is None else {"heuristic": label(self._heuristic)}
        options = (heuristic | self._options).items()
        pairs = ",".join(f"{key.replace('_', '-')}={text(value)}" for key, value in options)
        return self._name or f"{self._engine}{',' if ':' in self._engine else ':'}{pairs}".rstrip(":,")

    def _text(self, callbacks: Callbacks, *, is_named: bool = False) -> str:
        """The ENGINE argument."""
        heuristic = None if self._heuristic is None else callbacks.name(self._heuristic)
        needs_name = is_named and self._label() != self._engine and "name=" not in self._engine
        name = self._label() if needs_name else self._name
        return spec(self._engine, heuristic=heuristic, name=name, **self._options)

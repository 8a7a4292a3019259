import random
from collections.abc import Callable, Iterable, Sequence
from typing import Any, final, overload

import numpy as np
from numpy.typing import NDArray

from ._arguments import Option, Path
from ._state import State

__all__ = [
    "VERSION",
    "Board",
    "Callback",
    "EngineError",
    "Game",
    "Searcher",
    "Solver",
    "Summary",
    "Unsolved",
    "evaluate",
    "games",
    "learn",
    "main",
    "play_match",
    "read_games",
    "set_program",
    "tune",
    "write",
]

VERSION: str

class EngineError(RuntimeError):
    """An engine or a game's own code failed."""

class Unsolved(EngineError):
    """A solve reached its limit with the score known to be from `lower` to `upper`."""

    lower: int
    upper: int

def games() -> dict[str, str]:
    """The built-in games, each with a description."""

@final
class Game:
    """A game with its options settled: `Game("hex", size=7)`, `Game("hex:size=7")` or `Game(state)`."""

    @overload
    def __new__(cls, game: str, /, **options: Option) -> Game: ...
    @overload
    def __new__(cls, game: State[Any], /, *, name: str = ...) -> Game: ...
    def __getnewargs_ex__(self) -> tuple[tuple[object], dict[str, str]]: ...
    def board(self, position: str | Iterable[str] | None = None) -> Board:
        """The start, or the position after a move list, after `fen TEXT` or after some moves."""

    def planes(self, boards: Iterable[Board]) -> NDArray[np.float32]:
        """The planes of many boards, in one array of boards, planes, rows and columns."""

    def check(self, *, positions: int = 4000, seed: int = 0) -> list[str]:
        """Runs the test kit on a game written in Python. Raises AssertionError, or returns its warnings."""

    @property
    def name(self) -> str: ...
    @property
    def options(self) -> dict[str, str]:
        """Every setting in force."""

    @property
    def rules(self) -> str | None:
        """How to play, in a few sentences."""

    @property
    def has_chance(self) -> bool: ...
    @property
    def engines(self) -> dict[str, str]:
        """The engines that can play it, each with a description."""

    @property
    def default_engine(self) -> str:
        """The one that suits it best."""

    @property
    def heuristics(self) -> dict[str, str]:
        """Its heuristics, the default first, each with a description."""

    @property
    def planes_shape(self) -> tuple[int, int, int] | None:
        """The planes, rows and columns of a board's planes."""

@final
class Board:
    """A game in progress, which `Game.board` makes. Moves are strings, and the players are 0 and 1."""

    def legal_moves(self) -> list[str]: ...
    def play(self, move: str, /) -> None:
        """Plays a move. Raises ValueError, and changes nothing, if it is not legal."""

    def chances(self) -> dict[str, float] | None:
        """Where chance moves next, the probability of each legal move."""

    def roll(self, rng: random.Random | np.random.Generator | None = None) -> str:
        """Plays and returns a move of chance, drawn with `rng` or the module `random`."""

    def undo(self) -> None:
        """Takes back the last move. Raises IndexError if there is none."""

    def child(self, move: str, /) -> Board:
        """A copy with `move` played."""

    def copy(self) -> Board: ...
    def __copy__(self) -> Board: ...
    def __deepcopy__(self, _memo: object, /) -> Board: ...
    def planes(self) -> NDArray[np.float32]:
        """Zeros and ones by plane, row and column. Plane 0 has the side to move, and 1 the opponent."""

    def to_svg(self) -> str | None:
        """The picture that a notebook shows, in a game with a grid."""

    @property
    def game(self) -> Game: ...
    @property
    def next_player(self) -> int: ...
    @property
    def is_over(self) -> bool: ...
    @property
    def winner(self) -> int | None:
        """None in a draw, and until the game is over."""

    @property
    def score(self) -> int | None:
        """Player 0's score once the game is over: positive for a win."""

    @property
    def moves(self) -> list[str]:
        """The moves played on this board."""

    @property
    def position(self) -> str:
        """The text from which `Game.board` makes this board again."""

    @property
    def fen(self) -> str | None:
        """The position as one line, in a game that has such a form."""

    @property
    def key(self) -> int | None:
        """What identifies the position in transposition tables."""

    @property
    def state(self) -> Any:
        """The `State` in a game written in Python, and otherwise None."""

@final
class Solver:
    """Finds exact scores. It keeps its table between positions, and serves one thread at a time."""

    def __new__(cls, game: Game, *, table_mb: int = 64, threads: int = 1) -> Solver: ...
    def solve(self, board: Board, *, time: float | None = None, nodes: int | None = None) -> int:
        """The final score under best play, for the side to move. Raises `Unsolved` at a limit."""

    def expected(self, board: Board, *, time: float | None = None, nodes: int | None = None) -> float:
        """The exact expected result, from 0 to 1, for the side to move: the answer in a game of chance."""

    def solve_moves(
        self, board: Board, *, time: float | None = None, nodes: int | None = None
    ) -> dict[str, int]:
        """The score of each legal move, for the side that plays it. The limits hold for each."""

@final
class Callback:
    def __new__(
        cls, name: str, function: Callable[[Any], Any], factor: float, batch_size: int | None
    ) -> Callback: ...

@final
class Searcher:
    def __new__(cls, game: Game, text: str, callbacks: Sequence[Callback]) -> Searcher: ...
    def search(
        self, board: Board, budget: tuple[float | None, int | None, int | None], lines: int
    ) -> dict[str, Any]: ...
    def new_game(self, seed: int) -> None: ...
    def value(self, board: Board) -> int: ...

@final
class Summary:
    @staticmethod
    def read(logs: Sequence[Path]) -> Summary: ...
    def text(self) -> str: ...
    def json(self) -> str: ...
    def csv(self) -> str: ...
    def html(self) -> str: ...
    def svg(self) -> str: ...

def play_match(
    games: Sequence[Game],
    callbacks: Sequence[Callback],
    flags: Sequence[str],
    on_game: Callable[[str, int, int], object],
) -> tuple[Summary, list[tuple[str, int]]]: ...
def read_games(log: Path) -> list[str]: ...
def evaluate(
    game: Game, callbacks: Sequence[Callback], flags: Sequence[str], positions: Sequence[str] | None
) -> tuple[str, str, str]: ...
def learn(game: Game, flags: Sequence[str]) -> str: ...
def tune(game: Game, flags: Sequence[str]) -> str: ...
def write(path: Path, text: str) -> None: ...
def main(arguments: Sequence[str]) -> int | None: ...
def set_program(path: Path) -> None: ...

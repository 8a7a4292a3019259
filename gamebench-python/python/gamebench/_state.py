"""A game written in Python."""

import re
from abc import ABC, abstractmethod
from collections.abc import Hashable, Iterable, Sequence
from typing import Generic, TypeVar

from numpy.typing import ArrayLike

Move = TypeVar("Move", bound=Hashable)


class State(ABC, Generic[Move]):
    """A position that never changes, such as a frozen dataclass. `Game(start)` makes a game of it.

    A move is any hashable value. The four abstract methods are enough for every engine.
    """

    __slots__ = ()

    @abstractmethod
    def next_player(self) -> int:
        """0 or 1. The same player may move twice in a row."""

    @abstractmethod
    def legal_moves(self) -> Iterable[Move]:
        """Every legal move, best guess first. An unfinished game has at least one, if only a pass."""

    @abstractmethod
    def child(self, move: Move, /) -> "State[Move]":
        """A new state, with `move` played."""

    @abstractmethod
    def result(self) -> int | None:
        """None until the game is over. Then player 0's score: 1, 0 or -1, or a margin."""

    def move_name(self, move: Move, /) -> str:
        """Up to 60 bytes without white space, commas, semicolons or quotes. `(1, 2)` is `1_2`."""
        return re.sub(r"[\s,;\"'()\[\]]+", "_", str(move)).strip("_")

    def chances(self) -> dict[Move, float] | None:
        """Where chance moves next, the probability of each outcome. `child` plays those too."""
        return None

    @property
    def has_chance(self) -> bool:
        """Whether any position has `chances`: by default, whether the class defines them."""
        return type(self).chances is not State.chances

    def heuristic_value(self) -> float:
        """An estimate for the side to move, within ±300. Without one, MCTS is the default engine."""
        return 0

    def position_key(self) -> Hashable | None:
        """A number, string, bytes or tuple of them, which switches on the transposition tables.

        With the side to move, it must tell everything that decides the rest of the game.
        """
        return None

    def drawing(self) -> str | None:
        """The position as text, for `print(board)`."""
        return None

    def planes(self) -> ArrayLike | None:
        """Bits by plane, row and column: for each kind of piece a plane of player 0 and one of player 1.

        They give the game NumPy planes, the generic heuristics and learning.
        """
        return None

    @property
    def shared_planes(self) -> int:
        """How many of the last planes belong to neither player."""
        return 0

    @property
    def symmetries(self) -> Sequence[str]:
        """The changes of the planes that the rules allow, such as `["flip_x", "flip_y+swap_players"]`.

        The fourth is `transpose`. Their combinations follow.
        """
        return ()

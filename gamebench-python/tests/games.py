"""Games written in Python, for the tests."""

from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np
from numpy.typing import ArrayLike

import gamebench

LINES = [(0, 1, 2), (3, 4, 5), (6, 7, 8), (0, 3, 6), (1, 4, 7), (2, 5, 8), (0, 4, 8), (2, 4, 6)]


@dataclass(frozen=True)
class Nim(gamebench.State[int]):
    stones: int
    player: int = 0

    def next_player(self) -> int:
        return self.player

    def legal_moves(self) -> range:
        return range(1, min(self.stones, 3) + 1)

    def child(self, move: int) -> "Nim":
        return type(self)(self.stones - move, 1 - self.player)

    def result(self) -> int | None:
        return None if self.stones else 2 * self.player - 1


@dataclass(frozen=True)
class TicTacToe(gamebench.State[tuple[int, int]]):
    cells: str = "." * 9

    def next_player(self) -> int:
        return 1 - self.cells.count(".") % 2

    def legal_moves(self) -> list[tuple[int, int]]:
        return [divmod(cell, 3) for cell, mark in enumerate(self.cells) if mark == "."]

    def child(self, move: tuple[int, int]) -> "TicTacToe":
        cell = 3 * move[0] + move[1]
        return TicTacToe(self.cells[:cell] + "XO"[self.next_player()] + self.cells[cell + 1 :])

    def result(self) -> int | None:
        for a, b, c in LINES:
            if self.cells[a] == self.cells[b] == self.cells[c] != ".":
                return 1 if self.cells[a] == "X" else -1
        return None if "." in self.cells else 0

    def position_key(self) -> str:
        return self.cells

    def drawing(self) -> str:
        return "\n".join(self.cells[row : row + 3] for row in (0, 3, 6))

    def planes(self) -> ArrayLike:
        return np.reshape([[mark == own for mark in self.cells] for own in "XO"], (2, 3, 3))

    @property
    def symmetries(self) -> Sequence[str]:
        return ["flip_x", "transpose"]


@dataclass(frozen=True)
class Wager(gamebench.State[str]):
    """Player 0 takes a draw, or bets on a coin that wins three times in four."""

    last: str = ""

    def next_player(self) -> int:
        return 0

    def legal_moves(self) -> list[str]:
        return ["draw", "bet"]

    def chances(self) -> dict[str, float] | None:
        return {"heads": 0.75, "tails": 0.25} if self.last == "bet" else None

    def child(self, move: str) -> "Wager":
        return Wager(move)

    def result(self) -> int | None:
        return {"draw": 0, "heads": 1, "tails": -1}.get(self.last)

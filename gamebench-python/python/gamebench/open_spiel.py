"""OpenSpiel's games as gamebench's. This module needs the package `open_spiel`."""

import re
from collections.abc import Callable, Hashable
from dataclasses import dataclass
from functools import cached_property
from typing import Any

import numpy as np
import pyspiel
from numpy.typing import ArrayLike

from . import Game, State

_MAX_NAME_BYTES = 60
_MAX_CELLS = 1 << 14


@dataclass(frozen=True)
class _Rules:
    key: Callable[[Any], Hashable] | None
    planes: tuple[int, ...] | None
    has_chance: bool


class OpenSpielState(State[int]):
    """One of OpenSpiel's states, whose moves are its actions."""

    def __init__(self, state: Any, rules: _Rules, last_player: int = 1) -> None:
        self.state = state
        """The `pyspiel.State`. Leave it unchanged."""
        player = state.current_player()
        self._rules, self._player = rules, player if player >= 0 else 1 - last_player

    def next_player(self) -> int:
        return int(self._player)

    def legal_moves(self) -> Any:
        return self.state.legal_actions()

    def child(self, move: int) -> "OpenSpielState":
        return OpenSpielState(self.state.child(move), self._rules, self._player)

    def result(self) -> int | None:
        if not self.state.is_terminal():
            return None
        first, second = self.state.returns()
        return int(first > second) - int(first < second)

    def chances(self) -> dict[int, float] | None:
        if not self.state.is_chance_node():
            return None
        return {move: chance for move, chance in self.state.chance_outcomes() if chance > 0}

    @property
    def has_chance(self) -> bool:
        return self._rules.has_chance

    def move_name(self, move: int) -> str:
        return self._names[move]

    @cached_property
    def _names(self) -> dict[int, str]:
        """OpenSpiel's names, or the actions' numbers where those will not do."""
        texts = {move: self.state.action_to_string(move) for move in self.chances() or self.legal_moves()}
        names = {move: re.sub(r"[\s,;\"()]+", "_", text).strip("_") for move, text in texts.items()}
        fitting = {name for name in names.values() if 0 < len(name.encode()) <= _MAX_NAME_BYTES}
        return names if len(fitting) == len(names) else {move: str(move) for move in names}

    def position_key(self) -> Hashable | None:
        return self._rules.key(self.state) if self._rules.key else None

    def drawing(self) -> str:
        return str(self.state)

    def planes(self) -> ArrayLike | None:
        shape = self._rules.planes
        return np.reshape(self.state.observation_tensor(self._player), shape) if shape else None

    @property
    def shared_planes(self) -> int:
        return self._rules.planes[0] if self._rules.planes else 0


def _obstacle(kind: Any) -> str | None:
    """Why gamebench cannot play games of this `pyspiel.GameType`."""
    names = pyspiel.GameType
    obstacles = {
        "is not for two players": not kind.min_num_players <= 2 <= kind.max_num_players,  # noqa: PLR2004
        "has no turns": kind.dynamics != names.Dynamics.SEQUENTIAL,
        "has hidden information": kind.information != names.Information.PERFECT_INFORMATION,
        "keeps its dice to itself": kind.chance_mode == names.ChanceMode.SAMPLED_STOCHASTIC,
        "is not zero-sum": kind.utility not in (names.Utility.ZERO_SUM, names.Utility.CONSTANT_SUM),
    }
    return next((obstacle for obstacle, holds in obstacles.items() if holds), None)


def games() -> list[str]:
    """The names of the games that `game` takes."""
    kinds = pyspiel.registered_games()
    return sorted(kind.short_name for kind in kinds if kind.default_loadable and not _obstacle(kind))


def game(source: Any, *, name: str | None = None, key: Callable[[Any], Hashable] | None = None) -> Game:
    """The game that a `pyspiel.Game`, or a name such as `"clobber(rows=4)"`, stands for.

    `key` switches on the transposition tables. `key=str` is right where a state's text tells all that decides
    the rest of the game, which is not so under a rule against repetition.
    """
    theirs = pyspiel.load_game(source) if isinstance(source, str) else source
    kind = theirs.get_type()
    if obstacle := "is not for two players" if theirs.num_players() != 2 else _obstacle(kind):  # noqa: PLR2004
        raise ValueError(f"{theirs} {obstacle}")
    shape = tuple(theirs.observation_tensor_shape()) if kind.provides_observation_tensor else ()
    has_planes = len(shape) == 3 and np.prod(shape) <= _MAX_CELLS  # noqa: PLR2004
    rules = _Rules(key, shape if has_planes else None, theirs.max_chance_outcomes() > 0)
    start = OpenSpielState(theirs.new_initial_state(), rules)
    return Game(start, name=name or re.sub(r"\W+", "_", f"open_spiel_{theirs}").strip("_"))

"""Two-player board games: boards, engines, an exact solver, matches with sound statistics, and learning.

>>> import gamebench
>>> board = gamebench.Game("connect4").board("4 4 5 5")
>>> gamebench.Engine("alphabeta").search(board, depth=6).win_in
3
"""

from . import _native
from ._commands import Evaluation, evaluate, learn, match, tune
from ._engine import Analysis, Engine, Line
from ._heuristic import Heuristic, Model
from ._native import Board, EngineError, Game, Solver, Unsolved, games
from ._results import Results, Table
from ._state import State

__version__ = _native.VERSION

__all__ = [
    "Analysis",
    "Board",
    "Engine",
    "EngineError",
    "Evaluation",
    "Game",
    "Heuristic",
    "Line",
    "Model",
    "Results",
    "Solver",
    "State",
    "Table",
    "Unsolved",
    "evaluate",
    "games",
    "learn",
    "match",
    "tune",
]

_native.set_program(_native.__file__)

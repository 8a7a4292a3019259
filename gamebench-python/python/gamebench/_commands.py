"""Matches, evaluations, tuning and learning. Their arguments are the flags of the commands."""

import json
import os
import warnings
from collections.abc import Callable, Iterable, Mapping, Sequence
from dataclasses import dataclass
from typing import Any, TypeAlias

from . import _native
from ._arguments import Option, Path, flags, text
from ._engine import Engine
from ._heuristic import AnyHeuristic, Callbacks, label
from ._native import Board, Game
from ._results import Results, Table, read_csv

AnyGame: TypeAlias = Game | str
_POSITION_TEXTS = {"moves", "fen", "phase", "to_move", "best_moves"}


def _game(game: AnyGame) -> Game:
    return game if isinstance(game, Game) else Game(game)


def _in_python(game: Game) -> bool:
    return game.board().state is not None


def _heuristics(heuristics: Iterable[AnyHeuristic], callbacks: Callbacks) -> list[str]:
    """The items of `--heuristics`, in which Python code is NAME=HEURISTIC."""
    if isinstance(heuristics, str):
        raise TypeError(f"heuristics is a list, such as [{heuristics!r}]")
    named = [(label(heuristic), callbacks.name(heuristic)) for heuristic in list(heuristics)]
    return [name if shown == name else f"{shown.replace(',', ' ')}={name}" for shown, name in named]


def match(
    games: AnyGame | Iterable[AnyGame],
    engines: Iterable[Engine | str] = (),
    *,
    heuristics: Iterable[AnyHeuristic] = (),
    time: float | Iterable[float] | None = None,
    depth: int | Iterable[int] | None = None,
    nodes: int | Iterable[int] | None = None,
    pairs: int | None = None,
    seed: int = 0,
    sprt: tuple[float, float] | str | None = None,
    openings: Path | Mapping[str, Path] | None = None,
    out: Path | None = None,
    jobs: int | None = None,
    progress: Callable[[int, int], object] | None = None,
    **options: Option,
) -> Results:
    """Plays a round robin of `engines`, or of `heuristics` in one search with all else equal.

    One budget may be a list, to play at each. `out` is a log from which the same call resumes. `progress`
    hears the games played and planned. `options` are any further flags, such as `gauntlet=True`.
    """
    chosen = [_game(game) for game in ([games] if isinstance(games, Game | str) else games)]
    callbacks = Callbacks(chosen if out else ())
    entered = [
        Engine(it) if isinstance(it, str) else it
        for it in ([engines] if isinstance(engines, str) else engines)
    ]
    compared = _heuristics(heuristics, callbacks)
    words = flags(engine=[engine._text(callbacks, is_named=not compared) for engine in entered])
    if jobs is None and (callbacks.natives or any(map(_in_python, chosen))):
        jobs = 1  # More would only contend for the GIL.
    words += flags(
        heuristics=compared,
        time=time,
        depth=depth,
        nodes=nodes,
        pairs=pairs,
        seed=seed,
        sprt=sprt if sprt is None or isinstance(sprt, str) else ",".join(map(text, sprt)),
        openings=[f"{game}={text(path)}" for game, path in openings.items()]
        if isinstance(openings, Mapping)
        else openings,
        out=out,
        jobs=jobs,
        **options,
    )
    records: list[str] = []

    def on_game(record: str, played: int, planned: int) -> None:
        if not out:
            records.append(record)
        if progress:
            progress(played, planned)

    summary, short = _native.play_match(chosen, callbacks.natives, [*words, "--", *map(str, chosen)], on_game)
    for game, count in short:
        warnings.warn(f"{game}: distinct openings ran out after {count}, so play stopped there", stacklevel=2)
    log = out and os.path.abspath(out)  # noqa: PTH100
    return Results(summary, lambda: _native.read_games(log) if log else records)


@dataclass(frozen=True)
class Evaluation:
    """Heuristics beside the solver. It prints as a table."""

    agreements: Table
    """A row for each heuristic in each phase: rank correlation, sign accuracy and blunder rate."""
    positions: Table
    """A row for each position, with the columns of `evaluate --export`."""
    _text: str

    def __repr__(self) -> str:
        return self._text


def evaluate(
    game: AnyGame,
    heuristics: Iterable[AnyHeuristic] = (),
    *,
    positions: int | Iterable[Board | str] | None = None,
    logs: Sequence[Path] = (),
    solve: bool = True,
    nodes: int | None = None,
    seed: int = 0,
) -> Evaluation:
    """Compares the static values of `heuristics` with exact scores, which may take `nodes` each.

    `positions` are the positions, or how many to take from self-play or from the games in `logs`.
    """
    own, callbacks = _game(game), Callbacks()
    given = None
    if isinstance(positions, str):
        raise TypeError(f"positions is a number or a list, such as [{positions!r}]")
    if isinstance(positions, Iterable):
        given = [it if isinstance(it, str) else it.position for it in positions]
    words = flags(
        heuristic=_heuristics(heuristics, callbacks),
        positions=positions if given is None else None,
        logs=logs,
        solve=solve,
        export="-",
        nodes=nodes,
        seed=seed,
    )
    table, agreements, rows = _native.evaluate(own, callbacks.natives, [*words, "--", str(own)], given)
    return Evaluation(Table(json.loads(agreements)), read_csv(rows, _POSITION_TEXTS), table)


def tune(game: AnyGame, out: Path, **options: Option | Sequence[Option]) -> dict[str, Any]:
    """Tunes a heuristic's weights into the file `out`, and returns what `tune --json` prints."""
    own = _game(game)
    return dict(json.loads(_native.tune(own, [*flags(out=out, **options), "--", str(own)])))


def learn(
    game: AnyGame,
    out: Path,
    *,
    time: float | str | None = None,
    games: int | None = None,
    seed: int = 0,
    jobs: int | None = None,
    start: Path | None = None,
    **options: Option,
) -> dict[str, Any]:
    """Learns a network by self-play into the file `out`, for `Engine(network=out)`. The same call resumes.

    It takes five minutes, or `time`, or `games`. `start` is `--from`. Returns what `learn --json` prints.
    """
    own = _game(game)
    jobs = 1 if jobs is None and _in_python(own) else jobs
    words = flags(out=out, time=time, games=games, seed=seed, jobs=jobs, **{"from": start}, **options)
    return dict(json.loads(_native.learn(own, [*words, "--", str(own)])))

"""Results as tables, figures and reports."""

import csv
import html
import io
import json
import os
import re
from collections.abc import Callable, Collection, Iterable, Sequence
from typing import TYPE_CHECKING, Any

from . import _native
from ._arguments import Path

if TYPE_CHECKING:
    import pandas as pd

_PAIRING_TEXTS = {"game", "engine", "opponent", "verdict", "engine_budget", "opponent_budget", "differences"}


class Table(list[dict[str, Any]]):
    """A list of rows, each a dict. `pandas.DataFrame(table)` and `polars.DataFrame(table)` take it."""

    def to_pandas(self) -> "pd.DataFrame":
        import pandas as pd  # noqa: PLC0415

        return pd.DataFrame(self)


def read_csv(content: str, texts: Collection[str]) -> Table:
    """Reads our own CSV, in which all columns but `texts` hold numbers."""

    def cell(column: str, text: str) -> object:
        if column in texts:
            return re.sub(r"^'(?=[\t\r]|\s*[-=+@])", "", text)  # That quote is for spreadsheets.
        return json.loads(text) if text else None

    rows = csv.DictReader(io.StringIO(content))
    return Table({column: cell(column, text) for column, text in row.items()} for row in rows)


def _game_row(record: str) -> dict[str, Any]:
    row: dict[str, Any] = json.loads(record)
    for side, cost in zip(("first", "second"), row.pop("cost"), strict=True):
        row |= {f"{side}_{figure}": total for figure, total in cost.items()}
    return row


class Results:
    """The results of a match. They print as tables, and a notebook shows the whole report."""

    def __init__(self, summary: _native.Summary, records: Callable[[], Iterable[str]]) -> None:
        self._summary, self._records = summary, records

    @classmethod
    def read(cls, logs: Path | Sequence[Path]) -> "Results":
        """Merges match logs: shards of one experiment, or several experiments."""
        paths = [logs] if isinstance(logs, str | os.PathLike) else list(logs)
        return cls(
            _native.Summary.read(paths), lambda: (it for log in paths for it in _native.read_games(log))
        )

    @property
    def pairings(self) -> Table:
        """A row for each pairing in each game at each budget, with the columns of `match --csv`."""
        return read_csv(self._summary.csv(), _PAIRING_TEXTS)

    @property
    def ratings(self) -> Table:
        """A row for each engine in each game at each budget. Only ratings of one group are comparable."""
        return Table(
            {
                "game": game["name"],
                "engine": engine["name"],
                **{limit: engine["setup"]["budget"].get(limit) for limit in ("nodes", "depth", "time")},
                **engine["total"],
                "elo": (elo := engine["rating"]["elo"] or {}).get("value"),
                "elo_lower": elo.get("lower"),
                "elo_upper": elo.get("upper"),
                "group": engine["rating"]["group"],
            }
            for game in self.to_dict()["games"]
            for engine in game["engines"]
        )

    @property
    def games(self) -> Table:
        """A row for each game played, as a log has it, with each side's cost in columns of its own."""
        return Table(map(_game_row, self._records()))

    def to_pandas(self) -> "pd.DataFrame":
        """The `pairings`."""
        return self.pairings.to_pandas()

    def to_dict(self) -> dict[str, Any]:
        """Everything, as `match --json` prints it."""
        return dict(json.loads(self._summary.json()))

    def to_csv(self) -> str:
        return self._summary.csv()

    def to_html(self) -> str:
        """One page with the figures, the tables and the method."""
        return self._summary.html()

    def to_svg(self) -> str:
        """The ratings with their error bars or, in a sweep, strength against budget."""
        return self._summary.svg()

    def save(self, path: Path) -> None:
        """Writes a .csv, .html, .json or .svg file, whole or not at all."""
        forms = {"csv": self.to_csv, "html": self.to_html, "json": self._summary.json, "svg": self.to_svg}
        form = forms.get(os.fspath(path).rpartition(".")[2].lower())
        if form is None:
            raise ValueError(f"{os.fspath(path)}: the name must end in .csv, .html, .json or .svg")
        _native.write(path, form())

    def __repr__(self) -> str:
        return self._summary.text()

    def _repr_html_(self) -> str:
        # The frame keeps the report's styles out of the notebook.
        page = html.escape(self.to_html())
        return f'<iframe sandbox srcdoc="{page}" style="width:100%;height:44rem;border:0"></iframe>'

import doctest
import re
import runpy
from pathlib import Path
from typing import Any

import pytest
import tomllib

import gamebench

ROOT = Path(__file__).parents[2]


@pytest.mark.parametrize("page", ["docs/python.md", "gamebench-python/README.md"])
def test_the_examples_run(page: str, tmp_path: Path, monkeypatch: pytest.MonkeyPatch) -> None:
    examples = re.findall(r"^```python\n(.*?)^```", (ROOT / page).read_text(encoding="utf-8"), re.S | re.M)
    assert examples
    monkeypatch.chdir(tmp_path)
    names: dict[str, object] = {"__name__": __name__}
    for example in examples:
        exec(compile(example, page, "exec"), names)


def test_the_docstring_is_right() -> None:
    assert doctest.testmod(gamebench) == (0, 3)


def test_the_script_is_the_study_of_the_manual(
    tmp_path: Path, monkeypatch: pytest.MonkeyPatch, capsys: pytest.CaptureFixture[str]
) -> None:
    match, design = gamebench.match, dict[str, Any]()

    def brief_match(games: list[str], **settings: Any) -> gamebench.Results:
        design.update(settings, games=games)
        settings.update(nodes=20, pairs=1)
        return match(["connect4", "pig"], **settings)

    monkeypatch.setattr(gamebench, "match", brief_match)
    monkeypatch.chdir(tmp_path)
    runpy.run_path(str(ROOT / "examples/study.py"))
    assert {"connect4", "pig", "connectedness", "own"} <= set(capsys.readouterr().out.split())
    written = tomllib.loads((ROOT / "docs/study.toml").read_text(encoding="utf-8"))
    assert design == written | {"out": design["out"]}

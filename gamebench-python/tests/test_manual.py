import doctest
import re
from pathlib import Path

import pytest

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

"""Python's arguments as the text that the command line reads."""

import os
from collections.abc import Iterable
from typing import TypeAlias

Path: TypeAlias = str | os.PathLike[str]
Option: TypeAlias = Path | int | float | bool


def text(value: object) -> str:
    if isinstance(value, bool):
        return str(value).lower()
    if isinstance(value, float) and value.is_integer():
        return str(int(value))  # So that 1e6 is a number of nodes.
    return os.fspath(value) if isinstance(value, os.PathLike) else str(value)


def spec(name: str, /, **options: Option | None) -> str:
    """`name:key=value,key=value`. The name may have options already."""
    quoted = {key: text(value).replace('"', '""') for key, value in options.items() if value is not None}
    pairs = ",".join(f'{key.replace("_", "-")}="{value}"' for key, value in quoted.items())
    return f"{name}{',' if ':' in name else ':'}{pairs}" if pairs else name


def flags(**values: object) -> list[str]:
    """`--key=value` for each value or item of a list, `--key` for True, and nothing for None or False."""
    words = []
    for key, value in values.items():
        flag = "--" + key.replace("_", "-")
        if isinstance(value, bool | None):
            words += [flag] if value else []
        elif isinstance(value, Iterable) and not isinstance(value, str):
            words += [f"{flag}={text(item)}" for item in value]
        else:
            words.append(f"{flag}={text(value)}")
    return words

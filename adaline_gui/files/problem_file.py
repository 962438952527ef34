"""A draft as short, readable TOML. It keeps what was typed, sound or not."""

import re
import tomllib
from collections.abc import Sequence
from dataclasses import replace
from decimal import Decimal
from itertools import zip_longest
from pathlib import Path
from typing import Any

from adaline_gui.files import disk
from adaline_gui.model import limits
from adaline_gui.model.errors import InputError, quote
from adaline_gui.model.problem.cells import Cells
from adaline_gui.model.problem.draft import Draft
from adaline_gui.model.problem.edits import with_tries
from adaline_gui.model.problem.settings import SETTINGS
from adaline_gui.model.problem.setup import TextRows, split_weights

FORMAT = 1
SUFFIX = ".toml"
KEYS = {"format", "about", "practice", "weights", "bias", "headings", "patterns", "tries", "work"}
KEYS |= {"outputs", "file-columns", "runs", "vary"}


def dumps(draft: Draft) -> bytes:
    import tomli_w

    return tomli_w.dumps(to_keys(draft)).encode(errors="replace")


def write(data: bytes, path: Path) -> None:
    with disk.replacing(path) as file:
        disk.check_bytes(len(data))
        file.write(data)


def load(path: Path) -> Draft:
    with disk.about(path):
        return from_bytes(disk.read_bytes(path))


def from_bytes(data: bytes) -> Draft:
    return loads(data.decode("utf-8-sig", errors="surrogateescape"))


def loads(text: str) -> Draft:
    if stray := re.search("[\udc80-\udcff]", text):
        line = text.count("\n", 0, stray.start()) + 1
        raise InputError(f"Line {line} is not UTF-8. Save the problem file as UTF-8.")
    # Parsing takes seconds, so refuse at once what has far more words than any problem has.
    limits.check_cells(len(text.split(maxsplit=5 * limits.CELLS)) // 4)
    try:
        return from_keys(tomllib.loads(text, parse_float=str))
    except InputError:
        raise
    except (ValueError, RecursionError) as error:
        cause = str(error).partition(";")[0]  # what follows is advice for programmers
        raise InputError(f"This is not a problem file: {cause}.") from None


def to_keys(draft: Draft) -> dict[str, Any]:
    keys: dict[str, Any] = {"format": FORMAT, "about": draft.about, "practice": draft.practice}
    keys = {key: value for key, value in keys.items() if value}
    keys |= {name: _bare(draft[name]) for name in SETTINGS if name in draft.settings}
    if draft.weights:
        joined = "; ".join(map(" ".join, draft.weights))
        keys["weights"] = joined if split_weights(joined) == draft.weights else draft.weights
    if not draft.bias:
        keys["bias"] = False
    if draft.outputs > 1:
        keys["outputs"] = draft.outputs
    if any(draft.headings):
        keys["headings"] = draft.headings
    if draft.file_columns:
        keys["file-columns"] = " ".join(draft.file_columns)
    rows = zip(*draft.columns, strict=True)
    keys["patterns"] = list(map(" ".join if all(map(_are_words, draft.columns)) else _line, rows))
    if draft.tries:
        keys["tries"] = list(map(_line, zip(*draft.tries, strict=True)))
    if draft.runs:
        keys["runs"] = _bare(draft.runs)
    if draft.vary:
        keys["vary"] = dict(draft.vary)
    if draft.work:
        work = draft.names.named(draft.work)
        keys["work"] = {name: _line(tuple(cells)) for name, cells in work.items()}
    return keys


def from_keys(keys: dict[str, Any]) -> Draft:
    version = keys.get("format")
    if type(version) is not int or version < 1:
        raise InputError(f"This is not a problem file: it needs the line format = {FORMAT}.")
    if version > FORMAT:
        raise InputError(f"format = {version} needs a newer adaline-gui; this one reads {FORMAT}.")
    for key in keys:
        if key not in KEYS and key not in SETTINGS:
            raise InputError(f"{quote(key)} is not a key of a problem file.")

    rows = _rows(keys, "patterns")
    bias = _typed(keys, "bias", True)
    width = len(rows[0]) if rows else 0
    outputs = _typed(keys, "outputs", 1)
    if not 1 <= outputs <= limits.UNITS:
        raise InputError(f"outputs must be from 1 to {limits.UNITS}.")
    inputs = width - outputs - (1 if bias else 0)
    if inputs < 1:
        needs = "x0, at least one more input" if bias else "at least one input"
        raise InputError(f"patterns: each needs {needs} and a target.")
    for number, row in enumerate(rows, 1):
        if len(row) != width:
            raise InputError(f"patterns: pattern {number} has {len(row)} cells, not {width}.")
    limits.check_size(len(rows), inputs)
    headings = _cells(keys.get("headings", [""] * width), "headings")
    if len(headings) != width:
        raise InputError(f"headings: there are {len(headings)}, but a pattern has {width} cells.")

    weights = keys.get("weights", "")
    if isinstance(weights, list) and not any(isinstance(unit, list) for unit in weights):
        keys = keys | {"weights": [weights] if weights else []}
    work, tries = _typed(keys, "work", {}), _rows(keys, "tries")
    limits.check_cells(len(tries) * max(map(len, tries), default=0))
    draft = Draft(
        tuple(map(Cells, zip(*rows, strict=True))),
        headings,
        bias,
        outputs,
        weights=split_weights(weights) if isinstance(weights, str) else _rows(keys, "weights"),
        about=_typed(keys, "about", ""),
        practice=_typed(keys, "practice", False),
        file_columns=_cells(keys.get("file-columns", ""), "file-columns"),
        vary={name: _values(name, texts) for name, texts in _typed(keys, "vary", {}).items()},
        runs=_text(keys.get("runs", ""), "runs"),
    ).with_settings(**{name: _text(keys[name], name) for name in SETTINGS if name in keys})
    if work:
        draft = _with_work(
            draft, {name: Cells(_cells(each, "work")) for name, each in work.items()}
        )
    return with_tries(draft, [*map(Cells, zip_longest(*tries, fillvalue=""))])


def _with_work(draft: Draft, work: dict[str, Cells]) -> Draft:
    """Some files have work under the other layout's names, or have w110 for w1_10."""
    names = draft.names
    other = replace(names, as_in_books=not names.as_in_books)
    spelt_out = {name.replace("_", ""): name for name in [*other.keys, *names.keys]}
    work = {spelt_out.get(name, name): cells for name, cells in work.items()}
    only_in_other = other.keys.keys() - names.keys.keys()
    if not names.hidden_units and only_in_other & work.keys():
        names = other
    return replace(draft, work=names.keyed(work))


def _bare(text: str) -> str | int | Decimal:
    """A number without quotes, where that reads back as the same text."""
    if re.fullmatch(r"0|[1-9][0-9]{0,14}", text):
        return int(text)
    is_decimal = re.fullmatch(r"[0-9]+\.[0-9]+", text) and str(Decimal(text)) == text
    return Decimal(text) if is_decimal else text


def _are_words(cells: Sequence[str]) -> bool:
    return "" not in cells and len(f"<{''.join(cells)}>".split(maxsplit=1)) == 1


def _line(cells: Sequence[str]) -> str | Sequence[str]:
    """`"1 -1 1"`, or a list where a cell is blank or has spaces."""
    joined = " ".join(cells)
    return joined if joined.split() == list(cells) else cells


def _typed(keys: dict[str, Any], key: str, default: Any) -> Any:
    if type(value := keys.get(key, default)) is not type(default):
        kinds = {bool: "true or false", str: "text in quotes", list: "a list", dict: "a table"}
        kinds[int] = "a whole number"
        raise InputError(f"{key} must be {kinds[type(default)]}.")
    return value


def _text(value: object, key: str) -> str:
    if type(value) not in (str, int):
        raise InputError(f"{key}: {quote(str(value))} is neither a number nor text.")
    return str(value)


def _cells(line: object, key: str) -> tuple[str, ...]:
    if isinstance(line, list):
        return tuple(_text(cell, key) for cell in line)
    return tuple(_text(line, key).split())


def _values(name: str, values: object) -> str:
    if name not in SETTINGS:
        raise InputError(f"vary: {quote(name)} is not a setting.")
    return "; ".join(_cells(values, "vary")) if isinstance(values, list) else _text(values, "vary")


def _rows(keys: dict[str, Any], key: str) -> TextRows:
    return tuple(_cells(line, key) for line in _typed(keys, key, []))

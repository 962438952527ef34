"""From the name of a problem file, a data file or an example, to a draft."""

from dataclasses import dataclass
from pathlib import Path
from typing import NamedTuple

from adaline_gui.files import disk, problem_file
from adaline_gui.files.examples import EXAMPLES, load_example, names_an_example
from adaline_gui.files.read.finding import find_table
from adaline_gui.files.read.importing import import_table
from adaline_gui.files.read.lines import read_lines
from adaline_gui.files.read.roles import BIASES, TARGET, guess_roles
from adaline_gui.files.read.targets_file import with_targets_from
from adaline_gui.model.errors import InputError, listing, quote
from adaline_gui.model.form import edits
from adaline_gui.model.form.draft import Draft


@dataclass(frozen=True)
class Reading:
    """What the user has said about reading a source. What is left empty is worked out."""

    bias: str = ""
    target: str = ""
    targets: str = ""
    ignore: str = ""
    sheet: str = ""
    skip_incomplete: bool = False


class Opened(NamedTuple):
    draft: Draft
    notes: list[str]
    is_data: bool  # then it came with no settings


def open_source(name: str, reading: Reading, knows_targets: bool = False) -> Opened:
    path = Path(name)
    is_example = names_an_example(name)
    if reading.bias and reading.bias not in BIASES:
        raise InputError(f"{quote(reading.bias)} is not one of {listing(BIASES)}.", where="bias")
    if not is_example and not path.exists():
        raise InputError(f"{quote(name)} is not a file, or an example: {', '.join(EXAMPLES)}.")
    if not is_example and path.suffix.lower() != problem_file.SUFFIX:
        return _data_file(path, reading, knows_targets)
    if reading.target or reading.targets or reading.ignore or reading.sheet:
        raise InputError("--target, --targets, --ignore and --sheet are for data files only.")
    draft = load_example(name.lower()) if is_example else problem_file.load(path)
    return Opened(edits.set_bias(draft, reading.bias) if reading.bias else draft, [], False)


def _data_file(path: Path, reading: Reading, knows_targets: bool) -> Opened:
    if reading.target and reading.targets:
        raise InputError("Give --target or --targets, not both.")
    with disk.about(path):
        table = find_table(read_lines(path, reading.sheet))
        apart = bool(reading.targets)
        roles = guess_roles(table, reading.target, reading.ignore, reading.bias, apart)
    if apart:
        table = with_targets_from(Path(reading.targets), table)
        roles += [TARGET] * (len(table.columns) - len(roles))
    with disk.about(path):
        draft, note, hints = import_table(
            table, roles, reading.bias, reading.skip_incomplete, knows_targets
        )
    return Opened(draft, [note, *map(str, hints)], True)

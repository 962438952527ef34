"""Where a command's tables, sentences, notes and progress go."""

import math
import sys
from argparse import Namespace
from collections.abc import Iterator, Sequence
from dataclasses import replace
from pathlib import Path

from adaline_gui.files import disk
from adaline_gui.files.write import exports
from adaline_gui.model.errors import InputError
from adaline_gui.model.numbers import with_mark
from adaline_gui.model.run.run import Run
from adaline_gui.model.table.sheet import Page, Sheet


def note(*lines: str) -> None:
    for line in filter(None, lines):
        print(line, file=sys.stderr)


def progress(text: str) -> None:
    if sys.stderr.isatty():
        print(f"{text:<40}", end="\r", file=sys.stderr, flush=True)


def finish(run: Run, rows: float = math.inf) -> Run:
    """Run to the end, or to `rows` rows, and compile the rule if that would pay."""
    why_not = ""
    while not run.advance(0.2, rows).stopped and run.rows < rows:
        progress(f"Pass {run.passes:,} of {run.problem.settings.passes:,}")
        if run.is_long and not why_not:
            why_not = run.compile()
            note(why_not)
    progress("")
    return run


def mark_of(arguments: Namespace) -> str:
    return "," if arguments.decimal_mark == "comma" else "."


def protect_inputs(output: Path, arguments: Namespace, others: Sequence[str] = ()) -> None:
    inputs = filter(None, [arguments.source, arguments.targets, arguments.test, *others])
    disk.check_not_an_input(output, map(Path, inputs))


class Output:
    def __init__(self, arguments: Namespace, other_inputs: Sequence[str] = ()) -> None:
        """An output that will not do is refused here, before any work is done."""
        self.path = Path(arguments.output) if arguments.output else None
        self.kind: str = arguments.format or exports.format_for(self.path or Path())
        self.mark = mark_of(arguments)
        if self.path:
            protect_inputs(self.path, arguments, other_inputs)
        elif self.kind == "xlsx" and sys.stdout.isatty():
            raise InputError("format = xlsx needs a file: add --output.")

    def say(self, *lines: str) -> None:
        for line in filter(None, lines):
            print(with_mark(line, self.mark))

    def write(self, sheet: Sheet, notes: Sequence[str]) -> None:
        def counted() -> Iterator[Page]:
            note(*notes)  # only now that the file has opened: an error is one line
            rows = 0
            for page in sheet.pages:
                yield page
                rows += len(page)
                if self.path or not sys.stdout.isatty():
                    progress(f"{rows:,} rows written")
            progress("")

        shown = replace(sheet, pages=counted())
        if self.path:
            exports.export(shown, self.kind, self.path, self.mark)
        else:
            sys.stdout.flush()  # what was printed comes first
            exports.write(shown, self.kind, sys.stdout.buffer, self.mark)
            sys.stdout.flush()

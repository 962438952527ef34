"""The `adaline` command. It never imports Qt."""

import io
import os
import sys
from collections.abc import Sequence

from adaline_gui.cli.arguments import parse_arguments
from adaline_gui.cli.commands import COMMANDS
from adaline_gui.model.errors import InputError


def main(words: Sequence[str] | None = None) -> int:
    if isinstance(sys.stdout, io.TextIOWrapper):
        sys.stdout.reconfigure(encoding="utf-8")  # a Windows pipe could not take Σ or −
    try:
        arguments = parse_arguments(sys.argv[1:] if words is None else words)
        status = COMMANDS[arguments.command](arguments)
        sys.stdout.flush()
    except InputError as error:
        print(f"adaline: {error}", file=sys.stderr)
        return 2
    except KeyboardInterrupt:
        return 130
    except OSError as error:
        # Python would fail again when it flushes standard output at exit.
        os.dup2(os.open(os.devnull, os.O_WRONLY), sys.stdout.fileno())
        if isinstance(error, BrokenPipeError):
            return 0
        print(f"adaline: {error.strerror}.", file=sys.stderr)
        return 2
    return status

"""The `adaline` command. It never imports Qt, and whatever goes wrong, it says so in one line."""

import errno
import io
import locale
import os
import sys
from collections.abc import Sequence
from contextlib import suppress

from adaline_gui.cli.arguments import parse_arguments
from adaline_gui.cli.commands import COMMANDS
from adaline_gui.model.errors import InputError
from adaline_gui.model.numbers import System

BAD_INPUT = 2
FAULT = 3
INTERRUPTED = 130


def main(words: Sequence[str] | None = None) -> int:
    is_closed = sys.stdout is None
    sys.stdout = sys.stdout or io.StringIO()
    sys.stderr = sys.stderr or io.StringIO()
    for stream in (sys.stdout, sys.stderr):
        if isinstance(stream, io.TextIOWrapper):  # a Windows pipe could not take Σ or −
            stream.reconfigure(encoding="utf-8", errors="backslashreplace")
    with suppress(locale.Error):
        locale.setlocale(locale.LC_NUMERIC, "")
    System.comma = locale.localeconv()["decimal_point"] == ","
    try:
        arguments = parse_arguments(sys.argv[1:] if words is None else words)
        if is_closed and not arguments.output:
            raise InputError("Standard output is closed, so there is nowhere to print.")
        status = COMMANDS[arguments.command](arguments)
        sys.stdout.flush()
    except InputError as error:
        return _fail(str(error), BAD_INPUT)
    except KeyboardInterrupt:
        return INTERRUPTED
    except OSError as error:
        with suppress(OSError):  # Python would fail again when it flushes at exit
            os.dup2(os.open(os.devnull, os.O_WRONLY), sys.stdout.fileno())
        closed_pipe = errno.EINVAL if sys.platform == "win32" else errno.EPIPE
        is_unread = error.errno in (errno.EPIPE, closed_pipe)
        return 0 if is_unread else _fail(f"{error.strerror}.", BAD_INPUT)
    except Exception as error:
        cause = " ".join(f"{type(error).__name__} {error}".split())
        return _fail(f"Something went wrong inside the program: {cause}.", FAULT)
    return status


def _fail(message: str, status: int) -> int:
    with suppress(OSError):
        print(f"adaline: {message}", file=sys.stderr)
    return status

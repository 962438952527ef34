"""Reading within the size limit, and writing that never leaves half a file."""

import os
import shutil
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import BinaryIO

from adaline_gui.model import limits
from adaline_gui.model.errors import InputError


def check_bytes(size: int, what: str = "The file") -> None:
    if size > limits.FILE_BYTES:
        raise InputError(f"{what} is over the limit of {limits.FILE_BYTES // 10**6} MB.")


@contextmanager
def about(path: Path) -> Iterator[None]:
    """Name the file in whatever goes wrong with it."""
    try:
        yield
    except InputError as error:
        raise InputError(f"{path.name}: {error}", error.field) from None
    except BrokenPipeError:
        raise
    except OSError as error:
        raise InputError(f"{path}: {error.strerror or error}.") from None


def read_bytes(path: Path) -> bytes:
    check_bytes(path.stat().st_size)
    with path.open("rb") as file:
        data = file.read(limits.FILE_BYTES + 1)  # a pipe has no size to check first
    check_bytes(len(data))
    return data


def read_text(path: Path) -> str:
    from charset_normalizer import from_bytes

    encodings = ["utf_8", "utf_16", "cp1252"]
    match = from_bytes(read_bytes(path), cp_isolation=encodings, threshold=1.0).best()
    if match is None or "\0" in str(match):
        raise InputError("This is not text in UTF-8, UTF-16 or Windows-1252.")
    return str(match)


@contextmanager
def replacing(path: Path) -> Iterator[BinaryIO]:
    """A file that takes the place of `path` only once it is complete."""
    with about(path):
        if path.exists() and not path.is_file():  # a device or a pipe cannot be replaced
            with path.open("wb") as file:
                yield file
            return
        target = path.resolve()
        partial = target.with_name(f".{target.name[:100]}.{os.getpid()}.part")
        try:
            with partial.open("wb") as file:
                yield file
                file.flush()
                os.fsync(file.fileno())
            if target.exists():
                shutil.copymode(target, partial)
            partial.replace(target)
        finally:
            partial.unlink(missing_ok=True)

"""Keep a copy of unsaved typing, to offer back if the program is cut off."""

import json
import os
import time
from collections.abc import Callable
from contextlib import suppress
from dataclasses import replace
from functools import partial
from pathlib import Path

from PySide6.QtCore import QLockFile, QStandardPaths, QTimer
from PySide6.QtWidgets import QWidget

from adaline_gui.files import disk, problem_file
from adaline_gui.model.errors import InputError
from adaline_gui.model.form.cells import Cells
from adaline_gui.model.form.draft import Draft
from adaline_gui.ui import dialogs
from adaline_gui.ui.dialogs import Button
from adaline_gui.ui.document import Document, Origin
from adaline_gui.ui.waiting import Worker, wait_for

DELAY = 300  # ms from a change to its copy


def folder() -> Path:
    place = QStandardPaths.StandardLocation.AppLocalDataLocation
    return Path(QStandardPaths.writableLocation(place), "unsaved")


def _lock_for(path: Path) -> QLockFile:
    lock = QLockFile(str(path.with_suffix(".lock")))
    lock.setStaleLockTime(0)  # stale only when its process has gone, however old it is
    return lock


def _read(path: Path) -> tuple[str, Draft]:
    try:
        kept = json.loads(path.read_bytes())
        keys = kept["keys"]
        if "columns" in kept:
            keys["patterns"] = list(map(list, zip(*kept["columns"], strict=True)))
        return str(kept["name"]), problem_file.from_keys(keys)
    except Exception as error:  # it can hold any JSON, or none
        raise InputError("This is not a copy of unsaved work.") from error


def _write(path: Path, name: str, draft: Draft) -> None:
    """The keys of a problem file, but as JSON and by column, which is far quicker to write."""
    first_row = replace(draft, columns=tuple(Cells(c[:1]) for c in draft.columns))
    head = json.dumps({"name": name, "keys": problem_file.to_keys(first_row)}, default=str)
    # One call of `dumps` on all the cells would not give way to the window until it ended.
    columns = (",".join(json.dumps(block)[1:-1] for block in c.blocks) for c in draft.columns)
    with suppress(OSError, InputError), disk.replacing(path) as file:
        file.write(f'{head[:-1]}, "columns": [[{"],[".join(columns)}]]}}'.encode())


class Recovery:
    """Each window has a copy of its own, locked while the window is open."""

    def __init__(self, document: Document) -> None:
        self.document = document
        self.path = folder() / f"{time.time_ns()}-{os.getpid()}.json"
        self._lock = _lock_for(self.path)
        self._writer = Worker(document)
        self._timer = QTimer(document, singleShot=True, interval=DELAY)
        self._timer.timeout.connect(self.write)
        document.changed.connect(self._soon)

    def write(self) -> None:
        if self._writer.is_busy:
            self._timer.start()
            return
        document = self.document
        # A full or read-only disk must not interrupt typing. Save will report it.
        with suppress(OSError):
            if not document.unsaved:
                self.path.unlink(missing_ok=True)
                return
            self.path.parent.mkdir(parents=True, exist_ok=True)
            if not self._lock.isLocked():
                self._lock.tryLock(0)
            self._writer.start(partial(_write, self.path, document.origin.name, document.draft))

    def wait(self) -> None:
        self._writer.hurry(None)

    def discard(self) -> None:
        self._timer.stop()
        self.wait()
        with suppress(OSError):
            self.path.unlink(missing_ok=True)
        self._lock.unlock()

    def offer(self, parent: QWidget, then: Callable[[], object]) -> None:
        """Ask about the copies that no open window holds, newest first, until one is restored."""
        self._offer_next(parent, sorted(folder().glob("*.json")), then)

    def _offer_next(self, parent: QWidget, paths: list[Path], then: Callable[[], object]) -> None:
        if not paths:
            then()
            return
        path = paths.pop()
        lock = _lock_for(path)
        if not lock.tryLock(0):
            self._offer_next(parent, paths, then)
            return

        def pass_over(*_: object) -> None:
            """It may be a newer version's, so it is left alone."""
            lock.unlock()
            self._offer_next(parent, paths, then)

        def ask(kept: tuple[str, Draft]) -> None:
            answer = self._ask_about(parent, path, *kept)
            lock.unlock()
            self._offer_next(parent, paths if answer == Button.Discard else [], then)

        wait_for(parent, "Reading unsaved work…", partial(_read, path), ask, pass_over, pass_over)

    def _ask_about(self, parent: QWidget, path: Path, name: str, draft: Draft) -> Button:
        question = f"{name} had unsaved changes when the program last ended. Restore them?"
        answer = dialogs.ask(parent, question, Button.Yes | Button.Discard | Button.Cancel)
        if answer == Button.Yes:
            self.document.open(draft, Origin(name, None))
            self.wait()
            self.write()
            self.wait()
        # The old copy goes only once there is a new one.
        if answer == Button.Discard or (answer == Button.Yes and self.path.exists()):
            with suppress(OSError):
                path.unlink()
        return answer

    def _soon(self) -> None:
        if not self._timer.isActive():
            self._timer.start()

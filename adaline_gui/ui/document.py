"""The draft in the window: its file, and its history for undo."""

from collections import deque
from collections.abc import Callable
from dataclasses import replace
from pathlib import Path
from typing import NamedTuple

from PySide6.QtCore import QLocale, QObject, Signal

from adaline_gui.files import problem_file
from adaline_gui.model import edits
from adaline_gui.model.draft import Draft
from adaline_gui.model.errors import InputError

UNDO_STEPS = 1000


class Origin(NamedTuple):
    name: str
    path: Path | None  # of a problem file
    saved: Draft | None  # the draft as it was opened or last saved


class Document(QObject):
    changed = Signal()
    opened = Signal()
    refused = Signal(InputError)

    def __init__(self, draft: Draft, name: str, parent: QObject) -> None:
        super().__init__(parent)
        self.draft = edits.for_the_form(draft)
        self.origin = Origin(name, None, self.draft)
        self.comma = QLocale.system().decimalPoint() == ","
        self.past: deque[tuple[Draft, Origin]] = deque(maxlen=UNDO_STEPS)
        self.future: deque[tuple[Draft, Origin]] = deque()
        self._typing_in: object = None

    @property
    def unsaved(self) -> bool:
        return self.draft != self.origin.saved

    @property
    def about(self) -> str:
        """An example's sentence goes when it may be untrue or give answers away. A file's stays."""
        _, path, saved = self.origin
        if path or not saved:
            return self.draft.about
        return (
            self.draft.about if self.draft.same_problem(saved) and not self.draft.practice else ""
        )

    def edit(self, change: Callable[[Draft], Draft], typing_in: object = None) -> bool:
        """Apply a change, or refuse it. Keystrokes with one `typing_in` make one step of undo."""
        try:
            draft = edits.for_the_form(change(self.draft))
        except InputError as error:
            self.refused.emit(error)
            return False
        if draft != self.draft:
            if typing_in is None or typing_in != self._typing_in:
                self.past.append((self.draft, self.origin))
            self.future.clear()
            self._become(draft, self.origin, typing_in)
        return True

    def open(
        self, draft: Draft, name: str, path: Path | None = None, unsaved: bool = False
    ) -> None:
        draft = edits.for_the_form(draft)
        self.past.append((self.draft, self.origin))
        self.future.clear()
        self._become(draft, Origin(name, path, None if unsaved else draft))
        self.opened.emit()

    def save(self, path: Path) -> None:
        draft = replace(self.draft, about=self.about)
        problem_file.save(draft, path)
        old, new = self.origin, Origin(path.stem, path, draft)
        for steps in (self.past, self.future):
            for k, (earlier, origin) in enumerate(list(steps)):
                if origin is old or origin.path == path:
                    steps[k] = (earlier, new)
        self._become(draft, new)

    def undo(self) -> None:
        if self.past:
            self.future.append((self.draft, self.origin))
            self._become(*self.past.pop())

    def redo(self) -> None:
        if self.future:
            self.past.append((self.draft, self.origin))
            self._become(*self.future.pop())

    def _become(self, draft: Draft, origin: Origin, typing_in: object = None) -> None:
        self.draft, self.origin, self._typing_in = draft, origin, typing_in
        self.changed.emit()

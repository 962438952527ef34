"""Open, save and close, without ever losing what was typed."""

from collections.abc import Callable
from dataclasses import replace
from pathlib import Path

from PySide6.QtCore import QSettings
from PySide6.QtWidgets import QWidget

from adaline_gui.files import disk, problem_file
from adaline_gui.files.examples import EXAMPLES, load_example, names_an_example
from adaline_gui.files.lines import Lines, read_lines, split_text
from adaline_gui.model.draft import Draft
from adaline_gui.model.errors import InputError
from adaline_gui.ui import dialogs
from adaline_gui.ui.dialogs import Button
from adaline_gui.ui.recovery import Recovery
from adaline_gui.ui.results import Results

MOST_RECENT = 8
KEPT_FOR_A_NEW_FILE = ("layout", "decimals")


def recent_files() -> list[Path]:
    return [Path(name) for name in str(QSettings().value("recent", "")).split("\n") if name]


def _remember(path: Path) -> None:
    paths = dict.fromkeys([path.resolve(), *recent_files()])
    QSettings().setValue("recent", "\n".join(map(str, list(paths)[:MOST_RECENT])))


class FileActions:
    def __init__(self, window: QWidget, results: Results) -> None:
        self.window, self.results, self.document = window, results, results.document
        self.recovery = Recovery(self.document)

    def begin(self, source: str | None) -> None:
        """Offer back any work that was cut off, then open what the command line named."""
        self.recovery.offer(self.window)
        if source and names_an_example(source):
            self.open_example(source.lower())
        elif source:
            self.open_path(Path(source))

    def may_discard(self) -> bool:
        if not self.document.unsaved:
            return True
        question = f"Save the changes to {self.document.origin.name}?"
        answer = dialogs.ask(self.window, question, Button.Save | Button.Discard | Button.Cancel)
        return answer == Button.Discard or (answer == Button.Save and self.save())

    def new(self) -> None:
        if self.may_discard():
            self.document.open(replace(load_example("and"), about=""), "Untitled")

    def open_example(self, name: str) -> None:
        if self.may_discard():
            self.document.open(load_example(name), EXAMPLES[name])

    def open(self) -> None:
        kinds = f"Problems and data (*{problem_file.SUFFIX} {dialogs.DATA_FILES})"
        if path := dialogs.file_to_open(self.window, kinds):
            self.open_path(path)

    def open_path(self, path: Path) -> None:
        path = path.absolute()
        is_problem = path.suffix.lower() == problem_file.SUFFIX
        try:
            draft = problem_file.load(path) if is_problem else self._data_file(path)
        except InputError as error:
            dialogs.warn(self.window, str(error))
            return
        before = self.document.origin
        if draft and self.may_discard():
            just_saved_there = (
                self.document.origin is not before and self.document.origin.path == path
            )
            if not just_saved_there:
                self.document.open(draft, path.stem, path if is_problem else None)
            _remember(path)

    def paste_training_set(self, text: str) -> None:
        try:
            draft = self._preview("the clipboard", lambda _: split_text(text), self.document.draft)
        except InputError as error:
            dialogs.warn(self.window, str(error))
            return
        if draft and self.document.edit(lambda _: draft):
            self.results.go()

    def save(self) -> bool:
        return (
            self._save_to(self.document.origin.path)
            if self.document.origin.path
            else self.save_as()
        )

    def save_as(self) -> bool:
        name = self.document.origin.name
        path = dialogs.file_to_save(self.window, name, "Problem file", problem_file.SUFFIX)
        return path is not None and self._save_to(path)

    def _save_to(self, path: Path) -> bool:
        try:
            self.document.save(path)
        except InputError as error:
            dialogs.warn(self.window, str(error))
            return False
        _remember(path)
        self.results.told.emit(f"Saved {path.name}.")
        return True

    def _data_file(self, path: Path) -> Draft | None:
        old = self.document.draft
        kept = {name: old[name] for name in KEPT_FOR_A_NEW_FILE}
        base = Draft(old.columns, old.headings, old.bias).with_settings(**kept)
        with disk.about(path):
            return self._preview(path.name, lambda sheet: read_lines(path, sheet), base)

    def _preview(self, name: str, read: Callable[[str], Lines], base: Draft) -> Draft | None:
        from adaline_gui.ui.import_dialog import ImportDialog

        dialog = ImportDialog(self.window, name, read, base, self.document.comma)
        draft = dialog.draft if dialog.exec() else None
        dialog.deleteLater()
        return draft

"""Copy a picture, or save it as a file."""

from collections.abc import Callable
from functools import partial

from PySide6.QtWidgets import QApplication, QMenu, QWidget

from adaline_gui.figures import pictures
from adaline_gui.model.errors import InputError
from adaline_gui.ui import dialogs
from adaline_gui.ui.files.sheet_tools import path_to_write
from adaline_gui.ui.results import Results, Then


def picture_menu(
    parent: QWidget,
    results: Results,
    picture: Callable[[], pictures.Picture | None],
    when_ready: Callable[[Then], object] = lambda then: then(),
) -> QMenu:
    """`when_ready` can first bring what is drawn up to date with the form."""

    def copy() -> None:
        drawn = picture()
        if drawn:
            QApplication.clipboard().setImage(pictures.as_image(drawn))
            results.told.emit("Copied the picture.")

    def save(suffix: str) -> None:
        drawn = picture()
        if not drawn:
            return
        inputs = results.document.origin.files
        path = path_to_write(
            parent, parent.accessibleName(), pictures.KINDS[suffix], suffix, inputs
        )
        if not path:
            return
        try:
            pictures.save(drawn, suffix, path)
            results.told.emit(f"Saved {path.name}.")
        except InputError as error:
            dialogs.warn(parent, error.without_flags)

    menu = QMenu(parent.accessibleName(), parent)
    menu.addAction("&Copy as a picture", partial(when_ready, copy))
    for suffix, title in pictures.KINDS.items():
        menu.addAction(f"Save as {title}…", partial(when_ready, partial(save, suffix)))
    return menu

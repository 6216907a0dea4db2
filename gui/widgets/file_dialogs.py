"""The system's file dialog and file manager."""

from collections.abc import Callable
from pathlib import Path

from PySide6.QtCore import QSize, QStandardPaths, Qt, QUrl
from PySide6.QtGui import QDesktopServices
from PySide6.QtWidgets import QFileDialog, QWidget

from gui.theme import letters
from gui.widgets.dialog import room_for

_LAST = "exchange_folder"


def ask_file(
    parent: QWidget,
    title: str,
    start: Path,
    act: Callable[[Path], object],
    *,
    saving: bool,
    kinds: str = "Campaigns (*.json)",
) -> None:
    dialog = QFileDialog(parent, title, str(start), f"{kinds};;All files (*)")
    dialog.setAttribute(Qt.WidgetAttribute.WA_DeleteOnClose)
    # For Qt's own dialog, which stands in where the desktop has none.
    wanted = QSize(letters(parent, 96), letters(parent, 60))
    dialog.resize(wanted.boundedTo(room_for(parent).size()))
    if saving:
        dialog.setAcceptMode(QFileDialog.AcceptMode.AcceptSave)
        dialog.setDefaultSuffix(start.suffix[1:] or "json")
    else:
        dialog.setFileMode(QFileDialog.FileMode.ExistingFile)
    dialog.accepted.connect(lambda: act(Path(dialog.selectedFiles()[0])))
    dialog.open()


def last_folder(window: QWidget) -> Path:
    """Where imports and exports start."""
    documents = QStandardPaths.writableLocation(QStandardPaths.StandardLocation.DocumentsLocation)
    folder = Path(window.property(_LAST) or documents)
    return folder if folder.is_dir() else Path.home()


def remember_folder(window: QWidget, file: Path) -> None:
    window.setProperty(_LAST, str(file.parent))


def show_folder(folder: Path) -> None:
    QDesktopServices.openUrl(QUrl.fromLocalFile(str(folder)))

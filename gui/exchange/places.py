"""The folder that file dialogs start in."""

from pathlib import Path

from PySide6.QtCore import QStandardPaths
from PySide6.QtWidgets import QWidget

_LAST = "exchange_folder"


def last_folder(window: QWidget) -> Path:
    documents = QStandardPaths.writableLocation(QStandardPaths.StandardLocation.DocumentsLocation)
    folder = Path(window.property(_LAST) or documents)
    return folder if folder.is_dir() else Path.home()


def remember_folder(window: QWidget, file: Path) -> None:
    window.setProperty(_LAST, str(file.parent))

"""The short dialogs: a message with a choice, a name, and a file."""

from collections.abc import Callable
from datetime import datetime, timedelta
from pathlib import Path

from PySide6.QtCore import Qt, QUrl
from PySide6.QtGui import QDesktopServices
from PySide6.QtWidgets import QFileDialog, QWidget

from gui.widgets.containers import Stack, labelled
from gui.widgets.dialog import Dialog
from gui.widgets.fields import name_field
from gui.widgets.labels import Label, note


def when(moment: datetime) -> str:
    today = datetime.now().date()
    near = {today: "Today", today - timedelta(days=1): "Yesterday"}
    return f"{near[moment.date()]}, {moment:%H:%M}" if moment.date() in near else dated(moment)


def dated(moment: datetime) -> str:
    return f"{moment.day} {moment:%b %Y, %H:%M}"


def message(parent: QWidget, title: str, *paragraphs: str, aside: str = "") -> Dialog:
    """Add its buttons, and `open` it."""
    labels = [Label(title, "heading", wrap=True), *(Label(text, wrap=True) for text in paragraphs)]
    content = Stack(*labels, *([note(aside)] if aside else []))
    content.body.addStretch(1)
    for label in content.findChildren(Label):
        label.setTextInteractionFlags(Qt.TextInteractionFlag.TextSelectableByMouse)
    return Dialog(parent, "Oakheart", content, width=68)


def ask_name(
    parent: QWidget, title: str, name: str, verb: str, act: Callable[[str], object], *more: QWidget
) -> None:
    field = name_field(name)
    content = Stack(labelled("Campaign name", field), *more)
    content.body.addStretch(1)
    dialog = Dialog(parent, title, content, width=56)
    dialog.add_button(verb, lambda: act(field.require()), primary=True)
    dialog.add_button("Cancel")
    dialog.open()
    field.setFocus()
    field.selectAll()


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
    if saving:
        dialog.setAcceptMode(QFileDialog.AcceptMode.AcceptSave)
        dialog.setDefaultSuffix(start.suffix[1:] or "json")
    else:
        dialog.setFileMode(QFileDialog.FileMode.ExistingFile)
    dialog.accepted.connect(lambda: act(Path(dialog.selectedFiles()[0])))
    dialog.open()


def show_folder(folder: Path) -> None:
    QDesktopServices.openUrl(QUrl.fromLocalFile(str(folder)))

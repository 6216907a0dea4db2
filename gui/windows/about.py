"""The version, the sources of the rules, and the licences of what Oakheart is built on."""

import platform
from pathlib import Path

from PySide6.QtCore import qVersion
from PySide6.QtWidgets import QPlainTextEdit, QWidget

import resources
from engine.version import __version__
from gui.theme import MARGIN
from gui.widgets.choices import Choice
from gui.widgets.containers import Stack, labelled, side_by_side
from gui.widgets.dialog import Dialog
from gui.widgets.labels import Label, note
from gui.widgets.logo import logo
from gui.widgets.paragraph import Paragraph

_LOGO_SIZE = 64
_CREDITS = (
    "Sting follows the Roleplaying Rules page of the Sting site, at"
    " sampsonships.freeservers.com/stingrules.html.",
    "The AD&D house rules follow the Skills page of the Croi Duire campaign wiki, as Croi Duire"
    " left it on 3 April 2015. They build on Advanced Dungeons & Dragons, 2nd Edition.",
    "The games belong to their authors, who have no part in Oakheart. Dungeons & Dragons is a"
    " trademark of Wizards of the Coast.",
)


def _heading() -> QWidget:
    versions = note(f"Qt {qVersion()}, Python {platform.python_version()}")
    name = Label(f"Oakheart {__version__}", "answer")
    emblem = logo(_LOGO_SIZE)
    emblem.setFixedWidth(_LOGO_SIZE)
    return side_by_side(emblem, Stack(name, versions, gap=0), gap=MARGIN)


def _licences() -> tuple[QWidget, QWidget]:
    """A list of the texts, and the one that is picked. A packaged build has one more."""
    notices = resources.path("licences/notices.txt")
    others = sorted(set(notices.parent.glob("*.txt")) - {notices})
    titles = [(notices, "Third-party notices"), *((path, path.stem) for path in others)]
    choice: Choice[Path] = Choice(notices, titles)
    text = QPlainTextEdit(notices.read_text("utf-8"))
    text.setAccessibleName("Licence text")
    text.setReadOnly(True)
    text.setTabChangesFocus(True)
    choice.when_edited(lambda path: text.setPlainText(path.read_text("utf-8")))
    return labelled("Licences", choice), text


def about_dialog(parent: QWidget) -> Dialog:
    choice, text = _licences()
    content = Stack(_heading(), *map(Paragraph, _CREDITS), choice, text)
    content.body.setStretchFactor(text, 1)
    dialog = Dialog(parent, "About Oakheart", content, width=84, lines=28)
    dialog.add_button("Close")
    return dialog

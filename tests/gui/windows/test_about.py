import re

from PySide6.QtWidgets import QPlainTextEdit

from engine.version import __version__
from gui.windows.about import about_dialog
from tests.gui.driver import settle
from tests.gui.test_layout import sample


def show_about(app):
    dialog = about_dialog(app.window)
    dialog.show()
    dialog.activateWindow()
    settle()


def test_about_gives_the_version_and_credits_both_rule_sets(launch):
    app = launch(sample())
    show_about(app)
    for words in (f"Oakheart {__version__}", "Sting site", "Croi Duire campaign wiki"):
        assert words in app.text()
    app.click("Close")
    assert app.front is app.window


def test_about_shows_the_notices_and_then_the_licence_picked(launch):
    app = launch(sample())
    show_about(app)
    text = app.find("Licence text", QPlainTextEdit)
    assert "You may replace those files" in text.toPlainText()
    app.choose("Licences", "LGPL-3.0")
    assert re.match(r"\s*GNU LESSER GENERAL PUBLIC LICENSE\s+Version 3", text.toPlainText())

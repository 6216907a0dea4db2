"""The icons on the tabs, and the box that opens the command bar."""

import pytest
from PySide6.QtCore import QPoint
from PySide6.QtGui import QIcon
from PySide6.QtTest import QTest

from gui import theme
from gui.shell.command_bar.bar import CommandBar
from tests.engine.evening import evening
from tests.gui.driver import LEFT, settle


def inks(bar, index, state):
    image = bar.tabIcon(index).pixmap(bar.iconSize(), state=state).toImage()
    points = ((x, y) for x in range(image.width()) for y in range(image.height()))
    return {image.pixelColor(*at).name() for at in points if image.pixelColor(*at).alpha() == 255}


def test_icons_arrive_without_moving_a_tab_and_follow_the_theme(launch, qtbot, monkeypatch):
    monkeypatch.setattr("gui.shell.tab_row._AFTER_THE_PAINT_MS", 60_000)
    app = launch(evening())
    bar, tabs = app.window.tabs.bar, range(app.window.tabs.bar.count())
    places = [bar.tabRect(index) for index in tabs]
    assert not inks(bar, 0, QIcon.State.On)
    app.window.tab_row._timer.start(0)
    qtbot.waitUntil(lambda: all(theme.LIGHT.muted in inks(bar, i, QIcon.State.Off) for i in tabs))
    settle()
    assert [bar.tabRect(index) for index in tabs] == places
    app.command("Dark theme")
    qtbot.waitUntil(lambda: theme.DARK.accent in inks(bar, 0, QIcon.State.On))


@pytest.mark.parametrize(
    ("size", "percent"), [((1366, 768), 100), ((1093, 614), 100), ((1366, 768), 200)]
)
def test_a_click_on_the_finder_opens_the_command_bar(launch, size, percent):
    app = launch(evening(), size=size, text_percent=percent)
    finder = app.find("Find or do anything")
    QTest.mouseClick(finder, LEFT, pos=QPoint(finder.width() - 9, finder.height() // 2))
    settle()
    assert app.window.findChild(CommandBar).isVisible()

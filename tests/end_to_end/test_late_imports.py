"""A process imports NumPy and pyqtgraph only once, so each of these has a process of its own."""

import subprocess
import sys
import threading

import pytest
from PySide6.QtCore import QTimer
from PySide6.QtWidgets import QApplication

from gui.warm_up import WarmUp
from gui.widgets.chart import Chart
from tests.benchmarks.campaigns import sample
from tests.end_to_end.real_app import ROOT
from tests.engine.party import evening
from tests.gui.fixtures import open_window


def imported_on_threads():
    elsewhere = set()

    def note(event, arguments):
        if event == "import" and threading.current_thread() is not threading.main_thread():
            elsewhere.add(arguments[0].partition(".")[0])

    sys.addaudithook(note)
    return elsewhere


def nothing_of_qt_is_imported_on_a_thread():
    elsewhere = imported_on_threads()
    open_window(evening(), "Checks").wait()
    assert "pyqtgraph" in sys.modules
    assert "numpy" in elsewhere
    assert not elsewhere & {"PySide6", "pyqtgraph", "gui"}


def rehearsing_leaves_numpy_to_a_thread():
    elsewhere = imported_on_threads()
    app = open_window(sample())
    warm_up = WarmUp(app.window)
    app.window.session.asked.emit()
    while not warm_up.finished:
        app.wait()
    assert "numpy" in elsewhere


def keys_work_halfway_through_the_import():
    app = open_window(evening(), "Checks")
    charts = app.visible(Chart)
    unfinished = []

    def write_a_note():
        if "pyqtgraph" in sys.modules and not unfinished:
            unfinished.append(not hasattr(sys.modules["pyqtgraph"], "PlotWidget"))
            app.press("Ctrl+M")
            app.answer("Rain")

    timer = QTimer(timeout=write_a_note)
    timer.start(0)
    app.wait()
    assert unfinished == [True]
    assert app.journal() == "Rain"
    assert charts
    assert not any(chart.drawing.place.isIdentity() for chart in charts)


@pytest.mark.parametrize(
    "check",
    [
        nothing_of_qt_is_imported_on_a_thread,
        rehearsing_leaves_numpy_to_a_thread,
        keys_work_halfway_through_the_import,
    ],
)
def test_in_a_new_process(check):
    command = [sys.executable, "-m", "tests.end_to_end.test_late_imports", check.__name__]
    result = subprocess.run(command, cwd=ROOT, capture_output=True, text=True)
    assert result.returncode == 0, result.stderr
    assert "Traceback" not in result.stderr


if __name__ == "__main__":
    QApplication([])
    globals()[sys.argv[1]]()

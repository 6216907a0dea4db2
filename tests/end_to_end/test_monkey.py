"""`pytest tests/end_to_end/test_monkey.py --monkeys=100` runs more seeds than the usual few."""

from PySide6.QtGui import QDesktopServices

from engine.storage.reading import read_campaign
from tests.end_to_end.monkey import Monkey

STEPS = 1000


def pytest_generate_tests(metafunc):
    metafunc.parametrize("seed", range(metafunc.config.getoption("--monkeys")))


def test_random_use_raises_nothing_and_leaves_a_file_that_reloads_equal(start, seed, monkeypatch):
    # Random keys must not start a file manager.
    monkeypatch.setattr(QDesktopServices, "openUrl", lambda url: True)
    app = start(demo=True)
    session = app.window.session
    changes = []
    session.changed.connect(lambda: changes.append(None))
    monkey = Monkey(app, seed)
    try:
        monkey.run(STEPS)
    finally:
        print(*monkey.log[-25:], sep="\n")
    assert len(changes) > 10
    assert app.manager.autosave.flush()
    if app.manager.path:
        assert read_campaign(app.manager.path) == app.campaign

import os
import sys
from pathlib import Path

from hypothesis import HealthCheck, settings

from gui.system_libraries import missing_libraries_advice

# Qt splits this option at colons, so the path is relative to keep a Windows drive out of it.
_SCREEN = os.path.relpath(Path(__file__).parent / "data" / "screen.json")
os.environ.setdefault("QT_QPA_PLATFORM", f"offscreen:configfile={_SCREEN}")
os.environ.setdefault("QT_STYLE_OVERRIDE", "fusion")
if advice := missing_libraries_advice():
    raise SystemExit(advice)

pytest_plugins = ["tests.gui.fixtures"]

settings.register_profile(
    "seeded",
    derandomize=True,
    deadline=None,
    database=None,
    max_examples=60,
    suppress_health_check=[HealthCheck.too_slow],
)
settings.load_profile("seeded")


def pytest_collection_modifyitems(config, items):
    elsewhere = {
        item
        for item in items
        if (mark := item.get_closest_marker("only_on")) and sys.platform not in mark.args
    }
    config.hook.pytest_deselected(items=list(elsewhere))
    items[:] = [item for item in items if item not in elsewhere]


def pytest_addoption(parser):
    parser.addoption("--cases", type=Path, action="append", help="a file of rule cases to run")
    parser.addoption("--monkeys", type=int, default=4, help="how many seeds the monkey test runs")

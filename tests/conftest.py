import os
from pathlib import Path

import pytest
from hypothesis import HealthCheck, settings

os.environ.setdefault("QT_QPA_PLATFORM", "offscreen")

settings.register_profile(
    "seeded",
    derandomize=True,
    deadline=None,
    database=None,
    max_examples=60,
    suppress_health_check=[HealthCheck.too_slow],
)
settings.load_profile("seeded")


def pytest_addoption(parser):
    default = Path(__file__).parent / "data" / "cases.jsonl"
    parser.addoption("--cases", type=Path, default=default, help="a file of rule cases to run")


@pytest.hookimpl(tryfirst=True)
def pytest_cmdline_main(config):
    from gui.system_libraries import missing_libraries_advice

    if advice := missing_libraries_advice():
        raise pytest.UsageError(advice)

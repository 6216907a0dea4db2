"""Runs the rule cases: model-written, one JSON object a line with `rule`, `given` and `expect`."""

import json
from importlib import import_module
from pathlib import Path

import pytest

from engine.core.referee import Forbidden, ValueNeeded

DATA = Path(__file__).parents[1] / "data"


def pytest_generate_tests(metafunc):
    cases = {
        (path.stem, number): json.loads(line)
        for path in metafunc.config.getoption("--cases") or sorted(DATA.glob("*cases.jsonl"))
        for number, line in enumerate(path.read_text(encoding="utf-8-sig").splitlines(), 1)
        if line.strip()
    }
    ids = [f"{case['rule']}-{number}" for (_, number), case in cases.items()]
    metafunc.parametrize("case", cases.values(), ids=ids)


def test_case(case):
    try:
        answers = import_module(f"tests.engine.cases.{case['rule']}").run(case["given"])
    except Forbidden:
        answers = {"refused": True}
    except ValueNeeded as question:
        # The rules lack a number, such as the price of a free item, so only the GM can go on.
        answers = {"refused": True, "asks": str(question)}
    tolerance = 0.015 if case["rule"].endswith("encounter") else 1e-9
    for key, expected in case["expect"].items():
        if isinstance(answers.get(key), float) and expected is not None:
            expected = pytest.approx(expected, rel=0, abs=tolerance)
        assert {"refused": False, **answers}.get(key, answers) == expected, key

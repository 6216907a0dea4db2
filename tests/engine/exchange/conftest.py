import pytest

from engine.exchange.describe import describe
from tests.engine.exchange.sheets import as_text


@pytest.fixture
def check(tmp_path):
    def checking(contents, name="list.csv"):
        contents = as_text(contents) if isinstance(contents, list) else contents
        (tmp_path / name).write_bytes(contents.encode() if isinstance(contents, str) else contents)
        return describe(tmp_path / name)

    return checking

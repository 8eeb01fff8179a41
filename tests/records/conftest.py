from contextlib import closing

import pytest

from fivedice.store.database import Database


@pytest.fixture
def database(tmp_path):
    with closing(Database(tmp_path / "fivedice.sqlite3")) as opened:
        yield opened


@pytest.fixture
def other_database(tmp_path):
    with closing(Database(tmp_path / "other.sqlite3")) as opened:
        yield opened

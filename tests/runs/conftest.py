import pytest

from tests.runs.desk import Desk


@pytest.fixture
def desk(db):
    return Desk()

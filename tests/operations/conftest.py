import os

import pytest

from tests.operations.deployment import Deployment
from tests.operations.servers import new_database


@pytest.fixture
def embedded(tmp_path):
    with Deployment(tmp_path / "embedded") as site:
        yield site


@pytest.fixture
def site(tmp_path):
    """A site on PostgreSQL and Redis where the tests have them, and otherwise an embedded one."""
    variables = {}
    if server := os.environ.get("TEST_DATABASE_URL"):
        variables = {"DATABASE_URL": new_database(server), "REDIS_URL": os.environ["TEST_REDIS_URL"]}
    with Deployment(tmp_path / "site", **variables) as site:
        yield site

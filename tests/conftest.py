import os
from pathlib import Path

import pytest


@pytest.fixture(scope="session")
def reference_data():
    """The folder of real data, which may not be redistributed with the project."""
    folder = os.environ.get("DECISIONSITE_REFERENCE_DATA")
    if not folder:
        pytest.skip("DECISIONSITE_REFERENCE_DATA does not name a folder of reference data")
    return Path(folder)

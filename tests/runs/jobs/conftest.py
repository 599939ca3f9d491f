import pytest

from decisionsite import catalog
from decisionsite.core.tables import Source
from decisionsite.runs import drafts, jobs
from tests.accounts.people import new_workspace

NAMES = Source("names.csv", b"name\nAda Quill\nBo Marsh\nCy Thorn\n")


@pytest.fixture
def queue(transactional_db, monkeypatch):
    """Gives a function that submits a run of a test method. The catalog holds no other methods."""
    methods = {"quick-draw": "QUICK", "long-draw": "LONG"}
    entries = {key: catalog.Entry(f"tests.runs.jobs.methods:{name}", "") for key, name in methods.items()}
    monkeypatch.setattr(catalog, "ENTRIES", entries)
    workspace, owner = new_workspace()

    def submit(method="quick-draw", **options):
        run = drafts.create(workspace, owner, catalog.load(method), {"names": NAMES}, options, seed=7)
        jobs.submit(run)
        return run

    return submit

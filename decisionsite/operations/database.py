"""Whether a database's tables are those of the installed version."""

from django.db import DEFAULT_DB_ALIAS, connections
from django.db.migrations.executor import MigrationExecutor

from decisionsite.operations import RefusalError


def require_current() -> None:
    if not is_current():
        raise RefusalError("The database is not set up for this version. Run “decisionsite migrate” first.")


def is_current(alias: str = DEFAULT_DB_ALIAS) -> bool:
    executor = MigrationExecutor(connections[alias])
    known = executor.loader.disk_migrations
    unknown = set(executor.loader.applied_migrations) - set(known)
    if any(app in ("accounts", "runs") for app, _ in unknown):
        raise RefusalError("This data was saved by a later version of Decision Site. Install that version.")
    return not executor.migration_plan(executor.loader.graph.leaf_nodes())

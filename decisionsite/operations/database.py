"""Keeping the database's tables in step with the installed version."""

from argparse import Namespace

from django.core.management import call_command
from django.db import DEFAULT_DB_ALIAS, connection, connections
from django.db.migrations.executor import MigrationExecutor

from decisionsite.operations import RefusalError


def migrate(args: Namespace) -> None:
    upgrade()
    print("The database is up to date.")


def upgrade() -> None:
    """Apply what migrations are missing, after a copy of the embedded database has been put aside."""
    if is_current():
        return
    if connection.vendor == "sqlite" and connection.introspection.table_names():
        from decisionsite.operations.backups import keep_safety_copy

        print(f"Upgrading the database. The old one is kept for 30 days as {keep_safety_copy('upgrade')}")
    call_command("migrate", verbosity=0, skip_checks=True)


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

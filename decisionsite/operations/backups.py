"""Backing up, restoring and upgrading.

A backup is a SQLite file, whichever database it came from, so that migrations can bring it up to date.
"""

import shutil
import sqlite3
import tempfile
from argparse import Namespace
from collections.abc import Iterator
from contextlib import closing, contextmanager
from datetime import datetime
from pathlib import Path

from django.apps import apps
from django.contrib.sessions.models import Session
from django.core.management import call_command
from django.core.management.color import no_style
from django.db import DEFAULT_DB_ALIAS as LIVE
from django.db import DatabaseError, connection, connections, transaction
from django.db.models import Model

from decisionsite.accounts.models import User
from decisionsite.core.wording import counted
from decisionsite.operations import RefusalError, database
from decisionsite.runs.models import Heartbeat, Run
from decisionsite.storage import private_file, safety_copies

COPY = "backup"
SAVED_APPS = ("accounts", "account", "socialaccount", "runs")


def backup(args: Namespace) -> None:
    file: Path = args.file
    if file.exists():
        raise RefusalError(f"{file} exists already. Choose another name.")
    if not file.parent.is_dir():
        raise RefusalError(f"There is no folder {file.parent}. Make it, or choose another.")
    if not connection.introspection.table_names():
        raise RefusalError("There is no site here to back up. Check DECISIONSITE_DATA and DATABASE_URL.")
    _save(file)
    print(f"Saved to {file}. It holds personal data: keep it where only you can read it.")


def restore(args: Namespace) -> None:
    with tempfile.TemporaryDirectory(dir=safety_copies()) as folder:
        # Migrations change the file, so they get a copy.
        copy = shutil.copyfile(args.file, Path(folder) / "restoring")
        with _opened(copy):
            _require_whole_backup(args.file)
            if not database.is_current(COPY):
                call_command("migrate", database=COPY, verbosity=0, skip_checks=True)
        upgrade()
        if User.objects.exists():
            print(f"What the site held until now is kept for 30 days as {_keep_safety_copy('restore')}")
        with _opened(copy):
            _replace_rows(COPY, LIVE)
    print(f"Restored {counted(Run.objects.count(), 'run')}. Everyone must sign in again.")


def migrate(args: Namespace) -> None:
    upgrade()
    print("The database is up to date.")


def upgrade() -> None:
    """Apply what migrations are missing, after a copy of the embedded database has been put aside."""
    if database.is_current():
        return
    if connection.vendor == "sqlite" and connection.introspection.table_names():
        print(f"Upgrading the database. The old one is kept for 30 days as {_keep_safety_copy('upgrade')}")
    call_command("migrate", verbosity=0, skip_checks=True)


def _keep_safety_copy(occasion: str) -> Path:
    path = safety_copies() / f"before-{occasion}-{datetime.now():%Y-%m-%d-%H%M%S-%f}.sqlite3"
    _save(path)
    return path


def _save(file: Path) -> None:
    """Write one moment's state of the site. The file appears only once it is whole."""
    with tempfile.TemporaryDirectory(dir=file.parent) as folder:
        draft = private_file(Path(folder) / "draft")
        if connection.vendor == "sqlite":
            _snapshot_sqlite(draft)
        else:
            _snapshot_postgresql(draft)
        draft.replace(file)


def _snapshot_sqlite(file: Path) -> None:
    with connection.cursor() as cursor:
        cursor.execute("VACUUM INTO %s", [str(file)])
    # A session's key would sign in whoever read it.
    with closing(sqlite3.connect(file)) as copy:
        if Session._meta.db_table in connection.introspection.table_names():
            copy.executescript(f"PRAGMA secure_delete=ON; DELETE FROM {Session._meta.db_table}")


def _snapshot_postgresql(file: Path) -> None:
    if not database.is_current():
        raise RefusalError(
            "The database is another version’s. Back it up with that version, or with pg_dump."
        )
    with _opened(file):
        call_command("migrate", database=COPY, verbosity=0, skip_checks=True)
        with transaction.atomic(), connection.cursor() as cursor:
            cursor.execute("SET TRANSACTION ISOLATION LEVEL REPEATABLE READ, READ ONLY")
            _replace_rows(LIVE, COPY)


def _require_whole_backup(name: Path) -> None:
    try:
        with connections[COPY].cursor() as cursor:
            is_whole = cursor.execute("PRAGMA integrity_check").fetchone() == ("ok",)
        if is_whole and Run._meta.db_table in connections[COPY].introspection.table_names():
            return
    except DatabaseError:
        pass
    raise RefusalError(f"{name} is damaged, or is no backup of this site. Nothing was changed.")


def _replace_rows(source: str, target: str) -> None:
    """Make one database hold what the other does, in one transaction."""
    models: list[type[Model]] = [
        model for app in SAVED_APPS for model in apps.get_app_config(app).get_models() if model != Heartbeat
    ]
    tables = [model._meta.db_table for model in models]
    sql = connections[target].ops
    with transaction.atomic(using=target), connections[target].cursor() as cursor:
        for statement in sql.sql_flush(no_style(), [*tables, Session._meta.db_table]):
            cursor.execute(statement)
        for model in models:
            # A row at a time, since one may hold a large upload. A raw save keeps its timestamps.
            for row in model._default_manager.using(source).iterator(chunk_size=1):
                row.save_base(raw=True, force_insert=True, using=target)
        for statement in sql.sequence_reset_sql(no_style(), models):
            cursor.execute(statement)


@contextmanager
def _opened(file: Path) -> Iterator[None]:
    described = {LIVE: {"ENGINE": "django.db.backends.sqlite3", "NAME": file}}
    connections.settings[COPY] = connections.configure_settings(described)[LIVE]
    try:
        yield
    finally:
        connections[COPY].close()
        del connections[COPY], connections.settings[COPY]

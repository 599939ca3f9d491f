import os
import subprocess
from datetime import timedelta

import pytest
from django.db import connection
from django.utils import timezone

from decisionsite.accounts.models import Workspace
from decisionsite.runs.expiry import delete_expired
from decisionsite.runs.models import InputFile, Run, Status
from decisionsite.storage import data_folder, safety_copies
from tests.accounts.people import example_draft, new_workspace


def days_ago(days):
    return timezone.now() - timedelta(days=days)


def test_only_abandoned_drafts_and_runs_past_their_retention_are_deleted(transactional_db):
    strict, default = new_workspace("strict"), new_workspace("default")
    Workspace.objects.filter(pk=strict[0].pk).update(retention_days=10)
    cases = {
        "abandoned draft": (default, Status.DRAFT, 31, None),
        "recent draft": (strict, Status.DRAFT, 29, None),
        "old, kept by default": (default, Status.FINISHED, 4000, 4000),
        "past retention": (strict, Status.FINISHED, 11, 11),
        "failed, past retention": (strict, Status.FAILED, 11, 11),
        "within retention": (strict, Status.FINISHED, 50, 9),
        "still waiting": (strict, Status.QUEUED, 50, None),
    }
    for name, (place, status, edited, ended) in cases.items():
        times = {
            "created_at": days_ago(5000),
            "edited_at": days_ago(edited),
            "ended_at": ended and days_ago(ended),
        }
        Run.objects.filter(pk=example_draft(*place).pk).update(name=name, status=status, **times)

    delete_expired()

    kept = {"recent draft", "old, kept by default", "within retention", "still waiting"}
    assert {run.name for run in Run.objects.all()} == kept
    assert {file.run.name for file in InputFile.objects.all()} == kept


def test_a_deleted_upload_leaves_no_trace_in_the_embedded_databases_files(transactional_db):
    if connection.vendor != "sqlite":
        pytest.skip("PostgreSQL reuses the space of deleted rows in its own time")
    run = example_draft(*new_workspace())
    run.files.update(data=b"Ada Quill " * 5000)
    delete_expired()

    def is_on_disk():
        # Closing a file in this process would drop SQLite's locks on it.
        files = data_folder().glob("test.sqlite3*")
        return subprocess.call(["grep", "-q", "Ada Quill", *files]) == 0

    assert is_on_disk()
    run.delete()
    delete_expired()
    new_workspace("next writer")

    assert not is_on_disk()


def test_old_safety_copies_go_but_the_users_own_backups_stay(transactional_db):
    ages = {"before-upgrade-old.sqlite3": 31, "before-upgrade-new.sqlite3": 29, "mine.sqlite3": 400}
    for name, days in ages.items():
        (safety_copies() / name).touch()
        os.utime(safety_copies() / name, (days_ago(days).timestamp(),) * 2)

    delete_expired()

    assert {name for name in ages if not (safety_copies() / name).exists()} == {"before-upgrade-old.sqlite3"}

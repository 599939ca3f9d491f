import os
from datetime import timedelta

from django.utils import timezone

from decisionsite.accounts.models import Workspace
from decisionsite.runs.expiry import delete_expired
from decisionsite.runs.models import InputFile, Run, Status
from decisionsite.storage import safety_copies
from tests.accounts.people import example_draft, new_workspace


def days_ago(days):
    return timezone.now() - timedelta(days=days)


def test_only_abandoned_drafts_and_runs_past_their_retention_are_deleted(db):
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


def test_old_safety_copies_go_but_the_users_own_backups_stay(db):
    ages = {"before-upgrade-old.sqlite3": 31, "before-upgrade-new.sqlite3": 29, "mine.sqlite3": 400}
    for name, days in ages.items():
        (safety_copies() / name).touch()
        os.utime(safety_copies() / name, (days_ago(days).timestamp(),) * 2)

    delete_expired()

    assert {name for name in ages if not (safety_copies() / name).exists()} == {"before-upgrade-old.sqlite3"}

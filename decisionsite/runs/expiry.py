"""Personal data is kept no longer than it is wanted."""

import time
from datetime import timedelta

from django.contrib.sessions.models import Session
from django.db import connection
from django.utils import timezone

from decisionsite.accounts.models import Invitation, Workspace
from decisionsite.runs.models import Heartbeat, Run, Status
from decisionsite.storage import safety_copies

DRAFT_LIFE = timedelta(days=30)
SAFETY_COPY_LIFE = timedelta(days=30)


def delete_expired() -> None:
    now = timezone.now()
    Run.objects.filter(status=Status.DRAFT, edited_at__lt=now - DRAFT_LIFE).delete()
    for workspace, days in Workspace.objects.values_list("pk", "retention_days"):
        if days is not None:
            ended = Run.objects.filter(workspace=workspace).exclude(status=Status.DRAFT)
            ended.filter(ended_at__lt=now - timedelta(days=days)).delete()
    Invitation.objects.filter(expires_at__lt=now).delete()
    Session.objects.filter(expire_date__lt=now).delete()
    Heartbeat.objects.filter(alive_until__lt=now - timedelta(days=1)).delete()
    if connection.vendor == "sqlite":
        # Deleted rows stay in the files until the write-ahead log has been played into the database.
        with connection.cursor() as cursor:
            cursor.execute("PRAGMA wal_checkpoint(PASSIVE)")
    for copy in safety_copies().glob("before-*.sqlite3"):
        if time.time() - copy.stat().st_mtime > SAFETY_COPY_LIFE.total_seconds():
            copy.unlink(missing_ok=True)

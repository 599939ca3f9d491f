"""A run before it is run: made from files or from an earlier run, and edited without losing anything."""

import re
from collections.abc import Iterator, Mapping
from contextlib import contextmanager
from datetime import datetime
from itertools import count
from typing import Any

from django.db import transaction
from django.utils import timezone

from decisionsite.accounts.models import User, Workspace
from decisionsite.core.exports import table_csv
from decisionsite.core.method import AnyMethod
from decisionsite.core.pipeline import draw_seed
from decisionsite.core.tables import Source
from decisionsite.core.wording import printable
from decisionsite.runs.models import InputFile, Run, Status
from decisionsite.runs.outcomes import report_of

NAME_LENGTH = 180
"""Leaves room in a run's name for its version."""


@transaction.atomic
def create(
    workspace: Workspace,
    user: User,
    method: AnyMethod,
    sources: Mapping[str, Source],
    options: Mapping[str, Any],
    *,
    name: str = "",
    seed: int | None = None,
    parent: Run | None = None,
) -> Run:
    draft = Run.objects.create(
        workspace=workspace,
        created_by=user,
        parent=parent,
        method_key=method.key,
        name=name or _default_name(method, sources),
        options=dict(options),
        seed=draw_seed() if seed is None else seed,
    )
    for key, source in sources.items():
        put_file(draft, key, source)
    return draft


@contextmanager
def editing(run: Run, user: User, seen_at: datetime | None = None) -> Iterator[Run]:
    """Lock and give the draft that takes a change to this run: itself, or else its next version.

    Colleagues share that next version, so their changes add up. Where one of them has run it since
    ``seen_at``, the change goes on from there.
    """
    with transaction.atomic():
        run = _locked(run)
        while run.status != Status.DRAFT:
            follower = run.reruns.filter(status=Status.DRAFT).first()
            if seen_at:
                follower = run.reruns.filter(queued_at__gt=seen_at).first() or follower
            run = _locked(follower) if follower else _next_version(run, user)
        yield run
        run.edited_at = timezone.now()
        run.save(update_fields=["options", "seed", "edited_at"])


@transaction.atomic
def mark_final(run: Run, is_final: bool) -> None:
    """Tell a next version that is already open, too, unless it was given files of its own."""
    before = _inherited(_locked(run))
    Run.objects.filter(pk=run.pk, status=Status.FINISHED).update(is_final=is_final)
    after = _inherited(_locked(run))
    open_drafts = run.reruns.select_for_update().filter(status=Status.DRAFT)
    for draft in open_drafts:
        own = draft.sources()
        for key in report_of(run).handover:
            if own.get(key) == before.get(key):
                draft.files.filter(input_key=key).delete()
                if key in after:
                    put_file(draft, key, after[key])
    open_drafts.update(edited_at=timezone.now())


def put_file(draft: Run, key: str, source: Source) -> None:
    name = printable(source.name)[-NAME_LENGTH:]
    content = {"name": name, "data": source.data, "reading": source.reading.model_dump(mode="json")}
    InputFile.objects.update_or_create(run=draft, input_key=key, defaults=content)


def _default_name(method: AnyMethod, sources: Mapping[str, Source]) -> str:
    files = [sources[spec.key].name for spec in method.inputs if spec.key in sources]
    return printable(": ".join([method.title, *files[:1]]))[:NAME_LENGTH]


def _locked(run: Run) -> Run:
    return Run.objects.select_for_update().get(pk=run.pk)


def _next_version(run: Run, user: User) -> Run:
    """Copy the files, options and seed, so that only what she changes can change the result."""
    numbered = re.fullmatch(r"(.*), version (\d{1,6})", run.name)
    stem, version = (numbered[1], int(numbered[2])) if numbered else (run.name, 1)
    taken = _names_of_relatives(run)
    names = (f"{stem[:NAME_LENGTH]}, version {number}" for number in count(version + 1))
    name = next(name for name in names if name not in taken)
    sources = _inherited(run)
    return create(run.workspace, user, run.method, sources, run.options, name=name, seed=run.seed, parent=run)


def _names_of_relatives(run: Run) -> set[str]:
    """Name all versions of a run, since going back to an early one starts a second line of them."""
    while run.parent:
        run = run.parent
    names, generation = set[str](), [run]
    while generation:
        names.update(relative.name for relative in generation)
        generation = list(Run.objects.filter(parent__in=generation))
    return names


def _inherited(run: Run) -> dict[str, Source]:
    """Give the files of a run's next version: its own, and once it is final what its result hands over."""
    if not run.is_final:
        return run.sources()
    report = report_of(run)
    tables = {table.key: table for table in report.tables}
    handed = {key: Source(f"{name}.csv", table_csv(tables[name])) for key, name in report.handover.items()}
    return run.sources() | handed

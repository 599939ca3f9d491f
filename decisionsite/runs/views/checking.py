"""The check page: what was understood, what must be mended, and the button that runs it."""

import time
from typing import Any

from django.contrib import messages
from django.http import HttpRequest, HttpResponseBase
from django.shortcuts import redirect
from django.views.decorators.http import require_POST

from decisionsite.accounts.access import user_of
from decisionsite.accounts.models import Role
from decisionsite.core.tables import Input, Reading
from decisionsite.runs import drafts, jobs
from decisionsite.runs.access import run_view
from decisionsite.runs.checks import Check, check_of
from decisionsite.runs.forms import OptionsForm, ReadingForm
from decisionsite.runs.models import UNDER_WAY, InputFile, Run, Status
from decisionsite.runs.views.responses import report_page

MOST_ISSUES = 500
"""A file with more is wrong throughout. The download has them all."""
PATIENCE_SECONDS = 0.5
"""A run that ends within this goes straight to its results, with no progress page between."""


def check_page(request: HttpRequest, draft: Run, form: OptionsForm | None = None) -> HttpResponseBase:
    method, check = draft.method, check_of(draft)
    errors, given = check.findings.errors, {file.input_key: file for file in draft.files.defer("data")}
    files = [_file_summary(spec, given.get(spec.key), check) for spec in method.inputs]
    context = {
        "form": form or OptionsForm(draft),
        "error_count": len(errors),
        "errors": [
            {"issue": issue, "absent": bool(issue.input) and issue.input not in given}
            for issue in errors[:MOST_ISSUES]
        ],
        "warnings": check.findings.warnings,
        "proposed": [spec.key for spec in method.inputs if spec.propose and spec.key not in given],
        "files": [file for file in files if file["upload"] or file["spec"].required],
        "unused": [file["spec"] for file in files if not file["upload"] and not file["spec"].required],
    }
    mistakes = {"mistakes.txt": lambda: "\n".join(map(str, errors)).encode()}
    return report_page(request, draft, check.preview, "runs/check.html", context, mistakes)


def _file_summary(spec: Input, upload: InputFile | None, check: Check) -> dict[str, Any]:
    table = check.tops.get(spec.key)
    summary: dict[str, Any] = {"spec": spec, "upload": upload, "table": table}
    if upload and spec.roles:
        form = ReadingForm(spec, table, Reading.model_validate(upload.reading))
        first_rows = [
            (line, [(column.cells[index], column.role) for column, _ in form.columns])
            for index, line in enumerate(table.lines if table else [])
        ]
        summary |= {"form": form, "first_rows": first_rows, "length": check.lengths.get(spec.key)}
    return summary


@run_view(Role.EDITOR)
@require_POST
def submit(request: HttpRequest, run: Run) -> HttpResponseBase:
    """Save the settings and, unless only a new check was asked for, run."""
    form = OptionsForm(run, request.POST)
    if run.status != Status.DRAFT and not (form.is_valid() and _differs(form, run)):
        return redirect(run)  # a second click, or a colleague was first
    if not form.is_valid():
        return check_page(request, run, form)
    draft = run
    if form.has_changed():
        with drafts.editing(run, user_of(request)) as draft:
            form.apply_to(draft)
    if "check" in request.POST:
        return redirect(draft)
    if check_of(draft).findings.errors:
        messages.error(request, "It has not been run: there is something to mend first.")
    else:
        jobs.submit(draft)
        _wait_a_moment(draft)
    return redirect(draft)


def _differs(form: OptionsForm, run: Run) -> bool:
    stored = {**run.options, "seed": run.seed}
    return any(form.cleaned_data[name] != stored.get(name) for name in form.changed_data)


def _wait_a_moment(run: Run) -> None:
    unfinished = Run.objects.filter(pk=run.pk, status__in=UNDER_WAY)
    deadline = time.monotonic() + PATIENCE_SECONDS
    while time.monotonic() < deadline and unfinished.exists():
        time.sleep(0.01)

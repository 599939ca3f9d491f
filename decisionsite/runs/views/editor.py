"""Typing into an input table."""

from collections.abc import Sequence
from itertools import zip_longest

from django.contrib import messages
from django.core.exceptions import BadRequest
from django.core.paginator import Paginator
from django.http import HttpRequest, HttpResponseBase, QueryDict
from django.shortcuts import redirect, render

from decisionsite.accounts.access import user_of
from decisionsite.accounts.models import Role
from decisionsite.core.browsing import select
from decisionsite.core.errors import InputError
from decisionsite.core.report import DataTable
from decisionsite.core.tables import Input
from decisionsite.core.wording import printable
from decisionsite.runs import drafts
from decisionsite.runs.access import run_view
from decisionsite.runs.forms import SeenForm
from decisionsite.runs.models import Run, Status
from decisionsite.runs.views.responses import input_or_404
from decisionsite.runs.worksheets import Row, Worksheet, open_worksheet

CELLS_A_PAGE = 1200
MOST_COLUMNS = 400
EMPTY_ROWS = 5


@run_view(Role.EDITOR)
def edit(request: HttpRequest, run: Run, input_key: str) -> HttpResponseBase:
    spec = input_or_404(run.method, input_key)
    try:
        if request.method == "POST":
            return _save(request, run, spec)
        if draft := run.reruns.filter(status=Status.DRAFT).first():
            return redirect("runs:edit", draft.pk, input_key)
        return _show(request, run, spec, open_worksheet(run.method, spec, run.sources()))
    except InputError as refusal:
        messages.error(request, str(refusal))
        return redirect(run)


def _show(request: HttpRequest, run: Run, spec: Input, sheet: Worksheet) -> HttpResponseBase:
    width, search = len(sheet.headings), request.GET.get("search", "")
    if not 0 < width <= MOST_COLUMNS:
        raise InputError(
            "This file cannot be edited here. Change it in your spreadsheet and upload it again."
        )
    shown = sheet.shown_rows()
    found = select(DataTable.untitled(sheet.headings, shown), search)
    page = Paginator(found, CELLS_A_PAGE // width).get_page(request.GET.get("page"))
    rows = [shown[index] for index in page] + [[""] * width] * EMPTY_ROWS
    unchanged = [(row, row) for row in rows]
    return _page(request, run, spec, sheet.headings, unchanged, sheet.hints(), page=page, search=search)


def _save(request: HttpRequest, run: Run, spec: Input) -> HttpResponseBase:
    headings = request.POST.getlist("heading")
    changes = _changes(request.POST, len(headings))
    seen = SeenForm(request.POST)
    with drafts.editing(
        run, user_of(request), seen.cleaned_data["seen_at"] if seen.is_valid() else None
    ) as draft:
        sheet = open_worksheet(draft.method, spec, draft.sources())
        clashes = sheet.apply(changes, headings)
        if changes or not draft.files.filter(input_key=spec.key).exists():
            drafts.put_file(draft, spec.key, sheet.source())
    if clashes:
        # Her rows come back as new ones, beside the rows as they are now.
        typed = [([""] * len(headings), after) for _, after in clashes]
        now = [row for row in sheet.shown_rows() if row[0] in {before[0] for before, _ in clashes}]
        current = [(row, row) for row in now if sheet.headings == headings]
        return _page(request, draft, spec, headings, current + typed, clashes=len(clashes))
    return redirect("runs:edit", draft.pk, spec.key) if "stay" in request.POST else redirect(draft)


def _changes(data: QueryDict, width: int) -> list[tuple[Row, Row]]:
    before, after = data.getlist("was"), list(map(printable, data.getlist("cell")))
    if not width or len(before) != len(after) or len(after) % width:
        raise BadRequest
    pairs = [(before[at : at + width], after[at : at + width]) for at in range(0, len(after), width)]
    removed = set(data.getlist("remove"))
    typed = ((old, [""] * width if str(line) in removed else new) for line, (old, new) in enumerate(pairs))
    return [(old, new) for old, new in typed if old != new]


def _page(
    request: HttpRequest,
    run: Run,
    spec: Input,
    headings: Row,
    rows: list[tuple[Row, Row]],
    hints: Sequence[str] = (),
    **more: object,
) -> HttpResponseBase:
    columns = list(zip_longest(headings, hints, fillvalue=""))
    lines = [(any(before), list(zip(headings, before, after, strict=True))) for before, after in rows]
    return render(
        request, "runs/edit.html", {"run": run, "spec": spec, "columns": columns, "rows": lines, **more}
    )

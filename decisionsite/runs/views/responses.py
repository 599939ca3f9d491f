"""Answers that several views give."""

import io
from collections.abc import Callable, Mapping
from typing import Any

from django.http import FileResponse, Http404, HttpRequest, HttpResponseBase
from django.shortcuts import render

from decisionsite import catalog
from decisionsite.core import drawing
from decisionsite.core.downloads import downloads
from decisionsite.core.method import AnyMethod
from decisionsite.core.report import Report
from decisionsite.core.tables import Input
from decisionsite.presenting import ShownTable, present
from decisionsite.runs.models import Run

CONTENT_TYPES = {"csv": "text/csv; charset=utf-8", "svg": "image/svg+xml", "png": "image/png"}


def method_or_404(key: str) -> AnyMethod:
    if key not in catalog.ENTRIES:
        raise Http404
    return catalog.load(key)


def input_or_404(method: AnyMethod, key: str) -> Input:
    for spec in method.inputs:
        if spec.key == key:
            return spec
    raise Http404


def attachment(name: str, content: bytes) -> FileResponse:
    # Any other kind is plain bytes, so that no browser runs what a user uploaded.
    content_type = CONTENT_TYPES.get(name.rpartition(".")[2], "application/octet-stream")
    return FileResponse(io.BytesIO(content), as_attachment=True, filename=name, content_type=content_type)


def report_page(
    request: HttpRequest,
    run: Run,
    report: Report,
    template: str,
    context: Mapping[str, Any],
    more_files: Mapping[str, Callable[[], bytes]] | None = None,
    *,
    whole: bool = False,
) -> HttpResponseBase:
    """Show a report; or, as the query string asks, give one of its files or a page of one of its tables."""
    query = request.GET.dict()
    if name := query.get("download"):
        files = {**downloads(report), **(more_files or {})}
        if name not in files:
            raise Http404
        return attachment(name, files[name]())
    shared = {"run": run, "report": report, "details_url": f"{run.get_absolute_url()}rows/"}
    if "HX-Request" in request.headers:
        for table in [*report.tables, *(chart.numbers for chart in report.charts)]:
            if table.key == query.get("table"):
                return render(request, "report/table.html", {**shared, "shown": ShownTable(table, query)})
        raise Http404
    width = drawing.NARROW if request.COOKIES.get("narrow") == "1" else drawing.WIDE
    sections = present(report, query, width, whole=whole)
    return render(request, template, {**shared, "sections": sections, **context})

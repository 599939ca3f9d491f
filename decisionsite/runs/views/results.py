"""A run's own page, whatever its state, and the pages of its rows."""

from django.http import Http404, HttpRequest, HttpResponseBase
from django.shortcuts import render
from django.template.loader import select_template
from django_htmx.http import HttpResponseClientRefresh

from decisionsite.accounts.models import Role
from decisionsite.core.errors import Issue
from decisionsite.presenting import record_context, record_files
from decisionsite.runs import jobs
from decisionsite.runs.access import run_view
from decisionsite.runs.models import UNDER_WAY, Run, Status
from decisionsite.runs.outcomes import outcome_of, report_of
from decisionsite.runs.views.checking import MOST_ISSUES, check_page
from decisionsite.runs.views.responses import report_page


@run_view(Role.VIEWER)
def show(request: HttpRequest, run: Run) -> HttpResponseBase:
    if run.status == Status.DRAFT:
        return check_page(request, run)
    if run.status == Status.FINISHED:
        return _results_page(request, run)
    if run.status in UNDER_WAY:
        return render(request, "runs/waiting.html", _progress_context(run))
    issues = [Issue.model_validate(issue) for issue in run.issues[:MOST_ISSUES]]
    return render(request, "runs/stopped.html", {"run": run, "issues": issues})


@run_view(Role.VIEWER)
def progress(request: HttpRequest, run: Run) -> HttpResponseBase:
    if run.status not in UNDER_WAY:
        return HttpResponseClientRefresh()
    return render(request, "runs/progress.html", _progress_context(run))


@run_view(Role.VIEWER)
def detail(request: HttpRequest, run: Run, key: str) -> HttpResponseBase:
    outcome = outcome_of(run)
    report = run.method.detail and run.method.detail(outcome.result, key)
    if not report:
        raise Http404
    context = {"outcome": outcome, "actions": _template_of(run, "-row")}
    return report_page(request, run, report, "runs/detail.html", context, whole=True)


def _progress_context(run: Run) -> dict[str, object]:
    return {"run": run, "doing": jobs.waiting_reason(run) if run.status == Status.QUEUED else run.activity}


def _results_page(request: HttpRequest, run: Run) -> HttpResponseBase:
    outcome, report = outcome_of(run), report_of(run)
    context = {
        **record_context(run.method, outcome),
        "inputs_url": f"{run.get_absolute_url()}files/",
        "reruns": run.reruns.all(),
        "actions": _template_of(run),
    }
    records = record_files(run.method, outcome, report)
    return report_page(request, run, report, "runs/results.html", context, records)


def _template_of(run: Run, suffix: str = "") -> object:
    """Find the buttons that a method adds to a page, if it has any."""
    return select_template([f"actions/{run.method_key}{suffix}.html", "actions/none.html"])

"""What a coordinator does with a finished assignment: pin, mark final, compare and send out."""

from uuid import UUID

from django.contrib import messages
from django.core.paginator import Paginator
from django.http import HttpRequest, HttpResponseBase
from django.shortcuts import get_object_or_404, redirect, render
from django.views.decorators.http import require_POST

from assignment.forms import RuleForm
from assignment.report import changes
from assignment.report import lists as listing
from assignment.result import Result
from decisionsite.accounts.access import user_of
from decisionsite.accounts.models import Role
from decisionsite.core import exports
from decisionsite.core.errors import InputError
from decisionsite.presenting import present
from decisionsite.runs import drafts
from decisionsite.runs.access import run_view
from decisionsite.runs.models import Run, Status
from decisionsite.runs.outcomes import result_of
from decisionsite.runs.views.responses import attachment, input_or_404, report_page
from decisionsite.runs.worksheets import open_worksheet

RUNS_TO_COMPARE = 30
LISTS_A_PAGE = 200


@run_view(Role.EDITOR)
@require_POST
def add_rule(request: HttpRequest, run: Run) -> HttpResponseBase:
    cohort, form = result_of(run, Result).cohort, RuleForm(request.POST)
    if not form.is_valid():
        messages.error(request, f"Name a student and a {cohort.option_noun}.")
        return redirect(run)
    try:
        with drafts.editing(run, user_of(request), form.cleaned_data["seen_at"]) as draft:
            rules = open_worksheet(draft.method, input_or_404(draft.method, "rules"), draft.sources())
            form.add_to(rules, cohort)
            drafts.put_file(draft, "rules", rules.source())
    except InputError as refusal:
        messages.error(request, f"Mend the pins and bans of the next version first. {refusal}")
        return redirect(run)
    messages.success(request, "The rule is saved, and holds in every later version. Run again to apply it.")
    return redirect(draft)


@run_view(Role.EDITOR)
@require_POST
def mark_final(request: HttpRequest, run: Run) -> HttpResponseBase:
    result_of(run, Result)
    drafts.mark_final(run, request.POST.get("final") == "yes")
    return redirect(run)


@run_view(Role.VIEWER)
def compare(request: HttpRequest, run: Run, other_id: UUID | None = None) -> HttpResponseBase:
    result_of(run, Result)
    others = run.workspace.runs.filter(method_key=run.method_key, status=Status.FINISHED).exclude(pk=run.pk)
    if other_id is None:
        page = Paginator(others, RUNS_TO_COMPARE).get_page(request.GET.get("page"))
        return render(request, "assignment/choose_run.html", {"run": run, "others": page})
    before, after = sorted([run, get_object_or_404(others, pk=other_id)], key=lambda one: one.created_at)
    report = changes.compare(result_of(before, Result), result_of(after, Result))
    return report_page(request, run, report, "assignment/compare.html", {"before": before, "after": after})


@run_view(Role.VIEWER)
def lists(request: HttpRequest, run: Run) -> HttpResponseBase:
    result = result_of(run, Result)
    busy = [supervisor for supervisor, load in enumerate(result.tally.loads) if load]
    page = Paginator(busy, LISTS_A_PAGE).get_page(request.GET.get("page"))
    sections = present(listing.supervisor_lists(result, list(page)), {}, standalone=True)
    return render(request, "assignment/lists.html", {"run": run, "sections": sections, "page": page})


@run_view(Role.VIEWER)
def mail_merge(request: HttpRequest, run: Run) -> HttpResponseBase:
    return attachment("mail-merge.xlsx", exports.workbook([listing.mail_merge(result_of(run, Result))]))

"""What can be done to a run as a whole."""

from django.contrib import messages
from django.http import Http404, HttpRequest, HttpResponseBase
from django.shortcuts import redirect, render
from django.views.decorators.http import require_POST

from decisionsite import catalog
from decisionsite.accounts.access import user_of
from decisionsite.accounts.models import Role
from decisionsite.core.tables import Source
from decisionsite.runs import drafts, jobs, outcomes
from decisionsite.runs.access import run_view
from decisionsite.runs.forms import RenameForm
from decisionsite.runs.models import Run


@run_view(Role.EDITOR)
@require_POST
def cancel(request: HttpRequest, run: Run) -> HttpResponseBase:
    jobs.cancel(run)
    return redirect(run)


@run_view(Role.EDITOR)
@require_POST
def retry(request: HttpRequest, run: Run) -> HttpResponseBase:
    jobs.submit(run)
    return redirect(run)


@run_view(Role.EDITOR)
@require_POST
def rerun(request: HttpRequest, run: Run) -> HttpResponseBase:
    with drafts.editing(run, user_of(request)) as draft:
        return redirect(draft)


@run_view(Role.EDITOR)
@require_POST
def next_step(request: HttpRequest, run: Run) -> HttpResponseBase:
    report = outcomes.report_of(run)
    for step in report.next_steps:
        if step.label == request.POST.get("step"):
            at_hand = run.sources() | {name: Source(name, data) for name, data in report.files.items()}
            sources = {key: at_hand[name] for key, name in step.files.items() if name in at_hand}
            method = catalog.load(step.method)
            return redirect(drafts.create(run.workspace, user_of(request), method, sources, step.options))
    raise Http404


@run_view(Role.EDITOR)
def rename(request: HttpRequest, run: Run) -> HttpResponseBase:
    form = RenameForm(request.POST or None, initial={"name": run.name}, label_suffix="")
    if not form.is_valid():
        return render(request, "runs/rename.html", {"run": run, "form": form})
    Run.objects.filter(pk=run.pk).update(name=form.cleaned_data["name"])
    return redirect(run)


@run_view(Role.EDITOR)
def delete(request: HttpRequest, run: Run) -> HttpResponseBase:
    if request.method != "POST":
        return render(request, "runs/delete.html", {"run": run})
    run.delete()
    outcomes.forget()
    messages.success(request, f"“{run.name}” is deleted, with its files and results.")
    return redirect(run.workspace)

"""Changes to a draft's files, from the check page."""

from dataclasses import replace

from django.contrib import messages
from django.http import HttpRequest, HttpResponseBase
from django.shortcuts import get_object_or_404, redirect
from django.views.decorators.http import require_POST

from decisionsite.accounts.access import user_of
from decisionsite.accounts.models import Role
from decisionsite.runs import drafts
from decisionsite.runs.access import run_view
from decisionsite.runs.checks import check_of
from decisionsite.runs.forms import MendForm, ReadingForm, uploaded_source
from decisionsite.runs.models import Run
from decisionsite.runs.views.responses import attachment, input_or_404


@run_view(Role.VIEWER)
def download(request: HttpRequest, run: Run, input_key: str) -> HttpResponseBase:
    source = get_object_or_404(run.files, input_key=input_key).source
    return attachment(source.name, source.data)


@run_view(Role.EDITOR)
@require_POST
def upload(request: HttpRequest, run: Run, input_key: str) -> HttpResponseBase:
    source = uploaded_source(input_or_404(run.method, input_key), request.POST, request.FILES)
    if source is None:
        messages.error(request, "Choose a file, or paste some cells, first.")
        return redirect(run)
    with drafts.editing(run, user_of(request)) as draft:
        # Misspellings recur in a newer export, but its rows and columns may have moved.
        if earlier := draft.files.filter(input_key=input_key).first():
            kept = source.reading.model_copy(update={"corrections": earlier.source.reading.corrections})
            source = replace(source, reading=kept)
            if earlier.source.reading.left_out:
                messages.warning(request, "You had left rows out of the old file. The new one is read whole.")
            if earlier.source.reading.roles:
                messages.warning(
                    request, "What you typed into the old file, or set for its columns, is not carried over."
                )
        drafts.put_file(draft, input_key, source)
    return redirect(draft)


@run_view(Role.EDITOR)
@require_POST
def remove(request: HttpRequest, run: Run, input_key: str) -> HttpResponseBase:
    with drafts.editing(run, user_of(request)) as draft:
        draft.files.filter(input_key=input_key).delete()
    return redirect(draft)


@run_view(Role.EDITOR)
@require_POST
def reread(request: HttpRequest, run: Run, input_key: str) -> HttpResponseBase:
    """Read a file with another sheet, encoding or roles."""
    spec = input_or_404(run.method, input_key)
    table = check_of(run).tops.get(input_key)
    with drafts.editing(run, user_of(request)) as draft:
        source = get_object_or_404(draft.files, input_key=input_key).source
        form = ReadingForm(spec, table, source.reading, request.POST)
        if form.is_valid():
            drafts.put_file(draft, input_key, replace(source, reading=form.new_reading()))
        else:
            messages.error(request, "That file has changed meanwhile. Look at its columns again.")
    return redirect(draft)


@run_view(Role.EDITOR)
@require_POST
def mend(request: HttpRequest, run: Run, input_key: str) -> HttpResponseBase:
    form = MendForm(request.POST)
    if not form.is_valid():
        messages.error(request, "Give the row’s number, as your spreadsheet shows it.")
        return redirect(run)
    with drafts.editing(run, user_of(request)) as draft:
        source = get_object_or_404(draft.files, input_key=input_key).source
        drafts.put_file(draft, input_key, replace(source, reading=form.applied_to(source.reading)))
    return redirect(draft)

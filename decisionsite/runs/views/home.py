"""The home page, and the ways to start a run."""

from django.core.paginator import Paginator
from django.http import Http404, HttpRequest, HttpResponseBase
from django.shortcuts import redirect, render
from django.views.decorators.http import require_POST

from decisionsite import catalog
from decisionsite.accounts.access import signed_in, user_of, workspace_view
from decisionsite.accounts.models import Role, Workspace
from decisionsite.core.exports import csv_bytes
from decisionsite.runs import drafts
from decisionsite.runs.forms import uploaded_source
from decisionsite.runs.views.responses import attachment, input_or_404, method_or_404
from decisionsite.runs.worksheets import template_rows

RUNS_A_PAGE = 10


@signed_in
def start(request: HttpRequest) -> HttpResponseBase:
    return redirect(Workspace.of(user_of(request)).first() or "accounts:new-workspace")


@workspace_view(Role.VIEWER)
def home(request: HttpRequest, workspace: Workspace) -> HttpResponseBase:
    others = {
        title: [(catalog.load(key), catalog.ENTRIES[key].summary) for key in catalog.keys_of(app)]
        for app, title in catalog.OTHER_APPS.items()
    }
    runs = Paginator(workspace.runs.all(), RUNS_A_PAGE).get_page(request.GET.get("page"))
    context = {"main": catalog.load(catalog.MAIN_METHOD), "others": others, "runs": runs}
    return render(request, "runs/home.html", context)


@workspace_view(Role.EDITOR)
def new(request: HttpRequest, workspace: Workspace, method_key: str) -> HttpResponseBase:
    method = method_or_404(method_key)
    if request.method != "POST":
        context = {
            "method": method,
            "summary": catalog.ENTRIES[method_key].summary,
            "needed": [spec for spec in method.inputs if spec.required],
            "optional": [spec for spec in method.inputs if not spec.required],
        }
        return render(request, "runs/new.html", context)
    given = {spec.key: uploaded_source(spec, request.POST, request.FILES) for spec in method.inputs}
    sources = {key: source for key, source in given.items() if source}
    return redirect(drafts.create(workspace, user_of(request), method, sources, {}))


@workspace_view(Role.EDITOR)
@require_POST
def example(request: HttpRequest, workspace: Workspace, method_key: str) -> HttpResponseBase:
    method = method_or_404(method_key)
    for chosen in method.examples:
        if chosen.key == request.POST.get("example"):
            sources, name = chosen.sources(), f"Example: {chosen.title}"
            return redirect(
                drafts.create(workspace, user_of(request), method, sources, chosen.options, name=name)
            )
    raise Http404


@signed_in
def template(request: HttpRequest, method_key: str, input_key: str) -> HttpResponseBase:
    spec = input_or_404(method_or_404(method_key), input_key)
    return attachment(f"{spec.key}.csv", csv_bytes(template_rows(spec)))

"""Submit, poll, cancel and fetch. A token acts as its user, under the same rules as her pages."""

from collections.abc import Callable
from typing import Annotated, Any
from uuid import UUID

from django.core.exceptions import PermissionDenied
from django.db import transaction
from django.http import Http404, HttpRequest, HttpResponse, HttpResponseBase
from ninja import NinjaAPI
from ninja import Status as Answer
from ninja.errors import HttpError
from ninja.errors import ValidationError as BadParameters
from ninja.security import HttpBearer
from pydantic import Field

from decisionsite import __version__
from decisionsite.accounts.access import enter, user_of
from decisionsite.accounts.models import ApiToken, Role, User, digest_of
from decisionsite.core import pipeline
from decisionsite.core.downloads import downloads
from decisionsite.core.errors import InputError, Issue
from decisionsite.core.wording import printable
from decisionsite.presenting import record_files
from decisionsite.runs import drafts, jobs, outcomes
from decisionsite.runs.access import open_run
from decisionsite.runs.api.schemas import Refusal, RunList, RunState, RunSummary, WorkspaceSummary
from decisionsite.runs.api.submissions import read_submission
from decisionsite.runs.models import Run, Status
from decisionsite.runs.views.responses import attachment, method_or_404

RUNS_A_PAGE = 100
Offset = Annotated[int, Field(ge=0, le=2**31)]


class Token(HttpBearer):
    def authenticate(self, request: HttpRequest, token: str) -> User | None:
        found = ApiToken.objects.select_related("user").filter(digest=digest_of(token)).first()
        if found is None:
            return None
        request.user = found.user
        return found.user


api = NinjaAPI(
    title="Decision Site", version=__version__, auth=Token(), urls_namespace="api", openapi_url=None
)


@api.get("workspaces", response=list[WorkspaceSummary])
def list_workspaces(request: HttpRequest) -> list[WorkspaceSummary]:
    """Your workspaces, oldest first."""
    memberships = user_of(request).memberships.select_related("workspace").order_by("workspace__created_at")
    return [
        WorkspaceSummary(
            id=member.workspace.pk, name=member.workspace.name, role=Role(member.role).name.lower()
        )
        for member in memberships
    ]


@api.get("workspaces/{uuid:workspace_id}/runs", response=RunList)
def list_runs(request: HttpRequest, workspace_id: UUID, offset: Offset = 0) -> RunList:
    """A workspace's runs, newest first, 100 at a time."""
    runs = enter(request, workspace_id, Role.VIEWER).runs.defer("issues")
    return RunList(count=runs.count(), items=list(map(RunSummary.of, runs[offset : offset + RUNS_A_PAGE])))


@api.post("workspaces/{uuid:workspace_id}/runs/{method_key}", response={202: RunState, 422: Refusal})
def submit(request: HttpRequest, workspace_id: UUID, method_key: str) -> Answer[RunState]:
    workspace, method = enter(request, workspace_id, Role.EDITOR), method_or_404(method_key)
    given, sources = read_submission(method, request)
    pipeline.check(method, sources, given.options).findings.refuse_if_any()
    with transaction.atomic():
        user, name = user_of(request), printable(given.name)
        run = drafts.create(workspace, user, method, sources, given.options, name=name, seed=given.seed)
        jobs.submit(run)
    return Answer(202, RunState.of(run))


@api.get("runs/{uuid:run_id}", response=RunState)
def poll(request: HttpRequest, run_id: UUID) -> RunState:
    """A run's state. Ask again until its status is finished, failed or cancelled."""
    return RunState.of(open_run(request, run_id, Role.VIEWER))


@api.delete("runs/{uuid:run_id}", response={204: None})
def delete(request: HttpRequest, run_id: UUID) -> Answer[None]:
    """Delete a run, with its files and results."""
    open_run(request, run_id, Role.EDITOR).delete()
    outcomes.forget()
    return Answer(204, None)


@api.post("runs/{uuid:run_id}/cancel", response=RunState)
def cancel(request: HttpRequest, run_id: UUID) -> RunState:
    """Stop a queued or running run. Any other stays as it is."""
    run = open_run(request, run_id, Role.EDITOR)
    jobs.cancel(run)
    return RunState.of(run)


@api.get("runs/{uuid:run_id}/result", response={200: dict[str, Any], 409: Refusal})
def result(request: HttpRequest, run_id: UUID) -> HttpResponse:
    """A finished run's result, with all that is needed to repeat it: the command's result.json."""
    return HttpResponse(_finished(request, run_id).outcome.json, content_type="application/json")


@api.get("runs/{uuid:run_id}/downloads", response={200: list[str], 409: Refusal})
def list_downloads(request: HttpRequest, run_id: UUID) -> list[str]:
    """The names of a finished run's tables, charts and other files."""
    return sorted(_downloads(_finished(request, run_id)))


@api.get("runs/{uuid:run_id}/downloads/{name}", response={200: bytes, 409: Refusal})
def download(request: HttpRequest, run_id: UUID, name: str) -> HttpResponseBase:
    """One of those files."""
    files = _downloads(_finished(request, run_id))
    if name not in files:
        raise Http404
    return attachment(name, files[name]())


def _finished(request: HttpRequest, run_id: UUID) -> Run:
    run = open_run(request, run_id, Role.VIEWER)
    if run.status != Status.FINISHED:
        raise HttpError(409, f"This run has no result: its status is {run.status}.")
    return run


def _downloads(run: Run) -> dict[str, Callable[[], bytes]]:
    outcome, report = outcomes.outcome_of(run), outcomes.report_of(run)
    return downloads(report) | record_files(run.method, outcome, report)


@api.exception_handler(InputError)
def _refuse_input(request: HttpRequest, error: Any) -> HttpResponse:
    refusal = Refusal(detail="Nothing was run or stored. Mend these and submit again.", issues=error.issues)
    return api.create_response(request, refusal, status=422)


@api.exception_handler(BadParameters)
def _refuse_parameters(request: HttpRequest, error: Any) -> HttpResponse:
    issues = [Issue(message=f"{problem['loc'][-1]}: {problem['msg']}.") for problem in error.errors]
    return api.create_response(request, Refusal(detail="A parameter is wrong.", issues=issues), status=422)


@api.exception_handler(PermissionDenied)
def _refuse_role(request: HttpRequest, error: Any) -> HttpResponse:
    return api.create_response(request, {"detail": str(error)}, status=403)

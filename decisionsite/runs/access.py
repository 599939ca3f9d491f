"""A run is open to the members of its workspace."""

from collections.abc import Callable
from functools import wraps
from typing import Any
from uuid import UUID

from django.http import HttpRequest, HttpResponseBase
from django.shortcuts import get_object_or_404

from decisionsite.accounts.access import View, enter, with_rule
from decisionsite.accounts.models import Role
from decisionsite.runs.models import Run


def run_view(role: Role) -> Callable[[View], View]:
    """Turn the URL's ``run_id`` into the run, for members with at least this role."""

    def decorate(view: View) -> View:
        @wraps(view)
        def guarded(request: HttpRequest, run_id: UUID, **kwargs: Any) -> HttpResponseBase:
            return view(request, open_run(request, run_id, role), **kwargs)

        return with_rule(role, guarded)

    return decorate


def open_run(request: HttpRequest, run_id: UUID, role: Role) -> Run:
    run = get_object_or_404(Run, pk=run_id)
    run.workspace = enter(request, run.workspace_id, role)
    return run

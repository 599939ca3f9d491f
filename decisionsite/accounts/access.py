"""Who may open what. Every route states its rule with a decorator, and a test walks them all."""

from collections.abc import Callable
from functools import wraps
from typing import Any, Literal, TypeAlias, TypeVar
from urllib.parse import urlsplit
from uuid import UUID

from django.contrib.auth.decorators import login_not_required
from django.contrib.auth.middleware import LoginRequiredMiddleware
from django.contrib.auth.views import redirect_to_login
from django.core.exceptions import PermissionDenied
from django.http import HttpRequest, HttpResponseBase
from django.shortcuts import get_object_or_404, redirect
from django.utils.cache import patch_cache_control
from django_htmx.http import HttpResponseClientRedirect

from decisionsite.accounts.models import Membership, Role, User, Workspace

View: TypeAlias = Callable[..., HttpResponseBase]
Rule: TypeAlias = Role | Literal["public", "signed in", "token"]
ViewT = TypeVar("ViewT", bound=Callable[..., Any])

LARGEST_REQUEST_OF_A_STRANGER = 2**20


def with_rule(rule: Rule, view: ViewT) -> ViewT:
    vars(view)["access_rule"] = rule
    return view


def public(view: ViewT) -> ViewT:
    return with_rule("public", login_not_required(view))


def signed_in(view: ViewT) -> ViewT:
    """State that signing in, which ``SignInMiddleware`` demands, is enough."""
    return with_rule("signed in", view)


def workspace_view(role: Role) -> Callable[[View], View]:
    """Turn the URL's ``workspace_id`` into the workspace, for members with at least this role."""

    def decorate(view: View) -> View:
        @wraps(view)
        def guarded(request: HttpRequest, workspace_id: UUID, **kwargs: Any) -> HttpResponseBase:
            return view(request, enter(request, workspace_id, role), **kwargs)

        return with_rule(role, guarded)

    return decorate


def enter(request: HttpRequest, workspace_id: UUID, role: Role) -> Workspace:
    """Admit a member. An outsider gets a 404, and so cannot tell that the workspace exists."""
    members = Membership.objects.select_related("workspace")
    membership = get_object_or_404(members, workspace=workspace_id, user=user_of(request))
    vars(request)["membership"] = membership
    if membership.role < role:
        raise PermissionDenied(f"This needs the role of {role.label.lower()}. Ask an owner of the workspace.")
    return membership.workspace


def user_of(request: HttpRequest) -> User:
    """Give the user of a request that has passed sign-in."""
    assert isinstance(request.user, User)
    return request.user


def workspace_context(request: HttpRequest) -> dict[str, Any]:
    membership: Membership | None = getattr(request, "membership", None)
    user = getattr(request, "user", None)
    return {
        "workspace": membership and membership.workspace,
        "can_edit": membership is not None and membership.role >= Role.EDITOR,
        "is_owner": membership is not None and membership.role == Role.OWNER,
        "workspaces": Workspace.of(user) if isinstance(user, User) else (),
    }


class SignInMiddleware(LoginRequiredMiddleware):
    """Closes every route that is not marked public, and keeps what it guards out of shared caches."""

    def process_request(self, request: HttpRequest) -> HttpResponseBase | None:
        # The check against forged forms would read a large upload before anyone asked who sent it.
        size = request.headers.get("Content-Length", "")
        is_large = size.isdecimal() and int(size) > LARGEST_REQUEST_OF_A_STRANGER
        if is_large and not request.path_info.startswith("/api/") and not request.user.is_authenticated:
            return redirect("account_login")
        return None

    def process_view(self, request: HttpRequest, view_func: View, *arguments: Any) -> Any:
        # Django would look the user up first, and the health check must answer without a database.
        is_closed = getattr(view_func, "login_required", True)
        return super().process_view(request, view_func, *arguments) if is_closed else None

    def handle_no_permission(self, request: HttpRequest, view_func: View) -> Any:
        # htmx would follow a plain redirect, and put the sign-in page inside the page that asked.
        if page := request.headers.get("HX-Current-URL"):
            return HttpResponseClientRedirect(redirect_to_login(urlsplit(page).path).url)
        # After signing in she arrives by GET, which the target of a form would refuse.
        if request.method == "POST":
            return redirect("account_login")
        return redirect_to_login(request.get_full_path())

    def process_response(self, request: HttpRequest, response: HttpResponseBase) -> HttpResponseBase:
        patch_cache_control(response, private=True)
        return response

"""A workspace's members and settings."""

from typing import Any

from django.contrib import messages
from django.http import HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, redirect, render
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_POST

from decisionsite.accounts import members
from decisionsite.accounts.access import signed_in, user_of, workspace_view
from decisionsite.accounts.forms import InvitationForm, NewWorkspaceForm, RoleForm, WorkspaceForm
from decisionsite.accounts.models import Invitation, Role, Workspace
from decisionsite.runs import outcomes


@signed_in
def new_workspace(request: HttpRequest) -> HttpResponse:
    form = NewWorkspaceForm(request.POST or None)
    if form.is_valid():
        return redirect(members.found_workspace(form.cleaned_data["name"], user_of(request)))
    return render(request, "accounts/new_workspace.html", {"form": form})


@workspace_view(Role.VIEWER)
def overview(request: HttpRequest, workspace: Workspace) -> HttpResponse:
    return _page(request, workspace)


@workspace_view(Role.OWNER)
@require_POST
def save_settings(request: HttpRequest, workspace: Workspace) -> HttpResponse:
    # A form writes even refused values to its instance, which the page's header must not show.
    form = WorkspaceForm(request.POST, instance=Workspace.objects.get(pk=workspace.pk))
    if not form.is_valid():
        return _page(request, workspace, settings_form=form)
    if (doomed := form.runs_newly_past_retention()) and "confirmed" not in request.POST:
        return render(request, "accounts/confirm_retention.html", {"form": form, "doomed": doomed})
    form.save()
    messages.success(request, "The settings are saved.")
    return redirect("accounts:workspace", workspace.pk)


@workspace_view(Role.OWNER)
@require_POST
@never_cache
def invite(request: HttpRequest, workspace: Workspace) -> HttpResponse:
    form = InvitationForm(request.POST)
    if not form.is_valid():
        return _page(request, workspace, invitation_form=form)
    path = Invitation.issue(workspace, **form.cleaned_data, created_by=user_of(request))
    return _page(request, workspace, new_link=request.build_absolute_uri(path))


@workspace_view(Role.OWNER)
@require_POST
def withdraw_invitation(request: HttpRequest, workspace: Workspace, invitation_id: int) -> HttpResponse:
    get_object_or_404(workspace.invitations, pk=invitation_id).delete()
    messages.success(request, "That link no longer works.")
    return redirect("accounts:workspace", workspace.pk)


@workspace_view(Role.OWNER)
@require_POST
def change_role(request: HttpRequest, workspace: Workspace, membership_id: int) -> HttpResponse:
    membership = get_object_or_404(workspace.memberships, pk=membership_id)
    form = RoleForm(request.POST)
    if form.is_valid():
        role = form.cleaned_data["role"]
        try:
            members.change_role(membership, role)
            messages.success(request, f"{membership.user.email} now has the role of {role.label.lower()}.")
        except members.LastOwnerError as error:
            messages.error(request, str(error))
    return redirect("accounts:workspace", workspace.pk)


@workspace_view(Role.OWNER)
@require_POST
def remove_member(request: HttpRequest, workspace: Workspace, membership_id: int) -> HttpResponse:
    membership = get_object_or_404(workspace.memberships.exclude(user=user_of(request)), pk=membership_id)
    members.remove(membership)
    messages.success(request, f"{membership.user.email} is no longer a member.")
    return redirect("accounts:workspace", workspace.pk)


@workspace_view(Role.VIEWER)
@require_POST
def leave(request: HttpRequest, workspace: Workspace) -> HttpResponse:
    try:
        members.remove(workspace.memberships.get(user=user_of(request)))
    except members.LastOwnerError as error:
        messages.error(request, str(error))
        return redirect("accounts:workspace", workspace.pk)
    messages.success(request, f"You have left “{workspace.name}”.")
    return redirect("runs:start")


@workspace_view(Role.OWNER)
def delete(request: HttpRequest, workspace: Workspace) -> HttpResponse:
    if request.method != "POST":
        return render(request, "accounts/delete_workspace.html")
    workspace.delete()
    outcomes.forget()
    messages.success(request, f"“{workspace.name}” is deleted, with all its files and results.")
    return redirect("runs:start")


def _page(request: HttpRequest, workspace: Workspace, **shown: Any) -> HttpResponse:
    context = {
        "memberships": workspace.memberships.select_related("user").order_by("-role", "user__email"),
        "invitations": Invitation.open().filter(workspace=workspace).order_by("expires_at"),
        "roles": Role.choices,
        "invitation_form": InvitationForm(),
        "settings_form": WorkspaceForm(instance=workspace),
    }
    return render(request, "accounts/workspace.html", context | shown)

"""Joining and leaving workspaces. A workspace always keeps an owner."""

from django.db import transaction
from django.http import Http404

from decisionsite.accounts.models import Invitation, Membership, Role, User, Workspace

FIRST_WORKSPACE = "My department"


class LastOwnerError(Exception):
    """The change would leave a workspace with nobody in charge."""


@transaction.atomic
def found_workspace(name: str, owner: User) -> Workspace:
    workspace = Workspace.objects.create(name=name)
    Membership.objects.create(workspace=workspace, user=owner, role=Role.OWNER)
    return workspace


@transaction.atomic
def accept(invitation: Invitation, user: User) -> Workspace:
    if invitation.workspace and invitation.workspace.memberships.filter(user=user).exists():
        return invitation.workspace  # An owner who tries her own link leaves it working.
    # Two people may hold one link, so whoever deletes it has used it.
    deleted, _ = Invitation.open().filter(pk=invitation.pk).delete()
    if not deleted:
        raise Http404
    if invitation.workspace is None:
        return found_workspace(FIRST_WORKSPACE, user)
    invitation.workspace.memberships.create(user=user, role=invitation.role)
    return invitation.workspace


@transaction.atomic
def change_role(membership: Membership, role: Role) -> None:
    if role != Role.OWNER:
        _give_up_ownership(membership)
    Membership.objects.filter(pk=membership.pk).update(role=role)


@transaction.atomic
def remove(membership: Membership) -> None:
    _give_up_ownership(membership)
    membership.delete()


def _give_up_ownership(membership: Membership) -> None:
    # The lock stops two owners from removing each other at the same moment.
    workspace = Workspace.objects.select_for_update().get(pk=membership.workspace_id)
    if not workspace.memberships.filter(role=Role.OWNER).exclude(pk=membership.pk).exists():
        raise LastOwnerError("A workspace needs an owner. Make someone else an owner first.")
    # She could otherwise come back through a link that she made earlier.
    workspace.invitations.filter(created_by=membership.user_id).delete()

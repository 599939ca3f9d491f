"""What only someone with the server's keys may do about accounts."""

from argparse import Namespace

from django.conf import settings
from django.contrib.auth.tokens import default_token_generator
from django.db import transaction
from django.urls import reverse
from django.utils.http import urlsafe_base64_encode

from decisionsite.accounts import members
from decisionsite.accounts.models import Invitation, Role, User
from decisionsite.operations import RefusalError, database


def invite(args: Namespace) -> None:
    database.require_current()
    _print_link("This link works once, for seven days", Invitation.issue(None, Role.OWNER))


def reset_password(args: Namespace) -> None:
    user = _find(args.email)
    parts = [urlsafe_base64_encode(str(user.pk).encode()), default_token_generator.make_token(user)]
    _print_link("This link works once, for three days", reverse("accounts:reset-password", args=parts))


@transaction.atomic
def remove_user(args: Namespace) -> None:
    user = _find(args.email)
    for membership in user.memberships.all():
        try:
            members.remove(membership)
        except members.LastOwnerError:
            raise RefusalError(
                f"{user.email} is the only owner of “{membership.workspace.name}”. Sign in as them (with "
                "reset-password) and delete that workspace, or make someone else an owner of it."
            ) from None
    user.delete()
    print(f"The account of {user.email} is deleted. Its runs stay in their workspaces.")


def _find(email: str) -> User:
    database.require_current()
    if user := User.objects.filter(email=email.strip().lower()).first():
        return user
    raise RefusalError(f"No account has the address {email}. Check its spelling.")


def _print_link(introduction: str, path: str) -> None:
    if settings.PUBLIC_HOST:
        print(f"{introduction}:\n\n    https://{settings.PUBLIC_HOST}{path}\n")
    else:
        print(f"{introduction} (change the port if the site is on another):\n")
        print(f"    http://127.0.0.1:8000{path}\n")

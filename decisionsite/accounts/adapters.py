"""How allauth behaves here: nobody gets an account without an invitation."""

from contextlib import suppress
from typing import Any, NoReturn

from allauth.account.adapter import DefaultAccountAdapter
from allauth.core.exceptions import ImmediateHttpResponse
from allauth.socialaccount.adapter import DefaultSocialAccountAdapter
from django.contrib import messages
from django.db import transaction
from django.http import HttpRequest
from django.shortcuts import redirect
from django.urls import Resolver404, resolve, reverse

from decisionsite.accounts import members
from decisionsite.accounts.models import Invitation, User

NEEDLESS_MESSAGES = ("account/messages/logged_in.txt", "account/messages/logged_out.txt")


class AccountAdapter(DefaultAccountAdapter):  # type: ignore[misc]
    error_messages = DefaultAccountAdapter.error_messages | {
        "email_password_mismatch": "That address and password do not match. Check both, and try again.",
        "too_many_login_attempts": "Too many wrong passwords. Wait five minutes, then try again.",
    }

    def is_open_for_signup(self, request: HttpRequest) -> bool:
        return False

    def get_password_change_redirect_url(self, request: HttpRequest) -> str:
        return reverse("accounts:profile")

    def add_message(
        self, request: HttpRequest, level: int, message_template: str | None = None, *args: Any, **kwargs: Any
    ) -> None:
        if message_template not in NEEDLESS_MESSAGES:
            super().add_message(request, level, message_template, *args, **kwargs)


class UniversityAdapter(DefaultSocialAccountAdapter):  # type: ignore[misc]
    """OpenID Connect. An address alone never opens an existing account, since nobody has verified ours."""

    def is_open_for_signup(self, request: HttpRequest, sociallogin: Any) -> bool:
        email = sociallogin.user.email.lower()
        if User.objects.filter(email=email).exists():
            _refuse(
                request,
                "Your address has an account. Sign in with its password, then connect it under "
                "“Your account”.",
            )
        if not _invitation_of(sociallogin):
            _refuse(request, "You have no account here yet. Ask an owner of a workspace for an invitation.")
        if not email:
            _refuse(
                request, "Your university did not pass on your e-mail address. Tell whoever runs the site."
            )
        return True

    @transaction.atomic
    def save_user(self, request: HttpRequest, sociallogin: Any, form: object = None) -> User:
        # Using up the invitation here keeps one link from making many accounts.
        invitation = _invitation_of(sociallogin)
        if invitation is None:
            _refuse(request, "That invitation has just been used. Ask for a new one.")
        user: User = super().save_user(request, sociallogin, form)
        sociallogin.state["next"] = members.accept(invitation, user).get_absolute_url()
        return user

    def get_connect_redirect_url(self, request: HttpRequest, socialaccount: object) -> str:
        return reverse("accounts:profile")

    def on_authentication_error(self, request: HttpRequest, *args: Any, **kwargs: Any) -> None:
        _refuse(request, "Signing in through your university did not work. Try again.")


def _invitation_of(sociallogin: Any) -> Invitation | None:
    """Find the invitation from whose page the sign-in began."""
    with suppress(Resolver404, KeyError):
        return Invitation.find(resolve(sociallogin.state["next"]).kwargs["secret"])
    return None


def _refuse(request: HttpRequest, reason: str) -> NoReturn:
    messages.error(request, reason)
    raise ImmediateHttpResponse(redirect("account_login"))

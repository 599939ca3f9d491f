"""The links that let someone in: an invitation, and a new password."""

from django.contrib import auth
from django.contrib.auth.views import PasswordResetConfirmView
from django.db import transaction
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.urls import reverse_lazy
from django.views.decorators.cache import never_cache

from decisionsite.accounts import members
from decisionsite.accounts.access import public
from decisionsite.accounts.forms import NewAccountForm, ResetPasswordForm
from decisionsite.accounts.models import Invitation, User


@public
@never_cache
def join(request: HttpRequest, secret: str) -> HttpResponse:
    invitation = Invitation.find(secret)
    if invitation is None:
        return render(request, "accounts/dead_link.html", status=404)
    form = NewAccountForm(request.POST or None)
    if request.method == "POST":
        if isinstance(request.user, User):
            return redirect(members.accept(invitation, request.user))
        if form.is_valid():
            user = form.save(commit=False)
            with transaction.atomic():
                user.save()
                workspace = members.accept(invitation, user)
            auth.login(request, user)
            return redirect(workspace)
    return render(request, "accounts/join.html", {"invitation": invitation, "form": form})


reset_password = public(
    PasswordResetConfirmView.as_view(
        template_name="accounts/reset_password.html",
        form_class=ResetPasswordForm,
        post_reset_login=True,
        success_url=reverse_lazy("runs:start"),
    )
)

"""A user's own page: her password and her API tokens."""

from django.contrib import messages
from django.http import HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, redirect, render
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_POST

from decisionsite.accounts.access import signed_in, user_of
from decisionsite.accounts.forms import TokenForm
from decisionsite.accounts.models import ApiToken


@signed_in
@never_cache
def profile(request: HttpRequest) -> HttpResponse:
    user = user_of(request)
    form, new_token = TokenForm(request.POST or None), ""
    if form.is_valid():
        form, new_token = TokenForm(), ApiToken.issue(user, form.cleaned_data["name"])
    context = {"form": form, "new_token": new_token, "tokens": user.tokens.all()}
    return render(request, "accounts/profile.html", context)


@signed_in
@require_POST
def revoke_token(request: HttpRequest, token_id: int) -> HttpResponse:
    token = get_object_or_404(user_of(request).tokens, pk=token_id)
    token.delete()
    messages.success(request, f"“{token.name}” no longer works.")
    return redirect("accounts:profile")

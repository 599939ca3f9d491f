"""The pages of allauth that the site uses, under the names that allauth expects."""

from allauth.account import views
from allauth.socialaccount.providers.openid_connect import views as oidc
from django.urls import path
from django.views.generic import RedirectView

from decisionsite.accounts.access import public, signed_in

# allauth sends here those who have no password to change, because they sign in through their university.
to_profile = RedirectView.as_view(pattern_name="accounts:profile")

urlpatterns = [
    path("sign-in/", public(views.login), name="account_login"),
    path("sign-in/<slug:provider_id>/", public(oidc.login), name="openid_connect_login"),
    path("sign-in/<slug:provider_id>/callback/", public(oidc.callback), name="openid_connect_callback"),
    path("sign-out/", signed_in(views.logout), name="account_logout"),
    path("profile/password/", signed_in(views.password_change), name="account_change_password"),
    path("profile/password/none/", signed_in(to_profile), name="account_set_password"),
]

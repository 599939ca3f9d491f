"""The pages of allauth that the site uses, under the names that allauth expects."""

from allauth.account import views
from django.urls import path

from decisionsite.accounts.access import public, signed_in

urlpatterns = [
    path("sign-in/", public(views.login), name="account_login"),
    path("sign-out/", signed_in(views.logout), name="account_logout"),
    path("profile/password/", signed_in(views.password_change), name="account_change_password"),
]

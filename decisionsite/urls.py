from django.urls import include, path

urlpatterns = [
    path("", include("decisionsite.accounts.sign_in_urls")),
    path("", include("decisionsite.accounts.urls")),
    path("", include("assignment.urls")),
    path("", include("negotiation.urls")),
    path("", include("decisionsite.runs.urls")),
]

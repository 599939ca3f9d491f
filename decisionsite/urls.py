from django.urls import include, path

from decisionsite.health import health

urlpatterns = [
    path("health/", health, name="health"),
    path("api/v1/", include("decisionsite.runs.api.urls")),
    path("", include("decisionsite.accounts.sign_in_urls")),
    path("", include("decisionsite.accounts.urls")),
    path("", include("assignment.urls")),
    path("", include("negotiation.urls")),
    path("", include("decisionsite.runs.urls")),
]

from django.urls import URLPattern, path

from decisionsite.accounts.access import with_rule
from decisionsite.runs.api import description
from decisionsite.runs.api.operations import api

app_name = api.urls_namespace
operations = api.urls[0]
for operation in operations:
    assert isinstance(operation, URLPattern)
    # A token stands in for signing in, and each operation then asks for its role.
    vars(with_rule("token", operation.callback))["login_required"] = False

urlpatterns = [path("docs", description.page, name="docs"), *operations]

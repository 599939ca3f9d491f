"""Every route, walked as every kind of visitor."""

import re
from types import SimpleNamespace

import pytest
from django.db import transaction
from django.test import Client
from django.urls import URLResolver, get_resolver

from decisionsite.accounts.models import ApiToken, Invitation, Membership, Role, Workspace
from decisionsite.core.downloads import downloads
from decisionsite.runs.models import InputFile, Run
from decisionsite.runs.outcomes import report_of
from tests.accounts.people import (
    browser_of,
    example_draft,
    finish,
    new_member,
    new_workspace,
    script_of,
)

PUBLIC = {
    "health/",
    "sign-in/",
    "sign-in/<slug:provider_id>/",
    "sign-in/<slug:provider_id>/callback/",
    "join/<str:secret>/",
    "reset/<uidb64>/<token>/",
}
RUN, WORKSPACE = "api/v1/runs/<uuidstr:run_id>", "api/v1/workspaces/<uuidstr:workspace_id>"
API_RULES = {
    "api/v1/": {},
    "api/v1/openapi.json": {"GET": None},
    "api/v1/workspaces": {"GET": None},
    f"{WORKSPACE}/runs": {"GET": Role.VIEWER},
    f"{WORKSPACE}/runs/<method_key>": {"POST": Role.EDITOR},
    RUN: {"GET": Role.VIEWER, "DELETE": Role.EDITOR},
    f"{RUN}/cancel": {"POST": Role.EDITOR},
    f"{RUN}/result": {"GET": Role.VIEWER},
    f"{RUN}/downloads": {"GET": Role.VIEWER},
    f"{RUN}/downloads/<name>": {"GET": Role.VIEWER},
}


def rules(patterns, prefix=""):
    for pattern in patterns:
        if isinstance(pattern, URLResolver):
            yield from rules(pattern.url_patterns, prefix + str(pattern.pattern))
        else:
            yield prefix + str(pattern.pattern), getattr(pattern.callback, "access_rule", None)


RULES = dict(rules(get_resolver().url_patterns))


@pytest.fixture
def site(db):
    workspace, owner = new_workspace()
    members = {role: new_member(workspace, role) for role in (Role.VIEWER, Role.EDITOR)} | {Role.OWNER: owner}
    run = finish(example_draft(workspace, owner))
    Invitation.issue(workspace, Role.VIEWER)
    ApiToken.issue(owner, "hers")
    values = {
        "workspace_id": workspace.pk,
        "run_id": run.pk,
        "other_id": finish(example_draft(workspace, owner)).pk,
        "membership_id": members[Role.VIEWER].memberships.get().pk,
        "invitation_id": workspace.invitations.get().pk,
        "token_id": owner.tokens.get().pk,
        "method_key": "assign",
        "input_key": "choices",
        "name": "assignment.csv",
    }
    return SimpleNamespace(
        run=run,
        members=members,
        outsider=new_workspace("outsider")[1],
        path=lambda route: "/" + re.sub(r"<(?:\w+:)?(\w+)>", lambda part: str(values.get(part[1], 1)), route),
    )


def visit(user, verb, path, client_of=browser_of):
    """Make a request and undo it. The response says whether it had changed the workspace."""
    with transaction.atomic():
        client, before = client_of(user) if user else Client(), stored()
        response = client.generic(verb, path)
        response.changed_something = stored() != before
        transaction.set_rollback(True)
    assert response.status_code < 500, path
    assert "default-src 'none'" in response["Content-Security-Policy"], path
    return response


def stored():
    models = (Workspace, Membership, Invitation, Run, InputFile)
    return [list(model.objects.order_by("pk").values_list()) for model in models]


def test_every_route_states_a_rule_that_fits_it():
    assert [route for route, rule in RULES.items() if rule is None] == []
    assert {route for route, rule in RULES.items() if rule == "public"} == PUBLIC
    assert {route for route, rule in RULES.items() if rule == "token"} == set(API_RULES)
    for route, rule in RULES.items():
        if "workspace_id" in route or "run_id" in route:
            assert isinstance(rule, Role) or rule == "token", route


@pytest.mark.parametrize("verb", ["GET", "POST"])
def test_a_stranger_is_sent_to_sign_in(site, verb):
    for route, rule in RULES.items():
        response = visit(None, verb, site.path(route))

        assert not response.changed_something, route
        if rule not in ("public", "token"):
            assert response.status_code == 302, route
            assert response["Location"].startswith("/sign-in/"), route


@pytest.mark.parametrize("verb", ["GET", "POST"])
def test_pages_admit_members_by_role_and_hide_from_outsiders(site, verb):
    for route, rule in RULES.items():
        path = site.path(route)
        if rule == "signed in":
            assert not visit(site.outsider, verb, path).changed_something, route
        elif isinstance(rule, Role):
            assert visit(site.outsider, verb, path).status_code == 404, route
            for role, user in site.members.items():
                response = visit(user, verb, path)

                assert (response.status_code == 403) == (role < rule), (route, role)
                if verb == "GET" or (role == Role.VIEWER and not route.endswith("/leave/")):
                    assert not response.changed_something, (route, role)


def test_a_run_cannot_be_compared_with_one_of_another_workspace(site):
    hers, older = (finish(example_draft(Workspace.of(site.outsider).get(), site.outsider)) for _ in range(2))

    for other, status in [(older, 200), (site.run, 404)]:
        assert visit(site.outsider, "GET", f"/runs/{hers.pk}/compare/{other.pk}/").status_code == status


def test_the_api_admits_tokens_by_role_and_hides_from_outsiders(site):
    for route, verbs in API_RULES.items():
        path = site.path(route)
        for verb in {"GET", "POST", "PUT", "PATCH", "DELETE"} - set(verbs):
            assert visit(site.members[Role.OWNER], verb, path, script_of).status_code in (404, 405), route
        for verb, least in verbs.items():
            assert visit(None, verb, path).status_code == 401, route
            assert visit(site.outsider, verb, path, script_of).status_code == (404 if least else 200), route
            for role, user in site.members.items():
                expected = (403,) if least and role < least else (200, 204, 422)
                assert visit(user, verb, path, script_of).status_code in expected, (route, role)
            if least:
                assert visit(site.members[Role.OWNER], verb, path).status_code == 401, "a cookie is no token"


def test_a_viewer_gets_every_file_chart_and_export_and_an_outsider_none(site):
    page = site.run.get_absolute_url()
    names = [*downloads(report_of(site.run)), "result.json", "report.html"]
    viewer, outsider = browser_of(site.members[Role.VIEWER]), browser_of(site.outsider)

    for path in [page, f"{page}files/choices/", *(f"{page}?download={name}" for name in names)]:
        allowed = viewer.get(path)
        assert (allowed.status_code, outsider.get(path).status_code) == (200, 404), path
        assert "private" in allowed["Cache-Control"]


@pytest.mark.parametrize(
    ("path", "host", "status"),
    [("/static/site.css", "localhost", 200), ("/nowhere/", "localhost", 404), ("/", "elsewhere.test", 400)],
)
def test_static_files_and_errors_carry_the_content_security_policy(client, db, path, host, status):
    response = client.get(path, headers={"Host": host})

    assert response.status_code == status
    assert "default-src 'none'" in response["Content-Security-Policy"]
    assert "unsafe" not in response["Content-Security-Policy"]

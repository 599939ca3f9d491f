import re
from datetime import timedelta

import pytest
from django.http import Http404
from django.test import Client
from django.utils import timezone

from decisionsite.accounts.models import Invitation, Membership, Role, User, Workspace
from decisionsite.runs.models import InputFile, Run, StoredOutcome
from decisionsite.runs.outcomes import report_of
from tests.accounts.people import PASSWORD, browser_of, example_draft, finish, new_member, new_workspace

pytestmark = pytest.mark.django_db


def invite(workspace, owner, role=Role.EDITOR):
    page = browser_of(owner).post(f"/w/{workspace.pk}/invitations/", {"role": role.value})
    return re.search(r'/join/[^"]+', page.text)[0]


def join(link, email="New.Colleague@Example.edu"):
    return Client().post(link, {"email": email, "password1": PASSWORD, "password2": PASSWORD})


@pytest.mark.parametrize("role", [Role.VIEWER, Role.EDITOR])
def test_an_invitation_gives_its_role_once(role):
    workspace, owner = new_workspace()
    link = invite(workspace, owner, role)

    first, second = join(link), join(link, "second@example.edu")

    assert first["Location"] == workspace.get_absolute_url()
    assert workspace.memberships.get(user__email="new.colleague@example.edu").role == role
    assert second.status_code == 404
    assert User.objects.count() == 2


def test_an_invitation_cannot_make_an_owner():
    workspace, owner = new_workspace()

    browser_of(owner).post(f"/w/{workspace.pk}/invitations/", {"role": Role.OWNER.value})

    assert not Invitation.objects.exists()


def test_expired_and_withdrawn_invitations_open_nothing():
    workspace, owner = new_workspace()
    expired = invite(workspace, owner)
    Invitation.objects.update(expires_at=timezone.now() - timedelta(seconds=1))
    withdrawn = invite(workspace, owner)
    browser_of(owner).post(f"/w/{workspace.pk}/invitations/{Invitation.open().get().pk}/withdraw/")

    assert (join(expired).status_code, join(withdrawn).status_code) == (404, 404)


def test_someone_with_an_account_joins_by_signing_in():
    workspace, owner = new_workspace()
    _, colleague = new_workspace("colleague")
    link = invite(workspace, owner)

    assert "Sign in with it instead" in join(link, "COLLEAGUE@example.edu").text
    browser_of(colleague).post(link)

    assert Workspace.of(colleague).count() == 2


def test_an_owner_who_tries_her_own_link_neither_loses_her_role_nor_uses_it_up():
    workspace, owner = new_workspace()
    link = invite(workspace, owner, Role.VIEWER)

    browser_of(owner).post(link)

    assert owner.memberships.get().role == Role.OWNER
    assert join(link).status_code == 302


def test_a_removed_owner_loses_her_access_and_the_links_she_made():
    workspace, first = new_workspace("first")
    second = new_member(workspace, Role.OWNER)
    link, her_browser = invite(workspace, second), browser_of(second)

    browser_of(first).post(f"/w/{workspace.pk}/members/{second.memberships.get().pk}/remove/")

    assert her_browser.get(f"/w/{workspace.pk}/members/").status_code == 404
    assert her_browser.post(link).status_code == 404


def test_the_last_owner_stays_until_there_is_another():
    workspace, owner = new_workspace()
    editor, browser = new_member(workspace, Role.EDITOR), browser_of(owner)
    base = f"/w/{workspace.pk}"

    browser.post(f"{base}/members/{owner.memberships.get().pk}/role/", {"role": Role.VIEWER.value})
    assert "needs an owner" in browser.post(f"{base}/leave/", follow=True).text
    browser.post(f"{base}/members/{editor.memberships.get().pk}/role/", {"role": Role.OWNER.value})
    browser.post(f"{base}/leave/")

    assert list(workspace.memberships.values_list("user", "role")) == [(editor.pk, Role.OWNER)]


def test_an_owner_cannot_reach_another_workspaces_members_through_her_own():
    mine, me = new_workspace("me")
    theirs, owner = new_workspace()
    member = new_member(theirs, Role.VIEWER).memberships.get()
    invite(theirs, owner)
    pages = [f"members/{member.pk}/remove", f"members/{member.pk}/role"]

    for page in [*pages, f"invitations/{Invitation.objects.get().pk}/withdraw"]:
        assert browser_of(me).post(f"/w/{mine.pk}/{page}/", {"role": Role.OWNER.value}).status_code == 404


def test_deleting_a_workspace_removes_all_of_it_and_nothing_else():
    (workspace, owner), (other, neighbour) = new_workspace(), new_workspace("neighbour")
    doomed = finish(example_draft(workspace, owner))
    report_of(doomed)
    kept = finish(example_draft(other, neighbour))

    browser_of(owner).post(f"/w/{workspace.pk}/delete/")

    assert list(Run.objects.all()) == [kept]
    assert {row.run for model in (InputFile, StoredOutcome) for row in model.objects.all()} == {kept}
    assert Membership.objects.get().user == neighbour
    with pytest.raises(Http404):
        report_of(doomed)


def test_a_retention_period_that_would_delete_runs_asks_first():
    workspace, owner = new_workspace()
    finish(example_draft(workspace, owner))
    Run.objects.update(ended_at=timezone.now() - timedelta(days=40))
    browser, form = browser_of(owner), {"name": "Physics", "retention_days": 30}

    assert "Delete 1 older run?" in browser.post(f"/w/{workspace.pk}/settings/", form).text
    assert Workspace.objects.get().retention_days is None
    browser.post(f"/w/{workspace.pk}/settings/", form | {"confirmed": ""})

    assert Workspace.objects.get().retention_days == 30

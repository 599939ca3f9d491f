import re
from argparse import Namespace

import pytest
from django.test import Client

from decisionsite.accounts.models import Role, User
from decisionsite.operations import RefusalError, people
from tests.accounts.people import PASSWORD, browser_of, new_member, new_user, new_workspace, script_of

pytestmark = pytest.mark.django_db


def signs_in(password, email="ada@example.edu"):
    client = Client()
    client.post("/sign-in/", {"login": email, "password": password})
    return client.get("/profile/").status_code == 200


def test_the_address_is_matched_whatever_its_case():
    new_user("ada")

    assert signs_in(PASSWORD, "Ada@Example.EDU")


def test_guessing_locks_that_account_for_a_while_and_no_other():
    new_user("ada"), new_user("grace")

    assert not any(signs_in(f"guess {number}") for number in range(5))

    assert not signs_in(PASSWORD)
    assert signs_in(PASSWORD, "grace@example.edu")


def test_a_reset_link_works_once_and_ends_other_sessions(capsys):
    old_browser, browser = browser_of(new_user("ada")), Client()
    people.reset_password(Namespace(email="Ada@example.edu"))
    link = re.search(r"/reset/\S+", capsys.readouterr().out)[0]

    form = browser.get(link)["Location"]
    browser.post(form, {"new_password1": "quite another phrase", "new_password2": "quite another phrase"})

    assert browser.get("/profile/").status_code == 200
    assert old_browser.get("/profile/").status_code == 302
    assert signs_in("quite another phrase")
    assert "no longer works" in Client().get(link).text


def test_changing_a_password_needs_the_old_one():
    browser = browser_of(new_user("ada"))
    new = {"password1": "quite another phrase", "password2": "quite another phrase"}

    assert browser.post("/profile/password/", new | {"oldpassword": "wrong"}).status_code == 200
    assert browser.post("/profile/password/", new | {"oldpassword": PASSWORD})["Location"] == "/profile/"
    assert signs_in("quite another phrase")


def test_a_token_is_shown_once_and_works_until_revoked():
    user = new_user("ada")
    browser = browser_of(user)
    secret = re.search(r'value="(ds_[^"]+)"', browser.post("/profile/", {"name": "nightly"}).text)[1]
    script, revoke = Client(headers={"Authorization": f"Bearer {secret}"}), f"{user.tokens.get().pk}/revoke/"

    assert secret not in browser.get("/profile/").text
    assert browser_of(new_user("grace")).post(f"/profile/tokens/{revoke}").status_code == 404
    assert script.get("/api/v1/workspaces").status_code == 200
    browser.post(f"/profile/tokens/{revoke}")
    assert script.get("/api/v1/workspaces").status_code == 401


def test_removing_a_user_ends_her_tokens_but_leaves_no_workspace_without_an_owner():
    workspace, owner = new_workspace()
    script = script_of(new_member(workspace, Role.EDITOR))

    people.remove_user(Namespace(email="editor@example.edu"))
    with pytest.raises(RefusalError, match="only owner"):
        people.remove_user(Namespace(email=owner.email))

    assert list(User.objects.all()) == [owner]
    assert script.get("/api/v1/workspaces").status_code == 401


def test_a_page_that_polls_is_sent_whole_to_sign_in(client):
    response = client.get(
        "/profile/", headers={"HX-Request": "true", "HX-Current-URL": "http://localhost/a/"}
    )

    assert response["HX-Redirect"] == "/sign-in/?next=/a/"


def test_a_strangers_large_request_is_not_read(client):
    response = client.post("/sign-in/", {"login": "a" * 2**21})

    assert response.status_code == 302
    assert not response.wsgi_request._read_started

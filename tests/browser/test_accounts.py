"""Joining, inviting and signing in through a university, in a real browser."""

import re

import pytest
from playwright.sync_api import expect

from tests.accounts.provider import Provider
from tests.browser.site import assert_accessible, press
from tests.operations.deployment import EMAIL, PASSWORD, Deployment, Person

UNIVERSITY = "Example University"


@pytest.fixture(scope="module")
def provider():
    with Provider() as provider:
        yield provider


@pytest.fixture(scope="module")
def campus(browser, provider, tmp_path_factory):
    with Deployment(tmp_path_factory.mktemp("campus"), **provider.variables) as campus:
        campus.serve("--quick", 0, "--long", 0)
        campus.owner = campus.first_user()
        yield campus


@pytest.fixture
def visitor(browser, campus):
    with browser.new_context(base_url=campus.url) as context:
        page, faults = context.new_page(), []
        page.on("console", lambda line: "Content Security Policy" in line.text and faults.append(line.text))
        yield page
    assert not faults


def sign_in_by_password(page):
    page.goto("/sign-in/")
    page.fill("[name=login]", EMAIL)
    page.fill("[name=password]", PASSWORD)
    press(page, "Sign in")


def sign_in_by_university(page):
    page.context.clear_cookies()
    page.goto("/sign-in/")
    press(page, f"Sign in with {UNIVERSITY}")


def test_an_invited_colleague_joins_through_the_university(visitor, campus, provider):
    sign_in_by_password(visitor)
    visitor.goto(f"{campus.owner.home}members/")
    visitor.select_option("#id_role", label="Viewer: reads and downloads results")
    press(visitor, "Make a link")
    assert_accessible(visitor)
    link = visitor.input_value("#secret")
    provider.claims = {"sub": "17", "email": "Grace@example.edu"}

    sign_in_by_university(visitor)
    expect(visitor.locator(".notice")).to_contain_text("no account here yet")
    assert_accessible(visitor)
    visitor.goto(link)
    assert_accessible(visitor)
    press(visitor, f"Continue with {UNIVERSITY}")
    sign_in_by_university(visitor)

    assert visitor.url == campus.url + campus.owner.home
    visitor.goto(f"{campus.owner.home}members/")
    expect(visitor.locator(".page-head", has_text="grace@example.edu")).to_contain_text("Viewer")
    assert visitor.goto(link).status == 404


def test_an_address_alone_opens_no_account_until_its_owner_connects_it(visitor, provider):
    provider.claims = {"sub": "18", "email": EMAIL, "email_verified": True}

    sign_in_by_university(visitor)
    expect(visitor.locator(".notice")).to_contain_text("Sign in with its password")
    sign_in_by_password(visitor)
    visitor.goto("/profile/")
    press(visitor, f"Connect {UNIVERSITY}")
    sign_in_by_university(visitor)

    expect(visitor).to_have_url(re.compile("/w/"))


def test_a_refusal_by_the_university_is_explained(visitor, provider):
    provider.claims = {}

    sign_in_by_university(visitor)

    expect(visitor.locator(".notice")).to_contain_text("did not work")


def test_account_pages_are_accessible_and_fit_a_phone(visitor, campus):
    visitor.set_viewport_size({"width": 360, "height": 740})
    sign_in_by_password(visitor)
    home = campus.owner.home
    link = re.search(r'/join/[^"]+', campus.owner.post(f"{home}invitations/", {"role": 1}).text)[0]
    Person(campus.url).join(link, "bartholomew.featherstonehaugh@physics.example.edu")

    for path in (
        "/profile/",
        "/profile/password/",
        "/w/new/",
        f"{home}members/",
        f"{home}delete/",
        "/api/v1/docs",
    ):
        assert visitor.goto(path).status == 200
        visitor.evaluate("document.querySelectorAll('main details').forEach(part => part.open = true)")
        assert_accessible(visitor)
        assert visitor.evaluate("document.documentElement.scrollWidth") <= 360, path


def test_the_pages_that_people_seldom_see_are_accessible(visitor, campus):
    reset = re.search(r"/reset/\S+", campus.command("reset-password", EMAIL).stdout)[0]
    for path in ("/sign-in/", "/join/used/", "/reset/1/used/", reset):
        visitor.goto(path)
        assert_accessible(visitor)

    sign_in_by_password(visitor)
    visitor.goto("/sign-out/")
    assert_accessible(visitor)
    visitor.evaluate("document.querySelector('main [name=csrfmiddlewaretoken]').remove()")
    with visitor.expect_navigation():
        visitor.locator("main button").click()
    expect(visitor.locator("h1")).to_have_text("That page had expired")
    assert_accessible(visitor)

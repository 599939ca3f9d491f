"""A real site, with its real worker, and a Chromium page that is signed in to it."""

import os
import shutil

import pytest
from playwright.sync_api import expect

from tests.browser.site import Site, create_account

# Playwright keeps an event loop running, which Django would take for asynchronous code.
os.environ["DJANGO_ALLOW_ASYNC_UNSAFE"] = "1"
expect.set_options(timeout=20_000)


@pytest.fixture(scope="session")
def browser_type_launch_args(browser_type_launch_args):
    chromium = next(filter(None, map(shutil.which, ["chromium", "chromium-browser", "google-chrome"])), None)
    if not chromium:
        (pytest.fail if os.environ.get("CI") else pytest.skip)("Chromium is not on PATH")
    return {**browser_type_launch_args, "executable_path": chromium}


@pytest.fixture(scope="session")
def site(browser, tmp_path_factory):
    with Site(tmp_path_factory.mktemp("site")) as site, browser.new_context() as context:
        create_account(context.new_page(), site)
        site.session = context.storage_state()
        yield site


@pytest.fixture
def page(browser, site):
    """Opens on the home page. A script error, a blocked resource or a server error fails the test."""
    with browser.new_context(base_url=site.url, storage_state=site.session) as context:
        page, faults = context.new_page(), []
        page.on("pageerror", faults.append)
        page.on("console", lambda line: "Content Security Policy" in line.text and faults.append(line.text))
        page.on("response", lambda response: response.status >= 500 and faults.append(response.url))
        page.goto("/")
        yield page
    assert not faults

"""Start the site as its user does, and take the steps that every method shares."""

import csv
import re

from axe_playwright_python.sync_playwright import Axe
from playwright.sync_api import expect

from tests.operations.deployment import EMAIL, PASSWORD, Deployment

WCAG_22_AA = ["wcag2a", "wcag2aa", "wcag21a", "wcag21aa", "wcag22aa"]
RUN_MILLISECONDS = 240_000
"""Long enough to compile a method's kernels on a busy machine."""


class Site(Deployment):
    """A deployment that serves for as long as it is open."""

    def __enter__(self):
        self.environment["DECISIONSITE_LOG_DETAILS"] = "1"
        self.serve()
        return self


def create_account(page, site):
    page.goto(re.search(r"http://\S+/join/\S+", site.log.read_text())[0])
    page.fill("[name=email]", EMAIL)
    page.fill("[name=password1]", PASSWORD)
    page.fill("[name=password2]", PASSWORD)
    press(page, "Create account")
    page.wait_for_url("**/w/*/")


def press(page, name):
    """Click the button or link of this name, and wait for the page that it leads to."""
    with page.expect_navigation(timeout=RUN_MILLISECONDS):
        page.get_by_role("button", name=name, exact=True).or_(
            page.get_by_role("link", name=name, exact=True)
        ).first.click()


def upload(page, method, **files):
    """Go from anywhere to the check page of a new run with these files."""
    page.goto("/")
    page.goto(f"{page.url}new/{method}/")
    for key, path in files.items():
        page.set_input_files(f"#file-{key}", path)
    press(page, "Check the files")


def run(page):
    """Go from the check page to the results, and give their headline."""
    press(page, "Run")
    badge = page.locator("h1 .badge")
    expect(badge).not_to_have_text(re.compile("Waiting|Running"), timeout=RUN_MILLISECONDS)
    assert badge.inner_text() == "Finished", page.inner_text("main")
    page.wait_for_load_state()
    return page.inner_text(".headline")


def download(page, name):
    """Click the link to one of the page's files, and give the saved file's path."""
    with page.expect_download() as started:
        page.locator(f'a[href="?download={name}"]').dispatch_event("click")
    return started.value.path()


def download_rows(page, table):
    with download(page, f"{table}.csv").open(encoding="utf-8-sig", newline="") as file:
        return list(csv.DictReader(file))


def assert_accessible(page):
    results = Axe().run(page, options={"runOnly": WCAG_22_AA, "resultTypes": ["violations"]})
    assert results.violations_count == 0, results.generate_report()

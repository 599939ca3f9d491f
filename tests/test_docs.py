"""The manual's examples do what it says. Those that need a running site are in ``operations``."""

import re
import shlex
import sys
from pathlib import Path

import pytest
from django.core.files.uploadedfile import SimpleUploadedFile

from decisionsite import catalog
from decisionsite.cli import main
from decisionsite.runs.models import Run
from tests.accounts.people import browser_of, finish, new_workspace

CHECKOUT = Path(__file__).parents[1]
PAGES = [CHECKOUT / "README.md", *sorted((CHECKOUT / "docs").glob("*.md"))]
WISHES = "Wish;Cost;Benefit\nLamp;20,5;9\nDesk;40;10\nChair;25;20\n"


def blocks(page):
    return re.findall(
        r"^```(python|sh)\n(.*?)^```", page.read_text(encoding="utf-8"), re.DOTALL | re.MULTILINE
    )


@pytest.mark.parametrize("page", PAGES, ids=lambda page: page.name)
def test_commands_and_python_examples_run(page, tmp_path, monkeypatch):
    for app in ("assignment", *catalog.OTHER_APPS):
        (tmp_path / app).symlink_to(CHECKOUT / app)
    monkeypatch.chdir(tmp_path)
    names = {"__name__": "example"}
    for language, code in blocks(page):
        if language == "python":
            exec(compile(code, page.name, "exec"), names)
            continue
        for line in code.replace("\\\n", " ").splitlines():
            program, *arguments = shlex.split(line, comments=True) or [""]
            if program == "decisionsite" and arguments[0] in catalog.ENTRIES:
                assert main(arguments) == 0, line


@pytest.mark.parametrize("page", PAGES, ids=lambda page: page.name)
def test_links_lead_somewhere(page):
    for path, anchor in re.findall(r"\]\((?!http)([^)#]*)#?([^)]*)\)", page.read_text(encoding="utf-8")):
        target = page.parent / path if path else page
        assert target.exists(), path
        if anchor:
            headings = re.findall(r"^#+ (.*)", target.read_text(encoding="utf-8"), re.MULTILINE)
            assert anchor in [re.sub(r"[^\w -]", "", text.lower()).replace(" ", "-") for text in headings]


def test_the_worked_example_is_a_fifth_method(db, tmp_path, monkeypatch, capsys):
    [(_, code)] = blocks(CHECKOUT / "docs/architecture.md")
    (tmp_path / "budget").mkdir()
    (tmp_path / "budget/method.py").write_text(code)
    (tmp_path / "wishes.csv").write_text(WISHES)
    monkeypatch.setattr(sys, "path", [*sys.path, str(tmp_path)])
    monkeypatch.setitem(
        catalog.ENTRIES, "budget", catalog.Entry("budget.method:BUDGET", "Spend a budget well.")
    )
    monkeypatch.setitem(catalog.OTHER_APPS, "budget", "Budgets")

    assert main(["budget", str(tmp_path / "wishes.csv"), "--budget", "50"]) == 0
    assert "Buy 2 things." in capsys.readouterr().out

    workspace, user = new_workspace()
    client, home = browser_of(user), workspace.get_absolute_url()
    assert "Spend a budget" in client.get(home).text
    upload = {"wishes": SimpleUploadedFile("wishes.csv", WISHES.encode())}
    assert "Ready to choose among 3 wishes." in client.post(f"{home}new/budget/", upload, follow=True).text
    assert "Buy 3 things." in client.get(finish(Run.objects.get()).get_absolute_url()).text

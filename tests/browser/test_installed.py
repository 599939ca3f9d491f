"""The product as users install it, away from the checkout."""

import os
import shutil
import subprocess
from pathlib import Path

import pytest

from tests.browser.site import Site, create_account, press, run

CHECKOUT = Path(__file__).parents[2]


def call(*arguments, **settings):
    done = subprocess.run(arguments, capture_output=True, text=True, **settings)
    assert done.returncode == 0, done.stderr
    return done.stdout


@pytest.mark.parametrize("source", ["wheel", "git"])
def test_the_site_and_the_command_work_when_installed(source, tmp_path, browser):
    uv = os.environ.get("UV") or shutil.which("uv") or pytest.skip("uv is not on PATH")
    if source == "wheel":
        call(uv, "build", "--wheel", "--out-dir", tmp_path, CHECKOUT)
    package = next(tmp_path.glob("*.whl")) if source == "wheel" else f"git+{CHECKOUT.as_uri()}"
    call(uv, "venv", tmp_path / "env")
    call(uv, "pip", "install", "--python", tmp_path / "env", package)
    command = tmp_path / "env" / ("Scripts" if os.name == "nt" else "bin") / "decisionsite"
    for name in ("choices.csv", "supervisors.csv"):
        shutil.copy(CHECKOUT / "assignment/examples" / name, tmp_path)
    # A user's own module must not shadow an app.
    (tmp_path / "assignment.py").write_text("raise SystemExit('shadowed')")

    summary = call(command, "assign", "choices.csv", "supervisors.csv", "--out", "out", cwd=tmp_path)
    assert "<svg" in (tmp_path / "out/report.html").read_text(encoding="utf-8")

    with Site(tmp_path, command) as site, browser.new_context() as context:
        page = context.new_page()
        create_account(page, site)
        press(page, "Try an example")
        assert run(page) == summary.splitlines()[0]
        assert page.evaluate("htmx.version && getComputedStyle(document.body).margin") == "0px"

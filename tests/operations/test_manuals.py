"""The commands in the manuals that need a running site, as a shell runs them."""

import json
import re
import secrets
import shutil
import subprocess
from pathlib import Path

import pytest
import requests

from tests.operations.deployment import COMMAND, Person
from tests.operations.servers import wait_until

CHECKOUT = Path(__file__).parents[2]
NEED_THE_MACHINE = re.compile(r"python3 -m venv|/srv/\S+/pip|create(user|db)|export DECISIONSITE_OIDC")
"""Installing, and a university's sign-in, have tests of their own."""

pytestmark = pytest.mark.skipif(not (shutil.which("bash") and shutil.which("curl")), reason="No bash or curl")


def commands(page):
    text = (CHECKOUT / "docs" / page).read_text(encoding="utf-8").replace("\\\n", " ")
    return re.findall(r"^\$ (.*)", text, re.MULTILINE)


class Shell:
    """Runs a manual's lines, with what the reader would fill in, and remembers those that set variables."""

    def __init__(self, site, **filled_in):
        self.site, self.filled_in, self.settings = site, filled_in, []

    def start(self, line, **streams):
        for placeholder, value in self.filled_in.items():
            line = re.sub(rf"(?<!\w){placeholder}(?!\w)", value, line)
        is_setting = re.match(r"(export )?[A-Z_]+=", line)
        script = "\n".join([*self.settings, line if is_setting else f"exec {line}"])
        self.settings += [line] if is_setting else []
        environment = self.site.environment | {"no_proxy": "*"}
        process = subprocess.Popen(["bash", "-ec", script], env=environment, cwd=self.site.folder, **streams)
        self.site.processes.append(process)
        return process

    def run(self, line):
        process = self.start(line, stdout=subprocess.PIPE, text=True)
        output = process.communicate(timeout=300)[0]
        assert process.returncode == 0, line
        return output


def test_the_apis_example_ends_with_the_assignment(site):
    site.serve("--long", 0)
    (site.folder / "assignment").symlink_to(CHECKOUT / "assignment")
    user = site.first_user()
    shell = Shell(site, TOKEN=user.token, **{"8000": str(site.port)})
    *settings, workspaces, submit, poll, download = commands("api.md")

    for line in settings:
        shell.run(line)
    shell.filled_in["WORKSPACE"] = json.loads(shell.run(workspaces))[0]["id"]
    shell.filled_in["RUN"] = json.loads(shell.run(submit))["id"]
    wait_until(lambda: json.loads(shell.run(poll))["status"] == "finished", 240)
    shell.run(download)

    assert len((site.folder / "assignment.csv").read_text(encoding="utf-8-sig").splitlines()) == 201


def test_the_steps_for_a_server_give_a_healthy_site_and_a_backup(site):
    filled_in = {
        "/srv/decisionsite/venv/bin": str(COMMAND.parent),
        r"postgres://\S+": f"'{site.environment['DATABASE_URL']}'",
        r"redis://\S+": f"'{site.environment['REDIS_URL']}'",
        "KEY": secrets.token_urlsafe(50),
        "8000": str(site.port),
    }
    shell, servers, output = Shell(site, **filled_in), [], ""

    def health():
        try:
            return Person(site.url).get("/health/").json()
        except requests.ConnectionError:
            return None

    try:
        for line in commands("deployment.md"):
            if line.startswith(("gunicorn", "decisionsite worker")):
                servers.append(shell.start(line))
            elif not NEED_THE_MACHINE.match(line):
                output += shell.run(line)
        assert wait_until(lambda: health() == {"status": "ok", "slots": {"quick": 1, "long": 2}})
    finally:
        for server in servers:
            server.terminate()
            server.wait(60)

    assert "no issues" in output
    assert "https://decide.example.edu/join/" in output
    assert "Restored 0 runs" in output

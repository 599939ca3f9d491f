"""A real site in processes of its own, driven from outside by its commands, pages and API."""

import json
import os
import re
import signal
import subprocess
import sysconfig
from pathlib import Path

import psutil
import requests

from tests.operations.servers import free_port, wait_until

COMMAND = Path(sysconfig.get_path("scripts")) / "decisionsite"
EMAIL, PASSWORD = "coordinator@example.edu", "a long enough phrase"
ENDED = ("finished", "failed", "cancelled")


class Deployment:
    def __init__(self, folder, program=COMMAND, **variables):
        self.program = program
        self.folder, self.port, self.processes = Path(folder), free_port(), []
        self.folder.mkdir(exist_ok=True)
        self.url, self.log = f"http://127.0.0.1:{self.port}", self.folder / "log"
        # Nothing that is set for the user's own site, or for the tests, may reach this one.
        inherited = {
            name: value
            for name, value in os.environ.items()
            if not name.startswith(("DECISIONSITE_", "DJANGO_"))
        }
        inherited.pop("DJANGO_SETTINGS_MODULE", None)
        own = {"DECISIONSITE_DATA": str(self.folder / "data"), "DATABASE_URL": "", "REDIS_URL": ""}
        self.environment = inherited | own | variables

    def __enter__(self):
        return self

    def __exit__(self, *error):
        for process in self.processes:
            process.kill()
            process.wait()

    def command(self, *arguments):
        return subprocess.run(
            [self.program, *map(str, arguments)],
            env=self.environment,
            capture_output=True,
            text=True,
            timeout=300,
        )

    def serve(self, *arguments):
        return self._start(
            "Decision Site is running", "serve", "--port", self.port, "--no-browser", *arguments
        )

    def worker(self, *arguments):
        return self._start("The worker is running", "worker", *arguments)

    def stop(self, process):
        """Press Ctrl-C, and give the exit status."""
        process.send_signal(signal.SIGINT)
        return process.wait(60)

    def first_user(self):
        user = Person(self.url)
        link = re.findall(r"/join/\S+", self.log.read_text())[-1]
        user.join(link, EMAIL)
        return user

    def _start(self, announcement, *arguments):
        self.log.touch()
        earlier = self.log.read_text().count(announcement)
        with self.log.open("a") as log:
            command = [self.program, *map(str, arguments)]
            process = subprocess.Popen(command, env=self.environment, cwd=self.folder, stdout=log, stderr=log)
        self.processes.append(process)
        wait_until(lambda: self.log.read_text().count(announcement) > earlier or process.poll() is not None)
        assert process.poll() is None, self.log.read_text()
        return process


class Person:
    """Someone with a browser's cookies and an API token."""

    def __init__(self, url):
        self.url, self.session = url, requests.Session()
        self.session.trust_env = False

    def get(self, path, **arguments):
        return self.session.get(self.url + path, timeout=120, **arguments)

    def post(self, path, data=None, **arguments):
        headers = {"X-CSRFToken": self.session.cookies["decisionsite_csrf"]}
        return self.session.post(self.url + path, data, headers=headers, timeout=120, **arguments)

    def join(self, link, email):
        self.get(link)
        form = {"email": email, "password1": PASSWORD, "password2": PASSWORD}
        self.home = self.post(link, form, allow_redirects=False).headers["Location"]
        self.token = re.search(r'value="(ds_[^"]+)"', self.post("/profile/", {"name": "script"}).text)[1]
        self.workspace = self.home.split("/")[2]

    def api(self, verb, path, **arguments):
        headers = {"Authorization": f"Bearer {self.token}"}
        return self.session.request(
            verb, f"{self.url}/api/v1/{path}", headers=headers, timeout=120, **arguments
        )

    def submit(self, method, sources, options=None, seed=1):
        files = {key: (source.name, source.data) for key, source in sources.items()}
        data = {"options": json.dumps(options or {}), "seed": seed}
        answer = self.api("POST", f"workspaces/{self.workspace}/runs/{method}", files=files, data=data)
        assert answer.status_code == 202, answer.text
        return answer.json()["id"]

    def state(self, run):
        return self.api("GET", f"runs/{run}").json()

    def wait(self, run, statuses=ENDED, seconds=240):
        return wait_until(lambda: (state := self.state(run))["status"] in statuses and state, seconds)


def descendants(process):
    return psutil.Process(process.pid).children(recursive=True)


def is_gone(process):
    try:
        return process.status() == psutil.STATUS_ZOMBIE
    except psutil.NoSuchProcess:
        return True

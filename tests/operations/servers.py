"""Private PostgreSQL and Redis servers on loopback.

``python -m tests.operations.servers COMMAND...`` runs a command, such as pytest, while both are up.
"""

import os
import shutil
import signal
import socket
import subprocess
import sys
import tempfile
import time
import uuid
from pathlib import Path

import psycopg
import redis


def free_port():
    with socket.create_server(("127.0.0.1", 0)) as probe:
        return probe.getsockname()[1]


def wait_until(condition, seconds=120):
    """Give the condition's first true value."""
    deadline = time.monotonic() + seconds
    while not (value := condition()):
        if time.monotonic() > deadline:
            raise TimeoutError(f"Waited {seconds} s in vain")
        time.sleep(0.05)
    return value


def new_database(server_url):
    name = f"site_{uuid.uuid4().hex}"
    with psycopg.connect(server_url, autocommit=True) as connection:
        connection.execute(f"CREATE DATABASE {name}")
    return f"{server_url.rpartition('/')[0]}/{name}"


class Server:
    def __enter__(self):
        self.port, self.folder = free_port(), tempfile.mkdtemp(prefix="decisionsite-server-")
        self.prepare()
        self.start()
        return self

    def __exit__(self, *error):
        self.crash()
        shutil.rmtree(self.folder)

    def prepare(self):
        self.user = None

    def start(self):
        quiet = {"stdout": subprocess.DEVNULL, "stderr": subprocess.DEVNULL}
        self.process = subprocess.Popen(self.command(), cwd=self.folder, user=self.user, **quiet)
        wait_until(self.answers)

    def crash(self):
        self.process.send_signal(self.CRASH)
        self.process.wait()


class Postgres(Server):
    CRASH = signal.SIGQUIT

    def prepare(self):
        # PostgreSQL refuses to run as root.
        self.user = "postgres" if os.geteuid() == 0 else None
        if self.user:
            shutil.chown(self.folder, self.user)
        options = ["--username=site", "--auth=trust", "--encoding=UTF8", "--locale=C", "--no-sync"]
        command = [self.program("initdb"), "data", *options]
        subprocess.run(command, cwd=self.folder, user=self.user, check=True, capture_output=True)

    @property
    def url(self):
        return f"postgres://site@127.0.0.1:{self.port}/postgres"

    def program(self, name):
        return shutil.which(name) or max(Path("/usr/lib/postgresql").glob(f"*/bin/{name}"))

    def command(self):
        return [self.program("postgres"), "-D", "data", "-h", "127.0.0.1", "-p", str(self.port), "-k", ""]

    def answers(self):
        try:
            psycopg.connect(self.url).close()
        except psycopg.OperationalError:
            return False
        return True


class Redis(Server):
    CRASH = signal.SIGKILL

    @property
    def url(self):
        return f"redis://127.0.0.1:{self.port}/0"

    def command(self):
        return ["redis-server", "--bind", "127.0.0.1", "--port", str(self.port), "--save", ""]

    def answers(self):
        try:
            with redis.Redis.from_url(self.url) as client:
                return client.ping()
        except redis.ConnectionError:
            return False


if __name__ == "__main__":
    with Postgres() as database, Redis() as broker:
        urls = {"TEST_DATABASE_URL": database.url, "TEST_REDIS_URL": broker.url}
        status = subprocess.call(sys.argv[1:], env=os.environ | urls)
    sys.exit(status)

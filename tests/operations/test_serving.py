import logging
import socket
import stat
import subprocess
import sys
from pathlib import Path

from django.core.management import call_command
from django.db import OperationalError
from django.urls import resolve

from decisionsite import catalog
from decisionsite.logs import PrivateFormatter
from decisionsite.runs.models import Heartbeat
from tests.operations.deployment import EMAIL, Person, descendants, is_gone
from tests.operations.servers import wait_until

MANAGE = Path(__file__).parents[2] / "manage.py"
EXAMPLE = catalog.load("assign").examples[0].sources()


def test_a_run_outlasts_a_restart_and_stopping_leaves_nothing_running(site):
    web = site.serve("--quick", 0, "--long", 0)
    user = site.first_user()
    run = user.submit("assign", EXAMPLE)
    assert user.state(run)["activity"].startswith("No worker")
    assert site.stop(web) == 0

    web = site.serve()
    assert user.wait(run)["status"] == "finished"
    assert user.get("/profile/").url.endswith("/profile/"), "she is still signed in"
    assert user.get("/health/").json() == {"status": "ok", "slots": {"quick": 1, "long": 1}}
    children = descendants(web)
    assert site.stop(web) == 0

    assert children
    assert all(map(is_gone, children))
    assert site.log.read_text().count("/join/") == 1
    assert EMAIL not in site.log.read_text()
    assert "Traceback" not in site.log.read_text()
    for path in (site.folder / "data", *(site.folder / "data").iterdir()):
        assert not path.stat().st_mode & (stat.S_IRWXG | stat.S_IRWXO), path


def test_a_separate_worker_needs_no_shared_disk_and_its_children_die_with_it(site):
    site.serve("--quick", 0, "--long", 0)
    user = site.first_user()
    if site.environment["DATABASE_URL"]:
        site.environment["DECISIONSITE_DATA"] = str(site.folder / "another machine")
    worker = site.worker("--long", 0)

    assert user.wait(user.submit("assign", EXAMPLE))["status"] == "finished"

    children = descendants(worker)
    worker.kill()
    assert wait_until(lambda: all(map(is_gone, children)))


def test_the_broker_alone_wakes_a_worker(site):
    site.environment["DJANGO_SETTINGS_MODULE"] = "decisionsite.settings"
    script = [sys.executable, "-m", "tests.operations.sleepy_worker"]

    status = subprocess.check_output(script, env=site.environment, cwd=MANAGE.parent, text=True, timeout=300)

    assert status.strip() == "finished"


def test_a_public_address_demands_a_host_name_and_a_busy_port_is_explained(embedded):
    public = embedded.command("serve", "--listen", "0.0.0.0", "--no-browser")
    with socket.create_server(("127.0.0.1", embedded.port)):
        busy = embedded.command("serve", "--port", embedded.port, "--no-browser")

    assert (public.returncode, busy.returncode) == (2, 2)
    assert "DECISIONSITE_HOST" in public.stderr
    assert "choose another port" in busy.stderr


def test_with_a_host_name_the_site_insists_on_https_and_passes_djangos_checks(embedded):
    embedded.environment |= {"DECISIONSITE_HOST": "decide.example.edu"}
    embedded.environment |= {"DJANGO_SETTINGS_MODULE": "decisionsite.settings"}
    embedded.serve("--quick", 0, "--long", 0)
    visitor = Person(embedded.url)
    proxy = {"Host": "decide.example.edu", "X-Forwarded-For": "192.0.2.1"}

    plain = visitor.get("/sign-in/", headers=proxy, allow_redirects=False)
    secure = visitor.get("/sign-in/", headers=proxy | {"X-Forwarded-Proto": "https"}, allow_redirects=False)
    check = [sys.executable, MANAGE, "check", "--deploy", "--fail-level", "WARNING"]

    assert plain.headers["Location"] == "https://decide.example.edu/sign-in/"
    assert "Secure" in secure.headers["Set-Cookie"]
    assert "max-age" in secure.headers["Strict-Transport-Security"]
    assert visitor.get("/health/", allow_redirects=False).json()["status"] == "no worker"
    assert "https://decide.example.edu/join/" in embedded.log.read_text()
    assert "no issues (0 silenced)" in subprocess.check_output(check, env=embedded.environment, text=True)


def test_health_fails_without_the_database(client, monkeypatch):
    def refuse():
        raise OperationalError

    monkeypatch.setattr(Heartbeat, "slots_alive", refuse)

    assert client.get("/health/").status_code == 503


def test_a_logged_error_has_its_place_but_no_address_or_message(rf):
    request = rf.get("/join/ada-quill/")
    request.resolver_match = resolve(request.path)
    try:
        raise KeyError(request.path)
    except KeyError:
        details = {"msg": request.path, "exc_info": sys.exc_info(), "request": request, "status_code": 500}

    text = PrivateFormatter().format(logging.makeLogRecord(details))

    assert text.startswith("500 GET /join/<str:secret>/")
    assert "test_serving.py" in text
    assert text.endswith("KeyError")
    assert "ada-quill" not in text


def test_no_migration_is_missing(db, capsys):
    call_command("makemigrations", "--check", "--dry-run")

    assert "No changes detected" in capsys.readouterr().out

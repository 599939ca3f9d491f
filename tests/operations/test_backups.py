import sqlite3
from contextlib import closing, suppress
from datetime import datetime

from decisionsite import catalog
from tests.operations.deployment import EMAIL, PASSWORD

EXAMPLE = catalog.load("assign").examples[0].sources()


def sql(file, statement):
    with closing(sqlite3.connect(file)) as database, database:
        return database.execute(statement).fetchall()


def rows(file):
    """Give every table's rows, but for those that any new database fills in for itself."""
    tables = [name for (name,) in sql(file, "SELECT name FROM sqlite_master WHERE type = 'table'")]
    own = (
        "sqlite_",
        "django_migrations",
        "django_content_type",
        "auth_permission",
        "cache",
        "runs_heartbeat",
    )
    return {
        name: {tuple(map(value_of, row)) for row in sql(file, f"SELECT * FROM {name}")}
        for name in tables
        if not name.startswith(own)
    }


def value_of(cell):
    """SQLite's clock writes three decimals, and Django writes six."""
    with suppress(TypeError, ValueError):
        return datetime.fromisoformat(cell)
    return cell


def test_a_running_site_is_backed_up_and_restored_whole(site, embedded, tmp_path):
    site.serve("--long", 0)
    user = site.first_user()
    run = user.submit("assign", EXAMPLE)
    state, result = user.wait(run), user.api("GET", f"runs/{run}/result").content
    backup, again = tmp_path / "monday", tmp_path / "again"

    assert site.command("backup", backup).returncode == 0
    user.api("DELETE", f"runs/{run}")
    later = user.submit("assign", EXAMPLE)
    user.wait(later)
    restored = site.command("restore", backup)

    assert "Restored 1 run" in restored.stdout, restored.stderr
    assert (user.state(run), user.api("GET", f"runs/{run}/result").content) == (state, result)
    assert user.api("GET", f"runs/{later}").status_code == 404
    assert "/sign-in/" in user.get("/profile/").url
    user.post("/sign-in/", {"login": EMAIL, "password": PASSWORD}, allow_redirects=False)
    assert user.get(f"/runs/{run}/files/choices/").content == EXAMPLE["choices"].data
    assert user.wait(user.submit("assign", EXAMPLE))["status"] == "finished"
    [safety_copy] = (site.folder / "data" / "backups").iterdir()
    assert sql(safety_copy, "SELECT id FROM runs_run") == [(later.replace("-", ""),)]

    embedded.command("restore", backup)
    embedded.command("backup", again)
    assert rows(again) == rows(backup)
    assert not rows(backup)["django_session"]


def test_an_upgrade_keeps_the_old_database_and_an_old_backup_still_restores(embedded):
    live = embedded.folder / "data" / "site.sqlite3"
    embedded.command("migrate")
    sql(live, "INSERT INTO accounts_user (email, password) VALUES ('ada@example.edu', '!')")
    sql(live, "DROP TABLE django_session")
    sql(live, "DELETE FROM django_migrations WHERE app = 'sessions'")
    old = rows(live)

    assert "Upgrading" in embedded.command("migrate").stdout

    [kept] = (embedded.folder / "data" / "backups").iterdir()
    assert rows(kept) == old
    sql(live, "DELETE FROM accounts_user")
    assert embedded.command("restore", kept).returncode == 0
    assert rows(live) == old | {"django_session": set()}


def test_a_wrong_file_is_refused_and_changes_nothing(embedded, tmp_path):
    live, good, damaged = embedded.folder / "data" / "site.sqlite3", tmp_path / "good", tmp_path / "damaged"
    embedded.command("migrate")
    embedded.command("backup", good)
    damaged.write_bytes(good.read_bytes()[:20_000])
    sql(
        good, "INSERT INTO django_migrations (app, name, applied) VALUES ('runs', '9999_later', '2099-01-01')"
    )
    sql(live, "INSERT INTO accounts_user (email, password) VALUES ('ada@example.edu', '!')")
    before = rows(live)

    refusals = {
        "is damaged": embedded.command("restore", damaged),
        "later version": embedded.command("restore", good),
        "exists already": embedded.command("backup", good),
    }

    for reason, refusal in refusals.items():
        assert refusal.returncode == 2
        assert reason in refusal.stderr
    assert rows(live) == before

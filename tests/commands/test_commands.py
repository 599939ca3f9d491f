import csv
import json
import os
import subprocess
import sys
from contextlib import suppress

import pytest

from decisionsite import catalog
from decisionsite.cli import main
from tests.operations.deployment import COMMAND

CHOICES = "student,choice 1,choice 2\nAda,Moss,Reed\nBen,Moss,Reed\nCy,Reed,Moss\n"
SUPERVISORS = "supervisor,capacity\nMoss,1\nReed,2\n"


@pytest.fixture
def assign(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)

    def call(*flags, choices=CHOICES, supervisors=SUPERVISORS):
        (tmp_path / "choices.csv").write_text(choices, encoding="utf-8")
        (tmp_path / "supervisors.csv").write_text(supervisors, encoding="utf-8")
        return main(["assign", "choices.csv", "supervisors.csv", *flags])

    return call


def read_rows(path):
    return list(csv.DictReader(path.read_text(encoding="utf-8-sig").splitlines()))


def test_out_holds_the_tables_a_report_and_the_record(assign, tmp_path, capsys):
    assert assign("--out", "results/2027", "--seed", "5") == 0

    out = tmp_path / "results/2027"
    assert sorted(row["distance"] for row in read_rows(out / "assignment.csv")) == ["1", "1", "2"]
    assert json.loads((out / "result.json").read_bytes())["seed"] == 5
    page = (out / "report.html").read_text(encoding="utf-8")
    assert "<svg" in page
    assert "<script" not in page
    assert "<link" not in page
    assert "Total distance: 4" in capsys.readouterr().out


def test_a_drawn_seed_is_printed_and_repeats_the_result(assign, tmp_path, capsys):
    assign("--out", "first")
    seed = capsys.readouterr().out.split("Seed: ")[1].split()[0]

    assign("--out", "second", "--seed", seed)

    assert (tmp_path / "first/result.json").read_bytes() == (tmp_path / "second/result.json").read_bytes()


def test_out_never_replaces_an_input(assign, tmp_path, capsys):
    assert assign("--out", ".") == 0
    first = (tmp_path / "assignment.csv").read_bytes()

    assert assign("--out", ".", "--previous", "assignment.csv") == 2

    assert "would replace assignment.csv" in capsys.readouterr().err
    assert (tmp_path / "assignment.csv").read_bytes() == first
    assert (tmp_path / "supervisors.csv").read_text() == SUPERVISORS


def test_out_keeps_a_result_that_was_edited_or_is_read(assign, tmp_path):
    assign("--out", "out")
    assert assign("--out", "out", "--previous", "out/assignment.csv") == 2

    (tmp_path / "out/assignment.csv").write_text("edited")
    assert assign("--out", "out") == 2
    assert (tmp_path / "out/assignment.csv").read_text() == "edited"


def test_a_second_run_leaves_no_table_of_the_first(assign, tmp_path):
    assign("--out", "out")
    (tmp_path / "out/notes.csv").write_text("hers")
    assert (tmp_path / "out/chances.csv").exists()

    assert assign("--out", "out", "--draws", "0", "--seed", "9") == 0

    assert not (tmp_path / "out/chances.csv").exists()
    assert (tmp_path / "out/notes.csv").exists()
    assert json.loads((tmp_path / "out/result.json").read_bytes())["seed"] == 9


def test_a_refusal_lists_every_mistake_and_writes_nothing(assign, tmp_path, capsys):
    status = assign("--out", "out", choices=CHOICES + "Di,Mos,Reed\nEd,Reed,Moos\n")

    shown = capsys.readouterr()
    assert status == 2
    assert "choices.csv, row 5" in shown.err
    assert "choices.csv, row 6" in shown.err
    assert not shown.out
    assert not (tmp_path / "out").exists()


def test_flags_mend_a_file_without_changing_it(assign, tmp_path):
    flags = [
        "--correct",
        "choices:Mos=Moss",
        "--leave-out",
        "choices=4",
        "--column",
        "supervisors:B=capacity",
    ]
    choices = CHOICES + "Di,Mos,Reed\n"

    status = assign(
        "--out", "out", *flags, choices=choices, supervisors="supervisor,x,y\nMoss,3,1\nReed,0,9\n"
    )

    assert status == 0
    placed = {row["student"]: row["supervisor"] for row in read_rows(tmp_path / "out/assignment.csv")}
    assert placed == {"Ada": "Moss", "Ben": "Moss", "Di": "Moss"}


@pytest.mark.parametrize(
    ("flags", "words"),
    [
        (["--rules", "absent.csv"], "absent.csv"),
        (["--sheet", "Answers"], "INPUT=NAME"),
        (["--leave-out", "choices=two"], "“two”"),
        (["--encoding", "choices=klingon"], "windows-1252"),
        (["--column", "choices:choise 2=ignore"], "no column “choise 2”"),
        (["--unlisted", "-3"], "unlisted place"),
    ],
)
def test_a_wrong_flag_is_refused_in_words(assign, capsys, flags, words):
    assert assign(*flags) == 2
    assert words in capsys.readouterr().err


def test_leaving_out_a_row_that_is_not_there_is_not_passed_over(assign, capsys):
    assign("--leave-out", "choices=40")

    assert "no data to leave out in row 40" in capsys.readouterr().err


@pytest.mark.parametrize("key", catalog.ENTRIES)
def test_every_method_has_help(key, capsys):
    with pytest.raises(SystemExit, match="0"):
        main([key, "--help"])

    assert "--seed" in capsys.readouterr().out


@pytest.mark.parametrize(
    ("statement", "unwanted"),
    [
        ("import assignment, bandits, negotiation, sorting", {"django", "celery"}),
        ("import decisionsite.cli", {"django", "celery", "numpy", "pydantic"}),
        ("from decisionsite.catalog import *; [*map(load, ENTRIES)]", {"django", "numba", "scipy", "pulp"}),
    ],
)
def test_imports_stay_light(statement, unwanted):
    script = f"{statement}; import sys; print(*sys.modules)"

    loaded = subprocess.run([sys.executable, "-c", script], capture_output=True, text=True, check=True)

    assert not unwanted & set(loaded.stdout.split())


@pytest.mark.skipif(sys.platform == "win32", reason="It needs a pseudo-terminal")
def test_a_terminal_is_told_of_compiling_on_the_first_run_and_never_again(tmp_path):
    example = catalog.load("bandit-plan").examples[0]

    def shown():
        screen, terminal = os.openpty()
        environment = {**os.environ, "NUMBA_CACHE_DIR": str(tmp_path)}
        command = [COMMAND, "bandit-plan", *example.files.values()]
        with subprocess.Popen(command, env=environment, stdout=terminal, stderr=terminal):
            os.close(terminal)
            text = b""
            with os.fdopen(screen, "rb", buffering=0) as lines, suppress(OSError):
                while more := lines.read(4096):
                    text += more
        return text.decode()

    first, second = shown(), shown()

    assert "only once after installing" in first
    assert "Going through the log" in second
    assert "only once after installing" not in second

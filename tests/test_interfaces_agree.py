"""The page, the API and the command give the same result for every method's examples."""

import json

import pytest
from django.core.files.uploadedfile import SimpleUploadedFile

from decisionsite import catalog, cli
from decisionsite.runs.forms import OptionsForm
from decisionsite.runs.jobs.worker import Worker
from decisionsite.runs.models import Lane, Run
from decisionsite.runs.outcomes import report_of
from tests.accounts.people import browser_of, new_workspace, script_of

SEED = 20
EXAMPLES = [(catalog.load(key), example) for key in catalog.ENTRIES for example in catalog.load(key).examples]
# Simulations agree, or fail to, just as well when they are short.
SHORT = {"runs": 2, "rounds": 5, "horizon": 2000}


@pytest.fixture(scope="module")
def worker(django_db_setup, django_db_blocker):
    worker = Worker(dict.fromkeys(Lane, 1))
    yield worker
    with django_db_blocker.unblock():
        worker.stop()


def shortened(method):
    return {name: value for name, value in SHORT.items() if name in method.options.model_fields}


def start_on_the_page(browser, workspace, method, example):
    page = browser.post(f"/w/{workspace.pk}/new/{method.key}/example/", {"example": example.key})["Location"]
    fields = [field for field in OptionsForm(Run.objects.get()) if field.value() is not None]
    shown = {name: field.value() for field in fields for name in (field.html_name, field.html_initial_name)}
    browser.post(f"{page}submit/", shown | shortened(method) | {"seed": SEED})
    return lambda name: browser.get(page, {"download": name}).getvalue()


def start_by_api(script, workspace, method, example):
    parts = {key: SimpleUploadedFile(path.name, path.read_bytes()) for key, path in example.files.items()}
    parts |= {"options": json.dumps({**example.options, **shortened(method)}), "seed": SEED}
    run = script.post(f"/api/v1/workspaces/{workspace.pk}/runs/{method.key}", parts).json()["id"]
    return lambda path: script.get(f"/api/v1/runs/{run}/{path}").getvalue()


def run_command(folder, method, example):
    arguments = [method.key, *(example.files[spec.key] for spec in method.inputs if spec.required)]
    optional = {spec.key: example.files.get(spec.key) for spec in method.inputs if not spec.required}
    for name, value in {**optional, **example.options, **shortened(method), "seed": SEED}.items():
        flag = name.replace("_", "-")
        if isinstance(value, bool):
            arguments.append(f"--{flag}" if value else f"--no-{flag}")
        elif value is not None:
            arguments += [f"--{flag}", *(value if isinstance(value, list) else [value])]
    assert cli.main([*map(str, arguments), "--out", str(folder)]) == 0


@pytest.mark.parametrize(("method", "example"), EXAMPLES, ids=lambda value: value.key)
def test_page_api_and_command_agree(transactional_db, worker, monkeypatch, tmp_path, method, example):
    monkeypatch.setattr("decisionsite.runs.views.checking.PATIENCE_SECONDS", 0)
    workspace, user = new_workspace()
    from_page = start_on_the_page(browser_of(user), workspace, method, example)
    from_api = start_by_api(script_of(user), workspace, method, example)

    worker.work(Lane.of(method))
    run_command(tmp_path, method, example)

    assert from_page("result.json") == from_api("result") == (tmp_path / "result.json").read_bytes()
    report = report_of(Run.objects.first())
    for name in [*report.files, *(f"{table.key}.csv" for table in report.tables)]:
        assert from_page(name) == from_api(f"downloads/{name}") == (tmp_path / name).read_bytes(), name

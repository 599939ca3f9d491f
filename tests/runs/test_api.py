import json

import pytest
from django.core.files.uploadedfile import SimpleUploadedFile

from decisionsite import catalog
from decisionsite.runs.models import InputFile, Run
from tests.accounts.people import example_draft, finish, new_workspace, script_of

CHOICES = "student,choice 1,choice 2\nAda,Quill,Marsh\nBo,Quill,Marsh\n"
SUPERVISORS = "supervisor,capacity\nQuill,1\nMarsh,1\n"


def file(text):
    return SimpleUploadedFile("upload.csv", text.encode())


@pytest.fixture
def script(db):
    workspace, owner = new_workspace()
    script = script_of(owner)
    script.place, script.runs = (workspace, owner), f"/api/v1/workspaces/{workspace.pk}/runs"

    def submit(**parts):
        files = {"choices": file(CHOICES), "supervisors": file(SUPERVISORS)}
        return script.post(f"{script.runs}/assign", files | parts)

    script.submit = submit
    return script


def test_a_run_is_submitted_polled_cancelled_and_deleted(script):
    submitted = script.submit(name="Spring", seed=0, options='{"solver": "annealing"}')
    url = f"/api/v1/runs/{submitted.json()['id']}"

    assert submitted.status_code == 202
    assert Run.objects.values_list("name", "seed", "options").get() == ("Spring", 0, {"solver": "annealing"})
    assert script.get(url).json()["activity"].startswith("No worker")
    assert script.get(f"{url}/result").status_code == 409
    assert script.post(f"{url}/cancel").json()["status"] == "cancelled"
    assert script.delete(url).status_code == 204
    assert not InputFile.objects.exists()


@pytest.mark.parametrize(
    ("parts", "reason"),
    [
        ({"options": "{not json"}, "options: Invalid JSON"),
        ({"options": "[]"}, "options: Input should be"),
        ({"options": '{"solver": "magic"}'}, "exact"),
        ({"options": '{"solvr": "exact"}'}, "solvr"),
        ({"solver": "annealing"}, "“solver” was not expected"),
        ({"rule": file("student,supervisor,rule")}, "“rule” was not expected"),
        ({"choices": CHOICES}, "“choices” was not expected like this"),
        ({"seed": [1, 2]}, "sent twice"),
        ({"reading": json.dumps({"choices": {"corrections": {"\0": ""}}})}, "null character"),
        ({"seed": -1}, "seed: "),
        ({"reading": '{"rules": {}}'}, "no file was sent as “rules”"),
    ],
)
def test_a_wrong_submission_is_refused_with_its_reason_and_stores_nothing(script, parts, reason):
    response = script.submit(**parts)

    assert response.status_code == 422
    assert reason in response.json()["issues"][0]["message"]
    assert not Run.objects.exists()


def test_a_json_body_is_told_to_be_a_form(script):
    response = script.post(f"{script.runs}/assign", {"seed": 1}, content_type="application/json")

    assert "multipart/form-data" in response.json()["issues"][0]["message"]


def test_a_mistake_comes_with_its_row_and_its_suggestion_can_be_accepted(script):
    misspelt = CHOICES.replace("Bo,Quill", "Bo,Quil")

    [issue] = script.submit(choices=file(misspelt)).json()["issues"]
    reading = {"choices": {"corrections": {issue["suggestion"]["found"]: issue["suggestion"]["meant"]}}}

    assert (issue["input"], issue["row"], issue["column"]) == ("choices", 3, "choice 1")
    assert script.submit(choices=file(misspelt), reading=json.dumps(reading)).status_code == 202


def test_lists_name_what_can_be_fetched(script):
    older, newer = finish(example_draft(*script.place)), example_draft(*script.place)
    downloads = f"/api/v1/runs/{older.pk}/downloads"

    assert [(item["id"], item["role"]) for item in script.get("/api/v1/workspaces").json()] == [
        (str(older.workspace_id), "owner")
    ]
    assert [item["id"] for item in script.get(script.runs).json()["items"]] == [str(newer.pk), str(older.pk)]
    assert script.get(f"{script.runs}?offset=2").json() == {"count": 2, "items": []}
    assert script.get(f"{script.runs}?offset=-1").status_code == 422
    assert {"assignment.csv", "tables.xlsx", "report.html"} <= set(script.get(downloads).json())
    assert script.get(f"{downloads}/nothing.csv").status_code == 404


def test_the_openapi_document_describes_every_method_from_its_contract(script):
    document = script.get("/api/v1/openapi.json").json()

    for key in catalog.ENTRIES:
        method = catalog.load(key)
        body = document["paths"][f"/api/v1/workspaces/{{workspace_id}}/runs/{key}"]["post"]["requestBody"]
        parts = body["content"]["multipart/form-data"]["schema"]["properties"]
        assert list(parts) == [*(spec.key for spec in method.inputs), "name", "seed", "options", "reading"]
        assert list(parts["options"]["properties"]) == list(method.options.model_fields)
    assert "#/$defs" not in json.dumps(document)

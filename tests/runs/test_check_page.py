import pytest

from decisionsite.core import pipeline
from decisionsite.core.exports import workbook
from decisionsite.core.report import DataTable
from decisionsite.runs.models import Run, Status
from tests.accounts.people import finish
from tests.runs.desk import CHOICES, as_file, cohort_of


def capacities(run):
    return {supervisor.name: supervisor.capacity for supervisor in cohort_of(run).supervisors}


def typed(form, changes):
    return {**form, "cell": [changes.get(index, cell) for index, cell in enumerate(form["cell"])]}


def settings(run, **changes):
    """The settings form as a browser sends it, with each value beside the one that it was shown."""
    shown = run.method.options(**run.options).model_dump() | {"seed": run.seed}
    shown = {name: "" if value is None else value for name, value in shown.items()}
    return shown | changes | {f"initial-{name}": value for name, value in shown.items()}


@pytest.mark.parametrize("content", [b"", b"%PDF-1.7\n", bytes(range(256)), b"PK\x03\x04broken"])
def test_a_file_that_is_no_table_is_refused_and_can_be_replaced(desk, content):
    draft = desk.upload(choices=content)
    assert "to mend before this can run" in desk.text(draft)
    assert "to mend before this can run" in desk.text(draft, "files/choices/edit/")

    desk.post(draft, "files/choices/upload/", {"choices": as_file("choices", CHOICES)})

    assert "Ready to assign 3 students" in desk.text(draft)


def test_a_draft_with_a_mistake_is_not_run_and_keeps_its_settings(desk):
    draft = desk.upload(choices=CHOICES + "Di,Mosss,Reed\n")

    draft = desk.post(draft, "submit/", settings(draft, objective="greedy"))

    assert (draft.status, draft.options) == (Status.DRAFT, {"objective": "greedy"})


def test_another_sheet_is_read_without_uploading_again(desk):
    terms = [
        DataTable(term, "", ["supervisor", "capacity"], [("Moss", places), ("Reed", 3)])
        for term, places in (("Autumn", 1), ("Spring", 2))
    ]
    draft = desk.upload(supervisors=workbook(terms))
    assert "Choose one" in desk.text(draft)

    roles = {"supervisors-A": "supervisor", "supervisors-B": "capacity"}
    desk.post(draft, "files/supervisors/reread/", {"supervisors-sheet": "Spring", **roles})

    assert capacities(draft) == {"Moss": 2, "Reed": 3}


def test_encoding_and_roles_are_changed_without_uploading_again(desk):
    staff = "supervisor,capacity,last year\nMoss,9,1\nReed,9,2\nŁuczak,9,3\n".encode("windows-1250")
    draft = desk.upload(supervisors=staff)

    fields = {"encoding": "windows-1250", "A": "supervisor", "B": "ignore", "C": "capacity"}
    desk.post(
        draft, "files/supervisors/reread/", {f"supervisors-{name}": value for name, value in fields.items()}
    )

    assert capacities(draft) == {"Moss": 1, "Reed": 2, "Łuczak": 3}


def test_a_row_left_out_can_be_put_back(desk):
    draft = desk.upload()

    desk.post(draft, "files/choices/mend/", {"row": 3})
    assert cohort_of(draft).students == ["Ada", "Cy"]
    desk.post(draft, "files/choices/mend/", {"row": 3, "undo": "true"})
    assert cohort_of(draft).students == ["Ada", "Ben", "Cy"]


def test_the_editor_keeps_awkward_text(desk):
    names = ["=1+1", "007", 'Ann "Q"; DROP', "<b>"]
    quoted = "".join('"{}",Moss,Reed\n'.format(name.replace('"', '""')) for name in names)
    draft = desk.upload(choices="student,choice 1,choice 2\n" + quoted)

    desk.post(draft, "files/choices/edit/", typed(desk.editor_form(draft, "choices"), {1: "Reed", 2: ""}))

    assert (cohort_of(draft).students, cohort_of(draft).choices[0]) == (names, [1])


def test_the_editor_keeps_line_breaks_and_removes_a_ticked_row(desk):
    choices = 'student,ranking,comment\nAda,"Moss\nReed","One\nTwo"\nBen,"Reed\nMoss",\nCy,Reed,\n'
    draft = desk.upload(choices)

    form = typed(desk.editor_form(draft, "choices"), {0: "Adah"})
    desk.post(draft, "files/choices/edit/", form | {"remove": "2"})

    cohort = cohort_of(draft)
    assert (cohort.students, cohort.choices) == (["Adah", "Ben"], [[0, 1], [1, 0]])
    assert cohort.extras["comment"] == ["One\nTwo", ""]


def test_a_newer_file_says_that_it_replaces_what_was_typed(desk):
    draft = desk.upload()
    desk.post(draft, "files/choices/edit/", typed(desk.editor_form(draft, "choices"), {1: "Reed"}))

    desk.post(draft, "files/choices/upload/", {"choices": as_file("choices", CHOICES)})

    assert "What you typed into the old file" in desk.text(draft)


def test_two_people_fill_columns_that_their_file_lacked(desk):
    draft = desk.upload()
    form = desk.editor_form(draft, "supervisors")
    width, at = len(form["heading"]), form["heading"].index

    desk.post(draft, "files/supervisors/edit/", typed(form, {width + at("minimum if open"): "2"}))
    desk.post(draft, "files/supervisors/edit/", typed(form, {at("minimum"): "1"}))

    assert [(one.minimum, one.minimum_if_open) for one in cohort_of(draft).supervisors] == [(1, 0), (0, 2)]


def test_two_people_change_different_rows_and_settings_at_once(desk):
    draft = desk.upload()
    form = desk.editor_form(draft, "supervisors")
    width, hers, his = len(form["heading"]), settings(draft, objective="greedy"), settings(draft, unlisted=9)

    desk.post(draft, "files/supervisors/edit/", typed(form, {1: "2", 2 * width: "Hale", 2 * width + 1: "4"}))
    desk.post(draft, "files/supervisors/edit/", typed(form, {width + 1: "5"}))
    desk.post(draft, "submit/", hers | {"check": ""})
    draft = desk.post(draft, "submit/", his | {"check": ""})

    assert capacities(draft) == {"Moss": 2, "Reed": 5, "Hale": 4}
    assert draft.options == {"objective": "greedy", "unlisted": 9}


def test_two_people_change_the_same_row_and_the_second_sees_both(desk):
    draft = desk.upload()
    form = desk.editor_form(draft, "supervisors")

    desk.post(draft, "files/supervisors/edit/", typed(form, {1: "22"}))
    second = desk.client.post(
        f"{draft.get_absolute_url()}files/supervisors/edit/", typed(form, {1: "33"})
    ).text

    assert 'name="cell" value="22"' in second
    assert 'name="cell" value="33"' in second
    assert capacities(draft)["Moss"] == 22


def test_a_change_to_a_draft_that_was_just_run_goes_into_its_next_version(desk):
    run = desk.upload()
    form = desk.editor_form(run, "supervisors")
    finish(run)

    later = desk.post(run, "files/supervisors/edit/", typed(form, {1: "2"}))

    assert (later.parent, later.seed, later.name) == (run, run.seed, f"{run.name}, version 2")
    assert (capacities(run)["Moss"], capacities(later)["Moss"]) == (1, 2)


def test_pressing_run_twice_makes_one_run(desk):
    draft = desk.upload()
    form = settings(draft, objective="generous")

    desk.post(draft, "submit/", form)
    desk.post(draft, "submit/", form)

    assert [run.status for run in Run.objects.all()] == [Status.QUEUED]


def test_the_editor_keeps_a_row_that_was_left_out(desk):
    draft = desk.upload(supervisors="Staff list\n\nsupervisor,capacity\nYew,2\nMoss,1\nReed,3\n")
    desk.post(draft, "files/supervisors/mend/", {"row": 4})
    form = desk.editor_form(draft, "supervisors")
    assert "Yew" not in form["cell"]

    form["cell"][1] = "2"
    desk.post(draft, "files/supervisors/edit/", form)

    assert [(one.name, one.capacity) for one in cohort_of(draft).supervisors] == [("Moss", 2), ("Reed", 3)]
    assert "Put row 4 back" in desk.text(draft)
    desk.post(draft, "files/supervisors/mend/", {"row": 4, "undo": "true"})
    assert [one.name for one in cohort_of(draft).supervisors] == ["Moss", "Reed", "Yew"]


def test_a_draft_is_read_once_for_each_change(desk, monkeypatch):
    reads, check = [], pipeline.check
    monkeypatch.setattr(pipeline, "check", lambda *arguments: reads.append(1) or check(*arguments))
    draft = desk.upload()

    assert "3 students" in desk.text(draft)
    assert "3 students" in desk.text(draft, "?table=supervisor-demand-numbers")
    assert len(reads) == 1

    desk.post(draft, "files/choices/mend/", {"row": 2})
    assert "2 students" in desk.text(draft)


def test_settings_that_do_not_apply_to_her_files_are_not_shown(desk):
    draft = desk.upload()
    assert "Disturb as few" not in desk.text(draft)
    assert "Disturb as few" not in desk.text(finish(draft))

    draft = desk.upload(previous="student,supervisor\nAda,Moss\n")
    assert "Disturb as few" in desk.text(draft)
    assert "Disturb as few" in desk.text(finish(draft))

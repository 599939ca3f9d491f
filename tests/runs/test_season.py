import re
import shlex

from django.db import OperationalError, connection
from django.test.utils import CaptureQueriesContext
from django.utils import timezone

from decisionsite.accounts.models import Role
from decisionsite.cli import main
from decisionsite.runs.outcomes import outcome_of, report_of
from tests.accounts.people import browser_of, finish, new_member
from tests.runs.desk import CHOICES, cohort_of


def add_rule(desk, run, student, rule, target, **more):
    return desk.post(run, "rule/", {"student": student, "rule": rule, "target": target, **more})


def rules_of(run):
    cohort = cohort_of(run)
    return {(cohort.students[rule.student], rule.kind, rule.target) for rule in cohort.rules}


def test_two_people_pinning_from_one_result_share_its_next_version(desk):
    run = finish(desk.upload())

    hers, his = add_rule(desk, run, "Ada", "pin", "Moss"), add_rule(desk, run, "Cy", "ban", "Moss")

    assert hers == his
    assert rules_of(his) == {("Ada", "pin", "Moss"), ("Cy", "ban", "Moss")}


def test_a_pin_from_a_page_that_went_stale_builds_on_the_colleagues_run(desk):
    run, opened = finish(desk.upload()), timezone.now().isoformat()
    hers = finish(add_rule(desk, run, "Ada", "pin", "Moss"))

    his = add_rule(desk, run, "Cy", "ban", "Moss", seen_at=opened)

    assert his.parent == hers
    assert rules_of(his) == {("Ada", "pin", "Moss"), ("Cy", "ban", "Moss")}


def test_a_new_pin_replaces_the_rules_that_it_contradicts(desk):
    choices = "student number,name,choice 1\n001,Ada,Moss\n002,Ben,Moss\n"
    rules = "student,supervisor,rule\nAda,Reed,pin\n001,Moss,ban\nBen,Moss,ban\n"
    run = finish(desk.upload(choices, rules=rules))

    assert rules_of(add_rule(desk, run, "001", "pin", "moss")) == {
        ("001", "pin", "Moss"),
        ("002", "ban", "Moss"),
    }


def test_a_project_can_be_pinned_beside_rules_about_supervisors(desk):
    projects = "project,supervisor,capacity\nBees,Moss,1\nAnts,Reed,2\n"
    choices, rules = "student,choice 1\nAda,Bees\nBen,Bees\n", "student,supervisor,rule\nAda,Moss,ban\n"
    run = finish(desk.upload(choices, projects=projects, rules=rules))

    assert rules_of(add_rule(desk, run, "Ben", "pin", "Ants")) == {
        ("Ada", "ban", "Moss"),
        ("Ben", "pin", "Ants"),
    }


def test_marking_final_reaches_a_next_version_that_is_already_open(desk):
    run = finish(desk.upload())
    draft = desk.post(run, "rerun/")
    assert cohort_of(draft).previous is None

    desk.post(run, "final/", {"final": "yes"})

    assert cohort_of(draft).previous == outcome_of(run).result.placed
    desk.post(run, "final/", {"final": "no"})
    assert cohort_of(draft).previous is None


def test_marking_final_keeps_an_earlier_assignment_that_she_uploaded(desk):
    run = finish(desk.upload())
    draft = desk.post(run, "files/previous/upload/", {"previous-pasted": "student\tsupervisor\nCy\tMoss"})

    desk.post(run, "final/", {"final": "yes"})

    assert cohort_of(draft).previous == [None, None, 0]


def test_an_edit_from_a_page_that_went_stale_builds_on_the_colleagues_run(desk):
    run = finish(desk.upload())
    form = desk.editor_form(run, "supervisors")
    form["cell"][1] = "2"
    finish(add_rule(desk, run, "Ada", "pin", "Moss"))

    his = desk.post(run, "files/supervisors/edit/", form)

    assert (rules_of(his), cohort_of(his).supervisors[0].capacity) == ({("Ada", "pin", "Moss")}, 2)


def test_a_waiting_list_reads_well_on_every_page(desk):
    draft = desk.upload(supervisors="supervisor,capacity\nMoss,1\nReed,1\n")
    draft.options = {"waiting_list": True}
    draft.save()
    run = finish(draft)
    waiting = outcome_of(run).result.waiting[0]

    assert "1 must wait for a place" in report_of(run).headline
    assert "is 1st on the waiting list" in desk.text(run, f"rows/student-{waiting}/")
    assert "Moss: 1 student" in desk.text(run, "lists/")


def test_no_page_makes_more_queries_for_more_data(desk):
    def queries(students):
        choices = "student,choice 1\n" + "".join(f"S{n},T{n % (students // 3)}\n" for n in range(students))
        staff = "supervisor,capacity\n" + "".join(f"T{n},3\n" for n in range(students // 3))
        first = finish(desk.upload(choices, staff))
        run = finish(desk.post(first, "rerun/"))
        for _ in range(students // 3):
            draft = desk.upload(choices, staff)
        pages = ["", "rows/student-1/", "rows/supervisor-0/", "lists/", "compare/", f"compare/{first.pk}/"]
        addresses = [run.get_absolute_url() + page for page in pages]
        counts = []
        for address in [desk.workspace.get_absolute_url(), draft.get_absolute_url(), *addresses]:
            with CaptureQueriesContext(connection) as made:
                assert desk.client.get(address).status_code == 200
            counts.append(len(made))
        return counts

    assert queries(6) == queries(60)


def test_the_command_in_the_record_repeats_a_run(desk, tmp_path, monkeypatch):
    draft = desk.upload(CHOICES + "Di,Mos,Reed\nTest,Moss,\n")
    desk.post(draft, "files/choices/mend/", {"found": "Mos", "meant": "Moss", "row": 6})
    draft.options = {"objective": "greedy", "waiting_list": True, "unlisted": 9}
    draft.save()
    desk.post(finish(draft), "final/", {"final": "yes"})
    run = finish(add_rule(desk, draft, "Cy", "pin", "Moss"))
    monkeypatch.chdir(tmp_path)
    for source in run.sources().values():
        (tmp_path / source.name).write_bytes(source.data)

    assert main(shlex.split(re.search("<code>decisionsite (.*)</code>", desk.text(run))[1])) == 0

    assert (tmp_path / "repeated/result.json").read_text() == outcome_of(run).model_dump_json()


def test_a_supervisors_list_is_whole_when_it_is_printed(desk):
    choices = "student,choice 1\n" + "".join(f"S{number},Moss\n" for number in range(25))
    run = finish(desk.upload(choices, "supervisor,capacity\nMoss,25\n"))

    assert len(re.findall(r"<td>S\d+</td>", desk.text(run, "rows/supervisor-0/"))) == 25


def test_a_viewer_is_offered_nothing_that_she_may_not_do(desk):
    run = finish(desk.upload(CHOICES + "Di,,\n"))
    draft, mistaken = add_rule(desk, run, "Ada", "pin", "Moss"), desk.upload(CHOICES + "Di,Mos,\n")
    viewer = browser_of(new_member(desk.workspace, Role.VIEWER))
    pages = [run.get_absolute_url() + path for path in ("", "rows/student-0/", "lists/", "compare/")]

    for address in [*pages, draft.get_absolute_url(), mistaken.get_absolute_url()]:
        main_part = viewer.get(address).text.split("<main")[1]
        assert not re.search(r"<button(?![^>]*data-print)|/(edit|rename|delete)/", main_part), address


def test_students_whose_supervisor_has_gone_count_as_moved(desk):
    run = finish(desk.upload(previous="student,supervisor\nAda,Moss\nBen,Yew\nCy,Reed\n"))

    [students] = [table for table in report_of(run).tables if table.key == "assignment"]
    assert "1 student moved because their supervisor is no longer listed." in report_of(run).headline
    assert [row[students.columns.index("moved from")] for row in students.rows] == [None, "Yew", None]


def test_going_back_to_an_early_version_gives_a_number_of_its_own(desk):
    first = finish(desk.upload())
    third = finish(desk.post(finish(desk.post(first, "rerun/")), "rerun/"))

    assert third.name.endswith("version 3")
    assert desk.post(first, "rerun/").name.endswith("version 4")


def test_the_check_page_of_an_open_version_shows_that_its_run_became_final(desk):
    run = finish(desk.upload())
    draft = desk.post(run, "rerun/")
    assert "Placed before" not in desk.text(draft)

    desk.post(run, "final/", {"final": "yes"})

    assert "Placed before" in desk.text(draft)


def test_health_tells_a_signed_in_browser_that_the_database_is_down(desk):
    def down(*arguments):
        raise OperationalError

    with connection.execute_wrapper(down):
        assert desk.client.get("/health/").status_code == 503

import pytest

from tests.assignment.intake.reading import read, source


@pytest.mark.parametrize(
    ("headings", "first", "second", "students"),
    [
        ("Student number", "00417", "417", ["00417", "417"]),
        ("Student number", "417.0", "418.0", ["417", "418"]),
        ("Name,Student ID", "Ana Ek,1", "Ana Ek,2", ["1", "2"]),
        ("Nome,Matricola", "Ana Ek,261011", "Ana Ek,261012", ["261011", "261012"]),
        ("ID,Name", "1001,Ana Ek", "1002,Ana Ek", ["1001", "1002"]),
        ("ID,Name", "1,Ana Ek", "2,Bo Li", ["Ana Ek", "Bo Li"]),
        ("student,Cyfeiriad", "Ana Ek,a@x.edu", "Ana Ek,b@x.edu", ["a@x.edu", "b@x.edu"]),
        ("student,name", "aek,Ana Ek", "aeka,Ana Ek", ["aek", "aeka"]),
        ("Email,Name", "a@x.edu,Ana Ek", "anonymous,Bo Li", ["a@x.edu", "Bo Li"]),
        ("Email,Student number", "a@x.edu,", "b@x.edu,7", ["a@x.edu", "b@x.edu"]),
        ("Nom,Prénom", "Ek,Ana", "Ek,Bo", ["Ana Ek", "Bo Ek"]),
        ("Name,Tutor's e-mail", "Ana Ek,t@x.edu", "Bo Li,t@x.edu", ["Ana Ek", "Bo Li"]),
    ],
)
def test_what_identifies_a_student(headings, first, second, students):
    assert read(f"{headings},Choice 1\n{first},Okafor\n{second},Moreau").cohort.students == students


@pytest.mark.parametrize(
    ("headings", "first", "second", "cause"),
    [
        ("student", "Ana Ek", "ana  ek", "nothing tells a namesake"),
        ("ID,Start time,Email,Name", "8,1/2/26,anonymous,Ana", "9,1/3/26,anonymous,Ana", "namesake"),
        ("Email,Name", "a@x.edu,Ana Ek", ",Ana Ek", "nothing tells a namesake"),
        ("Email", "a@x.edu", "a@x.edu", "no timestamp tells"),
        ("Timestamp,Email", "2026-01-01,a@x.edu", "2026-01-01,a@x.edu", "no timestamp tells"),
        ("Timestamp,Email", "3/4/2026 9:00,a@x.edu", "4/3/2026 9:00,a@x.edu", "the day or the month"),
        ("Timestamp,Student ID,Name", "2026-01-01,7,Ana Ek", "2026-01-02,7,Bo Li", "have the same id"),
        ("Student ID,Email,Name", "7,a@x.edu,Ana Ek", "8,a@x.edu,Ana M Ek", "share “a@x.edu”"),
        ("Student ID", "2.02611E+11", "7", "Excel has rounded"),
        ("student", "Ana", "", "whose choices"),
        ("ID,Start time,Email", "1,1/2/26,anonymous", "2,1/3/26,anonymous", "recognised as “student”"),
    ],
)
def test_doubt_about_who_answered_is_refused(headings, first, second, cause):
    assert cause in read(f"{headings},Choice 1\n{first},Okafor\n{second},Moreau").errors


@pytest.mark.parametrize(
    ("later", "earlier", "elsewhere"),
    [
        ("2026/10/05 1:00:00 PM GMT+1", "2026/10/05 9:00:00 AM GMT+1", "2026/10/01 9:00:00 AM GMT+1"),
        ("2026/10/25 1:10:00 AM GMT+0", "2026/10/25 1:50:00 AM GMT+1", "2026/10/01 9:00:00 AM GMT+1"),
        ("3/4/2026 9:00", "4/3/2026 9:00", "25/3/2026 9:00"),
        ("4/3/2026 9:00", "3/4/2026 9:00", "3/25/2026 9:00"),
        ("10/10/2026 9:00", "9/10/2026 9:00", "1/10/2026 9:00"),
    ],
)
def test_the_latest_answer_counts_and_a_warning_names_the_student(later, earlier, elsewhere):
    found = read(f"""
        Timestamp,Email,Name,Choice 1
        {later},a@x.edu,Ana Ek,Okafor
        {earlier},A@X.edu,Ana Ek,A misspelling that was replaced
        {elsewhere},b@x.edu,Bo Li,Tanaka
    """)

    assert found.lists == {"a@x.edu": "Okafor", "b@x.edu": "Tanaka"}
    assert "Ana Ek (a@x.edu) answered in rows 2 and 3" in found.warnings


def test_answers_are_timed_by_when_they_were_sent():
    found = read("""
        Start time,Completion time,Email,Choice 1
        2026-01-01 09:00,2026-01-01 12:00,a@x.edu,Okafor
        2026-01-01 10:00,2026-01-01 10:05,a@x.edu,Moreau
        2026-01-01 13:00,,a@x.edu,
    """)

    assert found.lists == {"a@x.edu": "Okafor"}


def test_a_row_that_was_pasted_twice_counts_once():
    assert read("student,choice 1\ns1,Okafor\ns1,Okafor").lists == {"s1": "Okafor"}


def test_a_second_answer_with_a_row_for_each_choice_replaces_the_first():
    rows = ["2026-01-02,s1,1,Okafor", "2026-01-02,s1,2,Moreau", "2026-01-03,s1,1,Tanaka"]

    assert read("\n".join(["time,student,rank,supervisor", *rows])).lists == {"s1": "Tanaka"}


@pytest.mark.parametrize("student", ["Ana", "s1"])
def test_two_lists_under_one_student_are_never_merged(student):
    rows = [f"{student},{wish}" for wish in ("1,Okafor", "2,Moreau", "1,Tanaka", "2,Lindqvist")]

    assert "rows 2 and 4" in read("\n".join(["student,rank,supervisor", *rows])).errors


def test_a_row_can_be_left_out():
    text = "student,choice 1\nTest,asdf\nAna,\nBo,Okafor"

    assert read(source(text, left_out=[2])).lists == {"Ana": "", "Bo": "Okafor"}


def test_her_other_columns_are_carried_and_the_forms_own_are_not():
    found = read("Status,Student ID,Name,Email,Campus,Choice 1\n0,7,Ana Ek,a@x.edu,North,Okafor")

    assert (found.cohort.names, found.cohort.extras) == (
        ["Ana Ek"],
        {"Email": ["a@x.edu"], "Campus": ["North"]},
    )


def test_students_without_choices_are_named_so_that_a_stray_label_is_seen():
    understood = read("student,choice 1\nGroup A,\nAna,Okafor\nBo,")

    assert "2 students made no choices" in understood.warnings
    assert "Group A and Bo" in understood.warnings

"""Rules, the class list and an earlier assignment."""

import pytest

from assignment.intake import INPUTS
from assignment.method import ASSIGN
from decisionsite.core.downloads import downloads
from decisionsite.core.exports import csv_bytes
from decisionsite.core.pipeline import execute
from tests.assignment.intake.reading import STAFF, read, source

CHOICES = """
    Student number,Name,Email,Choice 1
    001,Ana Ek,a@x.edu,Okafor
    002,Bo Li,b@x.edu,Okafor
    003,Bo Li,c@x.edu,Moreau
"""
PROJECTS = "project,supervisor,capacity\nBees,Okafor,1\nAnts,Moreau,1\nMoths,Okafor,1"


def test_a_rule_names_a_student_by_any_id_or_by_name():
    rules = "student,supervisor,rule,reason\nana ek,Moreau,Pin,Funded\n002,Okafor,ban,\nC@x.edu,Tanaka,ban,"

    assert [(r.student, r.kind, r.options, r.reason) for r in read(CHOICES, rules=rules).cohort.rules] == [
        (0, "pin", [2], "Funded"),
        (1, "ban", [0], ""),
        (2, "ban", [3], ""),
    ]


def test_a_rule_names_a_project_or_all_of_a_supervisors():
    rules = (
        "student,supervisor,project,rule\nAna,Okafor,,ban\nAna,,Ants,pin\nAna,Moths,,ban\nAna,Okafor,Bees,ban"
    )

    cohort = read("student,choice 1\nAna,Bees", projects=PROJECTS, rules=rules).cohort

    assert [(rule.target, rule.options) for rule in cohort.rules] == [
        ("Okafor", [0, 2]),
        ("Ants", [1]),
        ("Moths", [2]),
        ("Bees", [0]),
    ]


@pytest.mark.parametrize(
    ("row", "cause"),
    [
        ("Bo Li,Okafor,pin", "2 students are called"),
        ("Ana Eck,Okafor,pin", "Did you mean “Ana Ek”?"),
        ("001,Okafro,pin", "Did you mean “Okafor”?"),
        ("001,Okafor,maybe", "“maybe” is not a rule"),
        ("001,,ban", "names no supervisor"),
    ],
)
def test_mistakes_in_rules(row, cause):
    assert cause in read(CHOICES, rules=f"student,supervisor,rule\n{row}").errors


@pytest.mark.parametrize(
    ("text", "added"),
    [
        ("student\n001\n002\n003\n004", "004"),
        ("a@x.edu\nb@x.edu\nc@x.edu\nd@x.edu", "d@x.edu"),
        ("Cyfeiriad\na@x.edu\nb@x.edu\nc@x.edu\nd@x.edu", "d@x.edu"),
        ("Students of 2026\n\nName\nAna Ek\nBo Li\nBo Li\nDi Wu", "Di Wu"),
        ('student\n"Ek, Ana"\n"Li, Bo"\n"Li, Bo"\n"Wu, Di"', "Wu, Di"),
        ("Student ID,Name\n001,Ana Ek\n002,Bo Li\n003,Bo Li\n004,Bo Li", "004"),
    ],
)
def test_students_who_never_answered_are_added_and_named(text, added):
    found = read(CHOICES, class_list=text)

    assert found.lists == {"001": "Okafor", "002": "Okafor", "003": "Moreau", added: ""}
    assert "1 student never answered" in found.warnings
    assert added in found.warnings


def test_a_pasted_class_list_survives_its_commas():
    found = read("student,choice 1\nAna Ek,Okafor", class_list="student\nEk, Ana\nWu, Di")

    assert found.cohort.students == ["Ana Ek", "Di Wu"]


def test_a_class_list_gives_programmes_and_names_those_it_lacks():
    found = read(CHOICES, class_list="student,programme\n001,Maths\n002,Physics")

    assert found.cohort.student_programmes == [0, 1, None]
    assert "Not on the class list, but placed since they answered: Bo Li" in found.warnings


@pytest.mark.parametrize(
    ("choices", "text", "cause"),
    [
        (CHOICES, "student\nx1\nx2", "Nobody on this list"),
        (CHOICES, "student\n001\n2", "but “002”, who is not on this list, did"),
        (
            "student,choice 1\nAna Ek,Okafor\nBo Lindgren,Okafor",
            "student\nAna Ek\nBo Lindgrens",
            "Bo Lindgren”",
        ),
        ("student,choice 1\nAna Ek,Okafor", "student\nAna Ek\nAna Ek", "listed more than once"),
    ],
)
def test_a_class_list_that_would_count_a_student_twice_is_refused(choices, text, cause):
    assert cause in read(choices, class_list=text).errors


def test_students_and_supervisors_may_have_gone_since_the_earlier_assignment():
    found = read(CHOICES, previous="student,supervisor\n001,Tanaka\n002,Retired\n009,Okafor")

    assert found.cohort.previous == [3, None, None]
    assert "009" in found.warnings
    assert "Retired" in found.warnings


def test_an_earlier_assignment_still_holds_after_excel_has_dropped_its_zeros():
    choices = "student number,choice 1\n0417,01\n1203,01\n07,02\n007,02"
    previous = "student;supervisor\n417;2\n1203;1\n7;1"

    found = read(choices, "supervisor,capacity\n01,3\n02,3", previous=previous)

    assert found.cohort.previous == [1, 0, None, None]
    assert "“417” was read as “0417”" in found.warnings


def test_the_class_list_gives_an_address_for_those_who_never_answered():
    found = read(CHOICES, class_list="student number,E-mail\n004,di@x.edu\n002,b@x.edu")

    assert found.cohort.extras["E-mail"] == ["", "b@x.edu", "", "di@x.edu"]


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        ("student,supervisor\n001,Okafor\n001,Moreau", "several rows"),
        ("student,supervisor\nx,Okafor", "None of these students"),
        ("student,project\n001,Bees", "no column “supervisor”"),
    ],
)
def test_mistakes_in_an_earlier_assignment(text, cause):
    assert cause in read(CHOICES, previous=text).errors


def test_an_exported_assignment_reads_back_as_the_earlier_one():
    choices = (
        "Name,Supervisor,Projects,Choice 1,Choice 2,Supervisors\n"
        "=Ana,x,p,Okafor,Moreau,u\n-Bo|b,y,q,Okafor,Moreau,v\n@Cy,z,r,Okafor,Moreau,w"
    )
    result = execute(ASSIGN, {"choices": source(choices), "supervisors": source(STAFF)}, {}, seed=1).result

    exported = downloads(ASSIGN.report(result))["assignment.csv"]()

    assert read(choices, previous=exported).cohort.previous == result.placed


def test_blank_templates_of_optional_files_change_nothing():
    blanks = {spec.key: csv_bytes(spec.template) for spec in INPUTS if spec.template and not spec.required}

    assert read(CHOICES, **blanks).lists == read(CHOICES).lists

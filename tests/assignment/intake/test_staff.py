import pytest

from tests.assignment.intake.reading import STAFF, read

CHOICES = "student,choice 1\nAna,Nia Okafor"
PROJECT_CHOICES = "student,choice 1\nAna,Bees"


@pytest.mark.parametrize(
    "text",
    [
        "Name,Places\nNia Okafor,2\nZoé Moreau,0",
        "Staff list\nName,Email,Max\nNia Okafor,o@x.edu,2.0\nZoé Moreau,m@x.edu,0\nTotal,,2",
        "Nia Okafor,2\nZoé Moreau,0",
        "Betreuer;Raum;Plätze\nNia Okafor;12;2\nZoé Moreau;13;0",
        "Enw,Lleoedd\nNia Okafor,2\nZoé Moreau,0",
        "No.,Lecturer,Current students,No. of students\n1,Nia Okafor,1,2\n2,Zoé Moreau,1,0",
        "Staff ID,Group name,Supervisor name,Maximum number of students\n7,A,Nia Okafor,2\n8,B,Zoé Moreau,0",
        "Title,Surname,First name,Slots\nDr,Okafor,Nia,2\nProf,Moreau,Zoé,0",
    ],
)
def test_a_staff_list_is_read_under_any_headings(text):
    supervisors = read(CHOICES, text).cohort.supervisors

    assert [(each.name, each.capacity) for each in supervisors] == [("Nia Okafor", 2), ("Zoé Moreau", 0)]


def test_minimums_are_told_from_capacities():
    [read_as] = read(
        CHOICES, "Name,Min students,Max students,Minimum if open\nNia Okafor,1,4,3"
    ).cohort.supervisors

    assert (read_as.minimum, read_as.capacity, read_as.minimum_if_open) == (1, 4, 3)


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        ("Name,Places,Max\nNia Okafor,2,3", "Columns B and C could each be “capacity”"),
        ("Name,Room\nNia Okafor,12", "recognised as “capacity”"),
        ("Name,Places\nNia Okafor,2026-03-04", "Nia Okafor: “2026-03-04” is a date"),
        ("Name,Places\nNia Okafor,", "is empty"),
        ("Name,Places\nNia Okafor,2.5", "not a whole number"),
        ("Name,Places\nNia Okafor,2\nNIA OKAFOR,1", "also in row 2"),
        ("Name,Places,Minimum\nNia Okafor,2,3", "above the capacity"),
        ("Name,Places\nZoé Moreau,2", "with capacity 0"),
        ("Name,Places,Programmes\nNia Okafor,2,Physics", "no student has one"),
    ],
)
def test_mistakes_in_a_staff_list(text, cause):
    assert cause in read(CHOICES, text).errors


def test_programmes_match_whatever_their_case():
    found = read(
        "student,Programme,choice 1\nAna,physics,Okafor\nBo,Mahts,Okafor\nCy,,Okafor",
        "supervisor,capacity,programmes\nOkafor,2,Physics|Maths\nMoreau,1,any",
    )
    cohort = found.cohort

    assert (cohort.programmes, cohort.student_programmes) == (["Mahts", "Maths", "Physics"], [2, 0, None])
    assert [supervisor.programmes for supervisor in cohort.supervisors] == [[1, 2], []]
    assert "Did you mean “Maths”?" in found.warnings


def test_a_shared_project_has_a_row_for_each_supervisor():
    cohort = read(
        PROJECT_CHOICES,
        "supervisor;capacity\nOkafor;1,5\nMoreau;1",
        projects="project,supervisor,capacity,workload\nBees,Okafor,2,50%\nAnts,Moreau,1,\nbees,Moreau,,0.25",
    ).cohort

    assert cohort.supervisors[0].capacity == 1.5
    assert [(p.name, p.capacity, p.supervisors, p.workloads) for p in cohort.projects] == [
        ("Bees", 2, [0, 1], [0.5, 0.25]),
        ("Ants", 1, [1], [1]),
    ]


@pytest.mark.parametrize(
    ("rows", "cause"),
    [
        ("Bees,Okafro,1", "Did you mean “Okafor”?"),
        ("Bees,Okafor,", "has no capacity"),
        ("Bees,Okafor,1\nBees,Moreau,2", "other limits in row 2"),
        ("Bees,Okafor,1\nBees,Okafor,1", "listed twice"),
        ("Bees,Okafor,1\n,Okafor,1", "project is missing"),
        ("Ants,Okafor,1", "not on the list of projects"),
    ],
)
def test_mistakes_in_projects(rows, cause):
    assert cause in read(PROJECT_CHOICES, STAFF, projects=f"project,supervisor,capacity\n{rows}").errors


def test_an_empty_table_of_projects_is_named_as_the_cause_of_unknown_choices():
    projects = "project,supervisor,capacity"

    assert "names no projects" in read("student,choice 1\nAda,Bees", projects=projects).errors
    assert read("student,choice 1\nAda,Okafor", projects=projects).lists == {"Ada": "Okafor"}

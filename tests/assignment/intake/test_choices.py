import pytest

from tests.assignment.intake.reading import read, source
from tests.core.reading.saving import as_workbook

NUMBERED = "supervisor,capacity\n1,2\n2,2\n3,2\n4,2"


@pytest.mark.parametrize(
    "text",
    [
        "Name,Top choice,Reserve\nAna,Okafor,Moreau\nBo,Tanaka,",
        "Name,Supervisor 2,Supervisor 1\nAna,Moreau,Okafor\nBo,,Tanaka",
        "Name,3. Your choice,4. Second choice\nAna,Okafor,Moreau\nBo,Tanaka,",
        "Name,Name of first supervisor,Name of second supervisor\nAna,Okafor,Moreau\nBo,Tanaka,",
        "Name,First choice (note: few places),Second (not your first) choice\nAna,Okafor,Moreau\nBo,Tanaka,",
        "Contact,Moreau\n\nName,First,Second\nAna,Okafor,Moreau\nBo,Tanaka,",
        "Id,Name,Rank them,,\n,Response,Okafor,Moreau,Tanaka\n1,Ana,1,2,\n2,Bo,,,1",
        "Name,1,2\nAna,Okafor,Moreau\nBo,Tanaka,",
        "Prénom et nom,Vœu n°2,Vœu n°1\nAna,Moreau,Okafor\nBo,,Tanaka",
        "姓名,第一志愿,第二志愿\nAna,Okafor,Moreau\nBo,Tanaka,",
        "id,Q1,Q3,Q4\n1,Ana,Okafor,Moreau\n2,Bo,Tanaka,",
        "Ana,Okafor,Moreau\nBo,Tanaka,",
        "Name,1st choice,2nd choice,1st choice2,2nd choice2\nAna,Okafor,Moreau,,\nBo,,,Tanaka,",
        "student,choice 1,choice 2,choice 3\nAna,okafor,OKAFOR, Moreau\nBo,None,-99,Tanaka",
        'Name,Choices\nAna,"2) Moreau\n1) Okafor"\nBo,1. Tanaka',
        "Name,Choices\nAna,Okafor > Moreau\nBo,Tanaka",
        ",Okafor,Moreau,Tanaka\nAna,1,3,0\nBo,,,2",
        "student,Okafor,Moreau,Tanaka,Retired,Age\nAna,First,Second,,,22\nBo,,,First,,23",
        "Name,Rank [Okafor],Rank [Moreau],Rank [Tanaka],Met [Okafor],Met [Tanaka]\nAna,1,2,,3,1\nBo,,,1,1,2",
        "student,choice,supervisor\nAna,2,Moreau\nBo,1,Tanaka\nAna,1,Okafor",
        "student,rank,supervisor\nAna,1,Okafor\n,2,Moreau\nBo,1,Tanaka",
    ],
)
def test_shapes_and_headings(text):
    assert read(text).lists == {"Ana": "Okafor > Moreau", "Bo": "Tanaka"}


@pytest.mark.parametrize(
    ("heading", "cells"),
    [
        ("Comments", ["Lindqvist", ""]),
        ("Anything to say about your choice?", ["Lindqvist", "Lindqvist"]),
        ("Why is this your 1st choice?", ["Okafor", "Nice"]),
        ("Have you met your 1st choice?", ["Yes", "No"]),
        ("Topic for choice 1", ["Bees", "Ants"]),
        ("Personal tutor", ["Lindqvist", "Lindqvist"]),
        ("Supervisor you would prefer to avoid", ["Lindqvist", "Okafor"]),
        ("Sylwadau", ["Rwyf wedi siarad gyda Lindqvist yn barod.", ""]),
        ("How well do you know [Okafor]", ["1", "2"]),
    ],
)
def test_other_questions_do_not_become_choices(heading, cells):
    found = read(
        f"student,1st choice,2nd choice,{heading}\nAna,Okafor,Moreau,{cells[0]}\nBo,Tanaka,,{cells[1]}"
    )

    assert found.lists == {"Ana": "Okafor > Moreau", "Bo": "Tanaka"}
    assert found.cohort.extras == {heading: cells}


@pytest.mark.parametrize(
    "text",
    [
        "student,choice 1,choice 2\ns1,Okafor|Tanaka,Moreau",
        "student,Okafor,Moreau,Tanaka\ns1,1,3,1",
        "student,supervisor,rank\ns1,Okafor,1\ns1,Moreau,2\ns1,Tanaka,1",
        "student,ranking\ns1,Tanaka|Okafor;Moreau",
        "student,Pick [1st choice],Pick [2nd choice]\ns1,Okafor;Tanaka,Moreau",
    ],
)
def test_a_tie_is_one_rank(text):
    found = read(text)

    assert found.lists == {"s1": "Okafor|Tanaka > Moreau"}
    assert found.cohort.ranks == [[1, 1, 2]]


@pytest.mark.parametrize(
    "text",
    [
        "ID,Name,Year,Choice 1,Choice 2\n1,Ana,3,2,4\n2,Bo,3,1,",
        "Name,1,2,3,4\nAna,,1,,2\nBo,1,,,",
        "Name,1,2\nAna,2,4\nBo,1,",
        "student,rank,project\nAna,1,2\nAna,2,4\nBo,1,1",
    ],
)
def test_options_that_go_by_number(text):
    assert read(text, NUMBERED).lists == {"Ana": "2 > 4", "Bo": "1"}


@pytest.mark.parametrize(
    ("text", "unknown"),
    [
        ("student,choice 1,choice 2\nAna,Okafor,Zzz\nBo,Moreau,Qqq", "Qqq"),
        ("student,First choice,Second choice\nAna,Xx,Yy\nBo,Yy,Zz", "Zz"),
        ("student,First choice,Second choice\nAna,3,1\nBo,2,1", "3"),
        ("Enw,Cyntaf,Ail\nAna,Okafor,Lindkvist\nBo,Moreau,Tanakka", "Tanakka"),
        ("Enw,Dewis cyntaf,Ail ddewis\nAna,Okafor,Dr Who\nBo,Moreau,Dr No", "Dr No"),
        ("Cy,Okafro,Moraeu\nAna,Okafor,Moreau\nBo,Moreau,Okafor", "Okafro"),
        ("student,choice 1,choice 2\nAna,Dr Okafor,Dr Moreau\nBo,Dr Tanaka,Dr Okafor", "Dr Moreau"),
        ("student,Okafor,Moreau,Smith\nAna,1,2,\nBo,,2,1", "Smith"),
        ("student,Smith,Okafor,Moreau\nAna,1,1,2\nBo,2,1,1\nCy,1,1,1", "Smith"),
        ("student,ranking\nAna,Okafor;Smith;Moreau;", "Smith"),
    ],
)
def test_names_that_match_nobody_never_vanish(text, unknown):
    assert f"“{unknown}” is not on the list of supervisors" in read(text).errors


@pytest.mark.parametrize(
    "text",
    [
        "student,choice 1,choice 2\nAna,Okafro,Moreau\nBo,Tanaka|Okafro,",
        "student,Rank [Okafro],Rank [Moreau],Rank [Tanaka]\nAna,1,2,\nBo,1,,1",
    ],
)
def test_accepting_a_suggestion_mends_every_row(text):
    [suggestion] = {issue.suggestion for issue in read(text).findings.errors}

    mended = read(source(text, corrections={suggestion.found: suggestion.meant}))

    assert mended.lists == {"Ana": "Okafor > Moreau", "Bo": "Okafor|Tanaka"}


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        ("student,Okafor,Moreau\nAna,x,x\nBo,,x", "“x” is not a rank"),
        ("student,Rate each [Okafor],Rate each [Moreau]\nAna,5,1\nBo,3,4", "not clear what column B"),
        ("student,Okafor,Okafor - Text\nAna,4,4 - Highly appreciated\nBo,1,1", "is not a rank"),
        ("student,Okafor,Okafor - Allocation,Moreau,Moreau - Allocation\nAna,2,No,1,No", "not clear"),
        ("student,supervisor,score\nAna,Okafor,5\nAna,Moreau,1", "not clear what column C"),
        ("student,rank,supervisor\nAna,0,Okafor\nAna,1,Moreau", "“0” is not a rank"),
        ("student,Okafor,Moreau\nPlaces,2,2\nAna,1,2", "“Places” is not a student"),
        ("student,Wishes,More wishes\nAna,Okafor;Moreau,Tanaka", "holds a list"),
    ],
)
def test_what_could_be_read_in_two_ways_is_refused(text, cause):
    assert cause in read(text).errors


@pytest.mark.parametrize(
    "text",
    [
        "Cy,,\nAna,Okafor,Moreau\nBo,Moreau,Okafor",
        "Student,Choices,,\nCy,-,-,-\nAna,Okafor,Moreau,Tanaka\nBo,Moreau,Okafor,Tanaka",
        "Enw,Okafor,Moreau\nCy,,\nGiven Moyo,1st,2nd\nBo,2nd,1st",
    ],
)
def test_no_student_is_taken_for_a_title_or_a_header(text):
    lists = read(text).lists

    assert (len(lists), lists["Cy"]) == (3, "")


def test_the_user_settles_an_undecided_column():
    text = "Enw,Dewis cyntaf,Sylwadau\nAna,Okafor,Tanaka\nBo,Moreau,\nCy,Moreau,"

    assert "column C" in read(text).errors
    assert read(source(text, roles={"C": "ignore"})).lists["Ana"] == "Okafor"
    assert read(source(text, roles={"C": "choice"})).lists["Ana"] == "Okafor > Tanaka"


def test_one_workbook_serves_for_choices_and_supervisors():
    data = as_workbook(
        {
            "Tab 1": [["Name", "Room", "Places"], ["Okafor", 101, 1], ["Moreau", 102, 2]],
            "Tab 2": [["Name", "1st", "2nd"], ["Ana", "Moreau", "Okafor"], ["Bo", "Okafor", "Moreau"]],
        }
    )

    assert read(data, data).lists == {"Ana": "Moreau > Okafor", "Bo": "Okafor > Moreau"}


def test_a_choice_that_only_a_few_of_very_many_make_is_found():
    rows = [f"s{number},Okafor,{'Moreau' * (number == 500)}" for number in range(1000)]

    assert read("\n".join(["Enw,Dewis cyntaf,Dewis arall", *rows])).lists["s500"] == "Okafor > Moreau"


def test_mistakes_in_every_file_are_reported_at_once():
    found = read(
        "student,choice 1\nAna,Okafro\nAna,Okafor",
        "supervisor,capacity\nOkafor,many",
        rules="student,supervisor,rule\nZed,Okafor,pin",
    )

    assert [issue.input for issue in found.findings.errors] == ["choices", "choices", "supervisors", "rules"]

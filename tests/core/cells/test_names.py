import pytest

from decisionsite.core.cells import NameLookup, distinct_names
from decisionsite.core.errors import Findings, Suggestion
from decisionsite.core.tables import Column, Table

NAMES = NameLookup(["Zoë O’Neil", "Jürgen Strauß", "P12", "21", "Li Wen", "Liwen"], "one of the staff")


def table_of(*cells):
    column = Column("A", "Who", "name", list(cells))
    return Table("staff", "staff.csv", [column], list(range(2, len(cells) + 2))), column


@pytest.mark.parametrize(
    ("text", "index"),
    [
        ("zoe\u0308\u00a0 o'neil", 0),
        ("O’Neil, Zoë", 0),
        ("JÜRGEN STRAUSS", 1),
        ("p 12", 2),
        ("liwen", 5),
        ("Zoe O’Neil", None),
        ("2 1", None),
        ("1, 2", None),
        ("L iwen", None),
    ],
)
def test_only_spellings_of_the_same_name_match(text, index):
    assert NAMES.find(text) == index


def test_an_unknown_name_is_reported_with_the_nearest():
    findings = Findings()

    assert NAMES.read(*table_of("P12", "Dr Strauss", "xyzzy", ""), findings) == [2, None, None, None]
    assert [(issue.row, issue.suggestion) for issue in findings.errors] == [
        (3, Suggestion(found="Dr Strauss", meant="Jürgen Strauß")),
        (4, None),
        (5, None),
    ]


def test_repeated_and_missing_names_are_reported():
    findings = Findings()

    distinct_names(*table_of("Ana", "", "ANA"), findings)

    assert [issue.message.split(".")[0] for issue in findings.errors] == [
        "The name is missing",
        "“ANA” is also in row 2",
    ]

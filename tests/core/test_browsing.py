import pytest

from decisionsite.core import browsing
from decisionsite.core.report import DataTable

TABLE = DataTable(
    "projects",
    "Projects",
    ["project", "owner", "score"],
    [("P10", "Zoë Brand", 12345.6), ("P2", "Ada Zell", None), ("p1", "Zoe Adler", 0.25), ("P3", "Émile", 2)],
)


@pytest.mark.parametrize(
    ("search", "rows"), [("zoe", [0, 2]), ("ZOË brand", [0]), ("nobody", []), ("none", [])]
)
def test_search_finds_every_word_whatever_its_case_and_accents(search, rows):
    assert browsing.select(TABLE, search) == rows


def test_names_sort_by_the_numbers_in_them():
    assert browsing.select(TABLE, sort=0) == [2, 1, 3, 0]


def test_blanks_sort_last_in_both_directions():
    assert browsing.select(TABLE, sort=2) == [2, 3, 0, 1]
    assert browsing.select(TABLE, sort=2, reverse=True) == [0, 3, 2, 1]


def test_numbers_are_shown_in_full_or_to_four_figures():
    assert [row.cells[2][0] for row in browsing.shown_rows(TABLE, range(4))] == ["12,346", "", "0.25", "2"]

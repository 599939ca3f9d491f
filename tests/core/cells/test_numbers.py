import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from decisionsite.core.cells import MOST_LISTED, numbers, unit_of, whole_numbers
from decisionsite.core.errors import Findings
from decisionsite.core.tables import Column, Table


def read(cells, reader=numbers, beside=(), decimal_point=False, **options):
    columns = [Column("A", "Price", "price", list(cells)), Column("B", "Cost", "cost", list(beside))]
    table = Table("items", "items.csv", columns, list(range(2, len(cells) + 2)), decimal_point=decimal_point)
    findings = Findings()
    return reader(table, columns[0], findings, **options), [str(issue) for issue in findings.errors]


@pytest.mark.parametrize(
    ("cells", "values"),
    [
        (["3", "3.0", "-0.5", ".5", "+2", "1e-3", "−4"], [3, 3, -0.5, 0.5, 2, 0.001, -4]),
        (["0,5", "12,25", "1,234"], [0.5, 12.25, 1.234]),
        (["1.234,5", "2.000"], [1234.5, 2000]),
        (["1,234.5", "2,000", "1,00,000"], [1234.5, 2000, 100_000]),
        (["1 234,5", "1\u00a0000", "1’000"], [1234.5, 1000, 1000]),
        (["94.1%", "5 %", "0.3"], [0.941, 0.05, 0.3]),
        (["130 €", "€95,50", "-€2"], [130, 95.5, -2]),
        (["200 m", "35m", "12"], [200, 35, 12]),
        (["1 place", "3 places"], [1, 3]),
        (["0.125", "1.250"], [0.125, 1.25]),
    ],
)
def test_numbers_are_read_as_people_write_them(cells, values):
    assert read(cells) == (values, [])


def test_a_separator_that_nothing_settles_is_refused():
    values, errors = read(["950", "1.200"])

    assert values == [950, None]
    assert errors[0].startswith("items.csv, row 3, column “Price”: “1.200” could be 1200 or")


def test_other_columns_settle_a_separator_before_the_format_does():
    assert read(["1.200"], beside=["0,5"], decimal_point=True) == ([1200], [])
    assert read(["1.200"], decimal_point=True) == ([1.2], [])


@pytest.mark.parametrize(
    ("cell", "cause"),
    [
        ("2026-03-04", "is a date"),
        ("03-Apr", "is a date"),
        ("3. Mai", "is a date"),
        ("3-4", "is not a number"),
        ("2 or 3", "is not a number"),
        ("1e999", "is not a number"),
        ("nan", "is not a number"),
        ("#DIV/0!", "is not a number"),
        ("", "is empty"),
        ("2.5", "not a whole number"),
        ("-1", "0 or more"),
    ],
)
def test_what_is_no_count_is_refused_with_its_cause(cell, cause):
    values, [error] = read(["1", cell], whole_numbers)

    assert values == [1, None]
    assert "row 3" in error
    assert cause in error


@pytest.mark.parametrize(
    ("cells", "cause"),
    [(["200 m", "1.5 km"], "not in m"), (["45%", "50"], "lacks the %"), (["5k", "800"], "lacks")],
)
def test_two_scales_in_one_column_are_refused(cells, cause):
    assert cause in read(cells)[1][0]


def test_blanks_are_allowed_where_a_number_is_optional():
    assert read(["", "n/a", "2"], required=False) == ([None, None, 2], [])


def test_very_many_mistakes_are_counted():
    errors = read(["x"] * 5000)[1]

    assert len(errors) == MOST_LISTED + 1
    assert "4,800 more rows" in errors[-1]


def test_a_column_tells_its_unit():
    assert unit_of(Column("A", "", "", ["12", "130 €", "95 €"])) == "€"


@settings(derandomize=True, deadline=None)
@given(st.lists(st.integers(-(10**10), 10**10), min_size=1), st.sampled_from([",.", ".,", " ,", "'."]))
def test_money_reads_back_in_any_locale(cents, marks):
    cells = [f"{amount / 100:,.2f}".translate(str.maketrans(",.", marks)) for amount in cents]

    assert read(cells) == ([amount / 100 for amount in cents], [])

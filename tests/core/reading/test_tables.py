from dataclasses import replace

import pytest

from decisionsite.core.tables import Layout
from tests.core.reading.places import PLACES, cells, read, refusal

TWO_ROOMS = {"room": ["A", "B"], "seats": ["2", "3"]}


@pytest.mark.parametrize(
    "text",
    [
        "SEATS , Room:\n2,A\n3,B",
        "Rooms,Capacity (people)\nA,2\nB,3",
        "Name of room,Number of seats\nA,2\nB,3",
        "Room\nAll seats by room,2026\n\nroom,seats\nA,2\n,\nB,3",
        "room,seats\nA,2\nroom,seats\nB,3",
    ],
)
def test_headings_are_found_however_they_are_written(text):
    assert cells(text) == TWO_ROOMS


@pytest.mark.parametrize(
    "footer",
    [
        "Total,5",
        "TOTAL:,99",
        "Summe,5",
        "Total seats left,5",
        ",5",
        "-----,---",
        "Total,5\nMean,2.5",
        "\nSource: the office",
    ],
)
def test_totals_and_notes_are_skipped_with_a_warning(footer):
    table, findings = read(f"room,seats\nA,2\nB,3\n{footer}")

    assert table.column("room").cells == ["A", "B"]
    assert "skipped" in findings.warnings[0].message


def test_a_total_is_found_behind_a_summed_row_number():
    assert cells("no,room,seats\n1,A,2\n2,B,3\n3,Total,5")["room"] == ["A", "B"]


def test_subtotals_are_skipped():
    assert cells("room,seats\nA,2\nSubtotal,2\nB,3\nEast wing total,3\nGrand total,5") == TWO_ROOMS


@pytest.mark.parametrize("rows", ["A,2\nSum,1\nB,3", "A,2\nB,3\nTotal immersion lab,4", "A,2\nB,3\nSummer,5"])
def test_a_name_that_only_sounds_like_a_total_is_kept(rows):
    assert len(cells(f"room,seats\n{rows}")["room"]) == 3


def test_a_table_without_its_roles_is_still_given_and_can_be_mended():
    text = "Overview\nwhere,how many\nA,2\nB,3"

    assert [column.heading for column in read(text)[0].columns] == ["where", "how many"]
    assert "“room” among “where” and “how many”" in refusal(text)
    assert cells(text, roles={"A": "room", "How  many": "Seats"}) == TWO_ROOMS


def test_a_chosen_role_displaces_the_recognised_one():
    assert cells("room,seats,new\nA,1,2\nB,1,3", roles={"c": "seats"}) == {**TWO_ROOMS, "ignore": ["1", "1"]}


def test_two_columns_for_one_role_are_refused():
    assert "Columns B and C could each be “seats”" in refusal("room,seats,Seats\nA,1,2")


def test_unknown_columns_and_roles_are_refused():
    errors = refusal("room,seats\nA,1", roles={"Z": "note", "A": "colour"})

    assert "no column “Z”" in errors
    assert "“colour” is not a role" in errors


def test_rows_are_left_out_and_cells_corrected():
    found = cells("room,seats,note\nAa,2,Aa\nTest,9,\nB,3,", left_out=[3], corrections={"Aa": "A"})

    assert found == {**TWO_ROOMS, "note": ["Aa", ""]}


def test_a_ragged_file_without_a_header_keeps_every_row():
    spec = replace(PLACES, recognise=lambda grid, tables: Layout(0, [""] * 3, ["room", "seats", "note"]))

    table, _ = read("a\nb,c,d\ntotal", spec)

    assert [column.cells for column in table.columns] == [["a", "b", "total"], ["", "c", ""], ["", "d", ""]]

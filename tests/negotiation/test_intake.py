import numpy as np
import pytest

from decisionsite.core import pipeline
from decisionsite.core.tables import Reading, Source
from negotiation import method
from negotiation.method import ITEM_GRAPH, NEGOTIATE
from tests.running import check, lines

NAMES = ["bread", "crème fraîche", "jam", "milk", "tea", "whole product mix"]
HELD = [row for row in np.random.default_rng(0).random((60, 6)) < 0.4 if row.any()]
BASKETS = [[name for name, held in zip(NAMES, row, strict=True) if held] for row in HELD]
SALES = [(number, name) for number, basket in enumerate(BASKETS, start=100) for name in basket]
COSTS = lines([["item", "cost", "price"], *([name, 1 + index, 9] for index, name in enumerate(NAMES))])

LAYOUTS = {
    "a basket a line": lines(BASKETS),
    "semicolons": lines(BASKETS).replace(",", ";"),
    "a title": "Sales in March\n\n" + lines(BASKETS),
    "notes above": "Exported: 4 March 2026\nShop:,Harbour Street\n" + lines(BASKETS),
    "numbered headings": lines([[f"Item {n}" for n in range(1, 7)], *BASKETS]),
    "one heading": lines([["Items"], *BASKETS]),
    "ids first": lines([f"T{n}", *basket] for n, basket in enumerate(BASKETS)),
    "headed ids": lines([["Order", "Items"], *([n, *basket] for n, basket in enumerate(BASKETS))]),
    "lists in cells": lines([["Order", "Items"], *([n, f'"{", ".join(b)}"'] for n, b in enumerate(BASKETS))]),
    "basket and item": lines([["basket", "item"], *SALES]),
    "unsorted, with repeats": lines(
        [["Product", "RECEIPT"], *(sale[::-1] for sale in sorted(SALES * 2, key=lambda s: s[1]))]
    ),
    "no headings": lines(SALES),
    "foreign headings": lines([["Bon", "Ware"], *SALES]),
    "a till export": "Till 4\n"
    + lines(
        [
            ["Date", "InvoiceNo", "StockCode", "Product name", "Qty", "Unit price"],
            *(["2026-03-04", number, NAMES.index(name), name, 1, 2.5] for number, name in SALES),
            ["2026-03-05", 100, 9, "returned lamp", -1, 2.5],
        ]
    ),
    "a till export of ones": lines(
        [["order", "item", "qty", "till", "paid"], *([*sale, 1, 1, 0] for sale in SALES)]
    ),
    "a matrix": lines([NAMES, *(row.astype(int) for row in HELD)]),
    "a matrix with an index": lines([["", *NAMES], *([n, *row] for n, row in enumerate(HELD))]),
    "a matrix of crosses": lines(
        [["Transaction", "Day", *NAMES], *([n, "Mon", *np.where(row, "x", "")] for n, row in enumerate(HELD))]
    ),
    "a matrix of quantities": lines([NAMES, *(row * (1 + n % 3) for n, row in enumerate(HELD))]),
}


def baskets_of(text):
    found = check(ITEM_GRAPH, purchases=text)
    assert not found.findings.errors
    return contents(found.problem)


def contents(purchases):
    return sorted(
        sorted(purchases.items[item] for item in purchases.item_of[purchases.basket_of == basket])
        for basket in range(purchases.baskets)
    )


def refusal(method, **files):
    return "\n".join(map(str, check(method, **files).findings.errors))


@pytest.mark.parametrize("layout", LAYOUTS)
def test_every_layout_gives_the_same_baskets(layout):
    assert baskets_of(LAYOUTS[layout]) == sorted(BASKETS)


@pytest.mark.parametrize(
    ("layout", "row"),
    [
        ("basket and item", "Bon,Artikel"),
        ("basket and item", "-,"),
        ("basket and item", "(number),(text)"),
        ("foreign headings", "Nummer,Bezeichnung"),
        ("lists in cells", "Bestellung,Waren"),
        ("headed ids", "no.,name"),
        ("one heading", "(name)"),
        ("numbered headings", ",".join(f"Artikel {n}" for n in range(1, 7))),
        ("a till export of ones", ",,pcs,,€"),
        ("a matrix", "-,-,-,-,-,-"),
        ("a matrix with an index", ",0/1,0/1,0/1,0/1,0/1,0/1"),
        ("a matrix of quantities", "pcs,kg,pcs,l,pcs,[boxes]"),
    ],
)
def test_units_or_a_second_header_are_skipped_with_a_warning(layout, row):
    found = check(ITEM_GRAPH, purchases=LAYOUTS[layout].replace("\n", f"\n{row}\n", 1))

    [warning] = found.findings.warnings
    assert warning.row == 2
    assert "a unit or a second heading" in warning.message
    assert contents(found.problem) == sorted(BASKETS)


@pytest.mark.parametrize(
    ("layout", "row", "basket"),
    [
        ("basket and item", "99,caviar", ["caviar"]),
        ("basket and item", "cash,tea", ["tea"]),
        ("numbered headings", "caviar,truffle", ["caviar", "truffle"]),
        ("a matrix", "0,0,0,0,0,0", []),
    ],
)
def test_an_unusual_first_basket_is_kept(layout, row, basket):
    assert baskets_of(LAYOUTS[layout].replace("\n", f"\n{row}\n", 1)) == sorted([*BASKETS, basket])


def test_a_matrix_with_two_rows_of_names_is_refused():
    text = LAYOUTS["a matrix"].replace("\n", "\nBrot,Rahm,Mus,Milch,Tee,Mix\n", 1)

    assert "row 2, column “bread”: “Brot” does not say whether" in refusal(ITEM_GRAPH, purchases=text)


@pytest.mark.parametrize("naming", ["{}", "00{}", "item {}", "product{}"])
@pytest.mark.parametrize("layout", ["a basket a line", "basket and item", "a matrix"])
def test_items_may_be_numbers(layout, naming):
    text, renamed = LAYOUTS[layout], {name: naming.format(index + 1) for index, name in enumerate(NAMES)}
    for name, number in renamed.items():
        text = text.replace(name, number)

    assert baskets_of(text) == sorted(sorted(map(renamed.get, basket)) for basket in BASKETS)


def test_spellings_of_one_item_are_joined_under_the_commonest():
    assert baskets_of("Tea,jam\ntea ,JAM\ntea,jam,Jam") == [["jam", "tea"]] * 3


def test_a_matrix_may_sell_tickets_and_have_a_column_of_totals():
    text = "ticket,map,Total\n1,1,2\n1,0,1\n0,1,1"

    assert baskets_of(text) == [["map"], ["map", "ticket"], ["ticket"]]


def test_a_matrix_keeps_its_empty_baskets():
    assert baskets_of("tea,jam\n1,1\n0,0\n1,0") == [[], ["jam", "tea"], ["tea"]]


def test_unknown_headings_are_refused_until_she_names_the_columns():
    text = lines([["Datum", "Bon", "Ware"], *(["4.3.2026", *sale] for sale in SALES)])
    named = Source("till.csv", text.encode(), Reading(roles={"Bon": "basket", "Ware": "item"}))

    assert "No column was recognised as “item”" in refusal(ITEM_GRAPH, purchases=text)
    assert contents(pipeline.check(ITEM_GRAPH, {"purchases": named}, {}).problem) == sorted(BASKETS)


def test_receipt_numbers_that_start_again_each_day_get_a_warning_and_a_remedy():
    text = "date,receipt,item\n1 May,1,tea\n1 May,1,jam\n2 May,1,tea\n2 May,1,milk"
    by_day = Source("till.csv", text.encode(), Reading(roles={"date": "basket"}))

    [warning] = check(ITEM_GRAPH, purchases=text).findings.warnings

    assert "row 4, column “date”: This basket also has rows on another day" in str(warning)
    assert contents(pipeline.check(ITEM_GRAPH, {"purchases": by_day}, {}).problem) == [
        ["jam", "tea"],
        ["milk", "tea"],
    ]


@pytest.mark.parametrize(
    ("text", "message"),
    [
        (lines([["customer", "item"], *SALES, [1, '"milk, whole"']]), "No basket holds two items"),
        ("basket,item\n1,tea\n,jam\n1,milk", "row 3, column “basket”: This row names no basket"),
        (LAYOUTS["a matrix"] + "\n1,0,maybe,0,0,0", "column “jam”: “maybe” does not say whether"),
    ],
)
def test_bad_purchases_are_refused_with_their_place(text, message):
    assert message in refusal(ITEM_GRAPH, purchases=text)


def test_past_the_limit_the_most_bought_items_are_kept_with_a_warning(monkeypatch):
    monkeypatch.setattr(method, "MOST_ITEMS", 2)

    found = check(ITEM_GRAPH, purchases="tea,jam\ntea,jam,milk\ntea")

    assert contents(found.problem) == [["jam", "tea"], ["jam", "tea"], ["tea"]]
    assert "2 most bought of these 3 items" in found.findings.warnings[0].message


def test_costs_follow_their_items_whatever_the_order_and_spelling():
    items = "Price;Unit cost;Product\n" + "\n".join(
        f";{n},50 €;{name.upper()}" for n, name in enumerate(NAMES)
    )

    shop = check(NEGOTIATE, purchases=lines(BASKETS), items=items).problem

    assert shop.costs.tolist() == [NAMES.index(name) + 0.5 for name in shop.purchases.items]
    assert np.isnan(shop.prices).all()


@pytest.mark.parametrize(
    ("old", "new", "message"),
    [
        ("jam,3,9\n", "", "“jam” was bought but has no cost"),
        ("jam,3", "jam,", "row 4, column “cost”: “jam” has no cost"),
        ("jam,3", "jam,-3", "row 4, column “cost”: “jam” has a negative cost"),
        ("jam,3", "jam,cheap", "“cheap” is not a number"),
        ("jam,3,9", "jam,3,9\nJam,4,9", "is also in row 4"),
    ],
)
def test_a_bad_cost_gets_one_clear_message(old, new, message):
    [line] = refusal(NEGOTIATE, purchases=lines(BASKETS), items=COSTS.replace(old, new)).splitlines()

    assert message in line


def test_a_thin_history_is_refused():
    assert "too thin to use: it has 9 baskets" in refusal(
        NEGOTIATE, purchases=lines(BASKETS[:9]), items=COSTS
    )


def test_one_file_without_the_other_is_refused():
    assert "“Costs and prices” is missing" in refusal(NEGOTIATE, purchases=lines(BASKETS))
    assert "“Past purchases” is missing" in refusal(NEGOTIATE, items=COSTS)

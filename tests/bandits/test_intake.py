import pytest

from bandits.method import PLAN, SIMULATE, SWEEP
from tests.bandits.running import ARMS
from tests.running import check, errors

CHANGING = "arm,cost,quality,from\n"


def log_of(text):
    checked = check(PLAN, arms=ARMS, log=text)
    assert not checked.findings.errors
    log = checked.problem.log
    return list(
        zip(log.step.tolist(), log.arm.tolist(), log.sent.tolist(), log.delivered.tolist(), strict=True)
    )


def test_arms_as_a_european_spreadsheet_saves_them():
    arms = check(
        SIMULATE, arms="Our routes\n\nProvider;Delivery rate;Price (€)\nLow;70 %;0,01\nTop;0,95;0,05\n"
    ).problem

    assert (arms.names, arms.quality.tolist(), arms.cost.tolist()) == (
        ["Low", "Top"],
        [[0.7, 0.95]],
        [[0.01, 0.05]],
    )


def test_a_heading_can_say_that_the_rates_are_percentages():
    arms = check(SIMULATE, arms="arm,cost,Delivery rate (%)\nA,1,94\nB,2,0.5\nC,3,80\n").problem

    assert arms.quality.tolist() == [[0.94, 0.005, 0.8]]


@pytest.mark.parametrize(("first", "later"), [("", 101), (1, 101), (0, 100)])
def test_a_row_holds_from_its_round_and_blanks_keep_their_value(first, later):
    text = f"{CHANGING}a,,0.2,{later}\nA,1,0.9,{first}\nB,2,0.8,{first}\nB,3,,{later + 50}\n"

    arms = check(SIMULATE, arms=text).problem

    assert arms.starts.tolist() == [0, 100, 150]
    assert arms.quality.tolist() == [[0.9, 0.8], [0.2, 0.8], [0.2, 0.8]]
    assert arms.cost.tolist() == [[1, 2], [1, 2], [1, 3]]


@pytest.mark.parametrize(
    ("rows", "words"),
    [
        ("A,1,0.9,\nB,2,1.4,\n", "row 3, column “quality”: “1.4” is out of range"),
        ("A,1,0.9,\nB,2,94,\n", "94%"),
        ("A,1,0.9,\nB,-2,0.4,\n", "row 3, column “cost”: “-2” is out of range"),
        ("A,1,0.9,\nB,,0.4,\n", "row 3, column “cost”: “B” has no cost"),
        ("A,1,0.9,\n,2,0.4,\n", "row 3, column “arm”: The route’s name is missing"),
        ("A,1,0.9,\na,2,0.4,\n", "row 3, column “arm”: “a” is also in row 2"),
        ("A,1,0.9,\nB,2,0.4,500\n", "row 3, column “from”: Nothing is said about “B” before this"),
        ("".join(f"R{arm},1,0.9,\n" for arm in range(501)), "the limit is 500"),
    ],
    ids=range(8),
)
def test_a_mistake_in_the_arms_is_refused_with_its_place(rows, words):
    (error,) = errors(SIMULATE, arms=CHANGING + rows)

    assert words in error


def test_a_change_after_the_horizon_gets_a_warning():
    checked = check(SIMULATE, {"horizon": 100}, arms=f"{CHANGING}A,1,0.9,\nA,1,0.2,500\n")

    assert "Raise the horizon" in checked.findings.warnings[0].message


@pytest.mark.parametrize(
    ("method", "options", "words"),
    [
        (SIMULATE, {"horizon": 10**9, "runs": 1000}, "the work limit is 50,000,000,000"),
        (SWEEP, {"horizon": 10**7}, "work limit"),
        (SWEEP, {"over": "quality", "arm": 4}, "There is no route 4"),
        (SWEEP, {"highest": 2}, "from 0 to 1"),
    ],
)
def test_an_experiment_that_cannot_be_run_is_refused(method, options, words):
    (error,) = errors(method, options, arms=ARMS)

    assert words in error


@pytest.mark.parametrize(
    "text",
    [
        "arm,outcome\nTop,1\nLow,0\nTop,0\n",
        "Route;Delivered\ntop;Yes\nLOW;no\nTop;FALSE\n",
        "time,arm,outcome\n2026-03-14,Top,0\n2026-03-13 09:30,Low,0\n2026-03-13 09:00,Top,1\n",
        "day,arm,status\n10,Top,failed\n9,Low,failed\n2,Top,delivered\n",
    ],
)
def test_single_outcomes_are_put_in_order_however_they_are_written(text):
    assert log_of(text) == [(0, 2, 1, 1), (1, 0, 1, 0), (2, 2, 1, 0)]


@pytest.mark.parametrize(
    "text",
    [
        "Date,Arm,Sent,Delivered\n14/3/2026,Low,5,4\n13/3/2026,Low,10,7\n13/3/2026,Top,20,19\n",
        "arm,sent,delivered\nLow,10,7\nLow,5,4\nTop,20,19\n",
    ],
)
def test_counts_of_one_day_are_one_batch(text):
    assert log_of(text) == [(0, 0, 10, 7), (0, 2, 20, 19), (1, 0, 5, 4)]


@pytest.mark.parametrize(
    ("text", "words"),
    [
        (
            "arm,outcome\nTop,1\nMidd,1\n",
            "row 3, column “arm”: “Midd” is not one of the routes. Did you mean “Mid”?",
        ),
        ("arm,outcome\nTop,1\nMid,2\n", "row 3, column “outcome”: “2” is not an outcome"),
        ("arm,sent,delivered\nTop,10,12\n", "row 2, column “delivered”: 12 were delivered, but only 10 sent"),
        ("arm,sent\nTop,10\n", "no “delivered”"),
        ("time,arm\n2026-03-13,Top\n", "No column says what arrived"),
        ("time,arm,outcome\n2026-03-13,Top,1\nsoon,Top,1\n", "row 3, column “time”: “soon” is not a date"),
    ],
)
def test_a_mistake_in_the_log_is_refused_with_its_place(text, words):
    (error,) = errors(PLAN, arms=ARMS, log=text)

    assert words in error

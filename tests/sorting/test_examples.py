"""Reading the table of examples."""

import pytest

from sorting.intake.examples import propose_criteria
from sorting.method import EXAMPLES
from tests.sorting.support import categories_of, check_examples, learn

HOTELS = (EXAMPLES / "hotels.csv").read_text(encoding="utf-8")
SMALL = (
    "name,price,service,category\nA,130 €,poor,Bad\nB,120 €,fair,Bad\nC,90 €,good,Good\nD,80 €,fair,Good\n"
)


def warnings(**texts):
    checked = check_examples(**texts)
    assert not checked.findings.errors
    return "\n".join(map(str, checked.findings.warnings))


def test_directions_levels_and_categories_are_proposed_and_the_proposal_is_accepted():
    checked = check_examples(examples=HOTELS)

    proposal = "".join(",".join(row) + "\n" for row in propose_criteria(checked.tables))

    assert proposal == (EXAMPLES / "hotel-criteria.csv").read_text()
    assert "less is better for beach, centre and price" in warnings(examples=HOTELS)
    assert warnings(examples=HOTELS, criteria=proposal) == ""


def test_words_of_any_language_are_ordered_by_the_examples():
    text = HOTELS
    for english, other in {"Bad": "Z", "Fair": "M", "Good": "Q", "poor": "mies", "excellent": "toll"}.items():
        text = text.replace(f",{english}", f",{other}")

    found = check_examples(examples=text, criteria="criterion,direction\nprice,min\n").problem

    assert found.categories == ["Z", "M", "Q"]
    assert found.criteria[-1].levels[0] == "mies"


def test_a_high_risk_is_worse_once_the_directions_are_known():
    text = "name,income,category\nA,1,high\nB,2,medium\nC,3,low\n"

    found = check_examples(examples=text, criteria="criterion,direction\nincome,max\n").problem

    assert found.categories == ["high", "medium", "low"]


def test_what_the_user_states_overrules_the_examples():
    criteria = "Criterion;Direction;Levels\nPRICE;max;\nservice;;good|fair|poor\ncategory;;Bad|Good\n"

    found = check_examples(examples=SMALL, criteria=criteria).problem

    assert found.scores.tolist() == [[130, 3], [120, 2], [90, 1], [80, 2]]


def test_numbered_categories_are_in_the_order_of_their_numbers():
    found = check_examples(examples="name,x,category\nA,3,10\nB,1,2\nC,2,9.0\nD,2,9\n").problem

    assert (found.categories, found.given.tolist()) == (["2", "9", "10"], [2, 0, 1, 1])


def test_a_table_as_people_save_it_reads_like_a_clean_one():
    messy = (
        "Hotels seen in May\n\nNo;Hotel;price;service;Verdict;Notes\n1;A;130,0 €;Poor;bad;\n"
        "2;B;120 €;fair;Bad;noisy\n\n3;C; 90 €;GOOD;Good;\n4;D;80 €;fair;good;\n"
    )

    clean, found = check_examples(examples=SMALL).problem, check_examples(examples=messy).problem

    assert (found.names, found.scores.tolist()) == (clean.names, clean.scores.tolist())
    assert found.given.tolist() == clean.given.tolist()


@pytest.mark.parametrize("gap", ["", "n/a", "?", "-99"])
@pytest.mark.parametrize(("cell", "column"), [("120 €", "price"), ("poor", "service")])
def test_a_missing_score_is_refused_with_its_row(gap, cell, column):
    (error,) = check_examples(examples=SMALL.replace(cell, gap)).findings.errors

    assert (error.row, error.column) == (3 if column == "price" else 2, column)
    assert "score is missing" in error.message


@pytest.mark.parametrize(
    ("texts", "words"),
    [
        ({"examples": SMALL.replace("Bad", "Good")}, "Every example is in “Good”"),
        ({"examples": SMALL.replace("90 €", "cheap")}, "row 4, column “price”: “cheap” is not a number"),
        ({"examples": SMALL.replace("good,Good", "good,")}, "The category is missing"),
        ({"examples": SMALL.replace("service", "Price")}, "Column C needs a heading of its own"),
        ({"examples": "name,category\nA,1\nB,2\n"}, "There are 0 criteria"),
        ({"criteria": "criterion,direction\nprise,min\n"}, "Did you mean “price”?"),
        ({"criteria": "criterion,direction\nprice,up\n"}, "“up” is no direction"),
        ({"criteria": "criterion,levels\nservice,poor|good\n"}, "“fair” is not one of “poor” or “good”"),
        ({"criteria": "criterion,levels\nservice,poor|fair|good|Poor\n"}, "listed twice"),
    ],
)
def test_mistakes_are_named(texts, words):
    errors = check_examples(**{"examples": SMALL, **texts}).findings.errors

    assert words in "\n".join(map(str, errors))


def test_a_table_too_long_for_the_exact_learner_is_refused():
    text = "a,b,c,d,e,category\n" + "1,1,1,1,1,1\n2,2,2,2,2,2\n3,3,3,3,3,3\n" * 1400

    (error,) = check_examples({"learner": "exact"}, examples=text).findings.errors

    assert "at most 4,000" in error.message


def test_a_criterion_with_an_ideal_in_the_middle_is_warned_of():
    text = "warmth,category\n" + "".join(f"{heat},{1 + (70 < heat < 130)}\n" for heat in range(0, 200, 2))

    assert "column “warmth”: This criterion is not monotone" in warnings(examples=text)


def test_a_column_that_numbers_the_rows_is_warned_of():
    text = "applicant,x,category\n" + "".join(f"{row},{row % 2},{row % 2}\n" for row in range(1, 11))

    assert "column “applicant”: This column counts the rows" in warnings(examples=text)


def test_a_stated_direction_that_the_examples_deny_is_warned_of():
    found = warnings(examples=HOTELS, criteria="criterion,direction\nprice,max\n")

    assert "column “price”: Examples that are better here are in worse categories" in found


@pytest.mark.parametrize(("word", "slip"), [("Fair", "Fair."), ("Good", "Godo"), ("excellent", "excelent")])
def test_a_misspelt_word_is_refused_with_the_word_that_was_meant(word, slip):
    [error] = check_examples(examples=HOTELS.replace(f",{word}", f",{slip}", 1)).findings.errors

    assert (error.suggestion.found, error.suggestion.meant) == (slip, word)


def test_contradicting_examples_are_named():
    assert "row 6: “E” and “D” (row 5) contradict" in warnings(examples=SMALL + "E,80 €,fair,Bad\n")


def test_a_constant_criterion_is_warned_of_and_unused():
    text = "x,pool,category\n1,1,1\n2,1,1\n3,1,2\n4,1,2\n"

    assert "column “pool”: Every example has the same score" in warnings(examples=text)
    assert [criterion.weight for criterion in learn(examples=text).model.criteria] == [1, 0]


def test_an_empty_category_is_warned_of_and_stays_empty():
    texts = {"examples": SMALL, "criteria": "criterion,levels\ncategory,Awful|Bad|Fair|Good|Great\n"}

    assert "No example is in “Fair”" in warnings(**texts)
    assert categories_of(learn(**texts)) == ["Bad", "Bad", "Good", "Good"]


@pytest.mark.parametrize(
    ("name", "falling"),
    [("cpu4", ["cycle_time"]), ("cev", ["buying_price", "maintenance_price"]), ("esl", [])],
)
def test_the_directions_of_public_sets_are_found(reference_data, name, falling):
    found = check_examples(examples=(reference_data / "sorting" / f"{name}.csv").read_text()).problem

    assert [criterion.name for criterion in found.criteria if criterion.direction == "min"] == falling

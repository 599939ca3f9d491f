"""Typed and saved models, applied to new tables."""

import csv
import io
import subprocess
import sys
from importlib.util import find_spec

import numpy as np
import pytest

from decisionsite.core.errors import InputError
from sorting.criteria import Criterion
from sorting.lincs_export import lincs_files
from sorting.method import APPLY, EXAMPLES
from sorting.saved import SavedModel
from tests.sorting.support import apply, categories_of, every_alternative, random_model

SLIDES = """criterion,direction,levels,weight,limits,vetoes
category,,Bad|Good,,,
beach,min,,0.2,200 m,550 m
centre,min,,0.2,400 m,700 m
price,min,,0.2,100 €,125 €
size,max,,0.2,25,
rating,max,,0.2,3,
points needed,,,0.6,,
"""
HOTELS = """name,beach,centre,price,size,rating
Hilton,50 m,600 m,90 €,30,4
Plaza,300 m,500 m,130 €,35,4
Rambla,50 m,200 m,150 €,30,2
"""
CRITERIA = [
    Criterion(name="price: all in", direction="min", unit="€"),
    Criterion(name="category"),
    Criterion(name="größe", unit="m²"),
    Criterion(name="service", levels=["none", "never", "any", "3", "very good", "top"]),
]


def table_of(scores, criteria):
    text = io.StringIO()
    rows = [
        [f"a{at}", *(c.text(s) for c, s in zip(criteria, row, strict=True))] for at, row in enumerate(scores)
    ]
    csv.writer(text).writerows([["name", *(criterion.name for criterion in criteria)], *rows])
    return text.getvalue()


def test_the_hotels_of_the_slides_without_a_veto():
    result = apply(model=SLIDES.replace("vetoes", "remarks"), alternatives=HOTELS)

    support = [APPLY.detail(result, key).figures[0] for key in "123"]
    assert categories_of(result) == ["Good", "Bad", "Good"]
    assert [(figure.value, figure.note) for figure in support] == [
        (f"{n} points", "needs 3") for n in (4, 2, 3)
    ]


def test_the_hotels_of_the_slides_with_their_veto():
    result = apply(model=SLIDES, alternatives=HOTELS)

    assert categories_of(result) == ["Good", "Bad", "Bad"]
    assert APPLY.detail(result, "3").sections[0].blocks[:2] == [
        "Not Good: vetoed by price.",
        "The smallest change that would lift it to Good: price below 125 € (now 150 €).",
    ]


def test_the_rule_is_stated_in_its_own_units():
    report = APPLY.report(apply(model=SLIDES, alternatives=HOTELS))

    opening, conditions, unless, vetoes, rest = report.sections[1].blocks
    assert (opening, rest) == ("Good needs 3 of these 5:", "Everything else is Bad.")
    assert conditions[::3] == ["beach is 200 m or less", "size is 25 or more"]
    assert (unless, vetoes[-1]) == ("unless it is vetoed by any 1 of these:", "price is 125 € or more")


def test_typed_decimal_weights_tie_exactly():
    model = "criterion;direction;levels;weight;limits\ncategory;;no|yes\n"
    model += "a;max;;0,7;1\nb;max;;0,1;1\nc;max;;0,2;1\n"

    result = apply(model=model + "majority;;;80%\n", alternatives="a,b,c\n1,1,0\n1,0,0\n")

    assert categories_of(result) == ["yes", "no"]


@pytest.mark.parametrize("seed", range(12))
def test_a_saved_model_sorts_as_the_model_did(seed):
    rng = np.random.default_rng(seed)
    model, scores = random_model(rng, categories=4), rng.integers(1, 7, (60, 4))
    saved = SavedModel.of(model, CRITERIA, ["0", "Bad", "Total", "Good"])

    result = apply(model=saved.model_dump_json(), alternatives=table_of(scores, CRITERIA))

    assert result.assigned == model.assign(scores).tolist()
    assert result.model.engine().profiles.tolist() == model.profiles.tolist()


@pytest.mark.parametrize("unit", ["", "%", "$", "km/h"])
@pytest.mark.parametrize("limit", [0.941, 1.234, -1234.5, 1e-7, 3e21])
def test_a_limit_survives_saving_to_the_last_digit(unit, limit):
    model = random_model(np.random.default_rng(0), criteria=1, categories=2, veto="none")
    model.profiles[:] = limit
    criteria = [Criterion(name="x", unit=unit)]
    saved = SavedModel.of(model, criteria, ["Bad", "Good"])

    assert apply(model=saved.model_dump_json(), alternatives=table_of([[limit]], criteria)).model == saved


@pytest.mark.parametrize(
    ("old", "new", "words"),
    [
        ("category,,Bad|Good,,,\n", "", "The row “category” is missing"),
        ("points needed,,,0.6,,\n", "", "The row “points needed” is missing"),
        ("0.6", "1.2", "at most the sum of the weights: 1"),
        ("size,max,,0.2", "size,max,,", "row 6, column “weight”: The weight is missing"),
        ("0.2,25", "0.2,", "A criterion with a weight needs limits"),
        ("size,max", "size,", "Write max if more is better"),
        ("100 €,125 €", "100 €,95 €", "A veto must be worse than its limit"),
        ("200 m,550", "200 m|100 m,550", "1 in all"),
        ("0.2,25", "0.2,big", "“big” is not a number"),
        ("rating", "ratting", "no column “ratting”. Did you mean “rating”?"),
        ("200 m,550 m", "2 km,5 km", "These scores are in m, but the rule’s limits are in km"),
        ("0.2,25", "0.2,25%", "without a unit, but the rule’s limits are in %"),
        (SLIDES, '{"kind": "mr-sort", "format": 2}', "from a later version"),
        (SLIDES, '{"kind": "mr-sort", "categ', "not a sorting model"),
    ],
)
def test_mistakes_in_a_model_are_named(old, new, words):
    with pytest.raises(InputError) as refusal:
        apply(model=SLIDES.replace(old, new), alternatives=HOTELS)

    assert words in str(refusal.value)


def test_limits_in_the_wrong_order_are_refused():
    model = (EXAMPLES / "hotel-rule.csv").read_text(encoding="utf-8").replace("20 m²|28 m²", "28 m²|20 m²")

    with pytest.raises(InputError, match="cannot be easier to reach"):
        apply(model=model, alternatives=HOTELS)


def test_a_missing_score_of_a_new_case_is_refused():
    with pytest.raises(InputError, match="row 3, column “price”: The score is missing"):
        apply(model=SLIDES, alternatives=HOTELS.replace("130 €", ""))


@pytest.mark.parametrize("seed", range(3))
def test_lincs_sorts_as_we_do_with_our_export(seed, tmp_path):
    if not find_spec("lincs"):
        pytest.skip("lincs is not installed: it has wheels for few platforms")
    model, scores = (
        random_model(np.random.default_rng(seed), categories=4, veto="none"),
        every_alternative(4, 6),
    )
    criteria = [CRITERIA[0], Criterion(name="yes"), *CRITERIA[2:]]
    saved = SavedModel.of(model, criteria, ["1", "2", "no", "Très bien"])
    for name, content in lincs_files(saved, scores.min(axis=0), scores.max(axis=0)).items():
        (tmp_path / name).write_bytes(content)
    bare = table_of(scores, [criterion.model_copy(update={"unit": ""}) for criterion in criteria])
    (tmp_path / "cases.csv").write_text(
        bare.replace("\r", ",").replace(",\n", ",category\n", 1), encoding="utf-8"
    )

    command = [sys.executable, "-m", "lincs", "classify", "lincs-problem.yml", "lincs-model.yml", "cases.csv"]
    output = subprocess.check_output(command, cwd=tmp_path, encoding="utf-8")

    theirs = [row["category"] for row in csv.DictReader(output.splitlines()[1:])]
    assert theirs == [saved.categories[category] for category in model.assign(scores)]

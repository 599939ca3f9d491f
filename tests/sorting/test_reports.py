import csv
import re

import numpy as np
import pytest

import sorting
from decisionsite import cli
from decisionsite.core import drawing, pipeline
from sorting.criteria import Criterion
from sorting.engine import population
from sorting.engine.model import VETOES
from sorting.engine.tidy import simplified
from sorting.method import APPLY, EXAMPLES, LEARN
from sorting.report.words import rule_in_words
from sorting.saved import SavedModel
from tests.sorting.support import every_alternative, learn, random_model


@pytest.fixture(scope="module")
def hotels():
    return pipeline.execute(LEARN, LEARN.examples[0].sources(), {}, seed=1)


def read_aloud(blocks, scores):
    """Sort an alternative as a person would who has only the rule's words."""

    def holds(condition):
        name, limit, side = re.match(r"(\w) is (\d+) or (more|less)", condition).groups()
        return scores[name] >= int(limit) if side == "more" else scores[name] <= int(limit)

    def carried(sentence, conditions):
        points = [int((re.findall(r"\((\d+) point", condition) or [1])[0]) for condition in conditions]
        needed = int(
            (re.findall(r"(\d+) (?:of these|(?:veto )?points? from)", sentence) or [len(conditions)])[0]
        )
        return np.dot(points, list(map(holds, conditions))) >= needed

    verdicts = {}
    for sentence, following in zip(blocks, [*blocks[1:], None], strict=True):
        if isinstance(sentence, list) or sentence.startswith("Nothing"):
            continue
        if opening := re.search(r"Grade(\d) needs|else is Grade(0)", sentence):
            category = int(opening[1] or opening[2])
            verdicts[category] = True
        if isinstance(following, list):
            verdicts[category] &= carried(sentence, following) != ("vetoed" in sentence)
        elif sentence.startswith("unless"):
            verdicts[category] &= not any(map(holds, re.findall(r"\w is \d+ or less", sentence)))
    return next(category for category, passes in verdicts.items() if passes)


@pytest.mark.parametrize("veto", VETOES)
def test_the_words_alone_sort_as_the_model_does(veto):
    rng, criteria = np.random.default_rng(1), [Criterion(name=name) for name in "abcde"]
    for _ in range(40):
        model, scores = simplified(random_model(rng, criteria=5, veto=veto)), rng.integers(1, 7, (25, 5))

        sections = rule_in_words(SavedModel.of(model, criteria, ["Grade0", "Grade1", "Grade2"]))

        blocks = [block for section in sections for block in section.blocks]
        read = [read_aloud(blocks, dict(zip("abcde", row, strict=True))) for row in scores]
        assert read == model.assign(scores).tolist()


def test_the_example_gives_a_full_report_that_survives_storage(hotels):
    report = LEARN.report(pipeline.load_outcome(LEARN, hotels.model_dump_json()).result)

    tables = {table.key: table for table in report.tables}
    training = np.mean([row[1] == row[2] for row in tables["assignments"].rows])
    assert 0.85 < hotels.result.cross_validated < training
    assert f"about {hotels.result.cross_validated:.0%}" in report.headline
    assert report.figures[1].value == f"{training:.1%}"
    assert len(tables["disagreements"].rows) == round(120 * (1 - training))
    assert [chart.key for chart in report.charts] == [
        "profiles",
        "weights",
        "confusion",
        "learning-curve",
        "search",
    ]
    assert all("<svg" in drawing.page_svg(chart) for chart in report.charts)
    assert list(report.files) == ["model.json"]


def test_a_case_is_drawn_on_the_profile_chart_and_unknown_keys_have_no_page(hotels):
    (chart,) = LEARN.detail(hotels.result, "120").charts

    assert hotels.result.alternatives.names[-1] in drawing.page_svg(chart, drawing.NARROW)
    assert [LEARN.detail(hotels.result, key) for key in ("0", "121", "x", "9" * 5000)] == [None] * 4


def test_the_function_and_the_method_learn_the_same_model(hotels):
    model = sorting.learn(hotels.result.scores(), hotels.result.alternatives.given, seed=1)

    np.testing.assert_equal(vars(model), vars(hotels.result.model.engine()))


@pytest.mark.parametrize("learner", ["fast", "population", "exact"])
@pytest.mark.parametrize(
    "rows", ["1,1,1\n2,1,2\n", "1,1,1\n1,1,2\n1,1,2\n", "1,2,1\n2,1,2\n3,3,3\n1,3,1\n3,3,1\n"]
)
def test_tiny_tables_give_a_report_with_every_learner(learner, rows, monkeypatch):
    monkeypatch.setattr(population, "ROUNDS", 1)

    result = learn({"learner": learner, "veto": "coalitional"}, examples="x,y,category\n" + rows)

    report = LEARN.report(result)
    assert np.sum(np.array(result.assigned) != result.alternatives.given) == (rows.count("\n") > 2)
    assert ("proven" in report.figures[-1].note) == (learner == "exact")
    assert LEARN.detail(result, "1").headline.startswith("Row 2 is Category")


def test_a_long_table_has_its_lifts_on_each_page_only():
    rows = "".join(f"{a:g},{b:g},{1 + (a > 25 and b > 25)}\n" for a, b in every_alternative(2, 50))

    result = learn({"veto": "none"}, examples="a,b,category\n" + rows)

    assert "would move up with" not in LEARN.report(result).tables[-1].columns
    assert "a 26 or more (now 1) and b 26 or more (now 1)" in LEARN.detail(result, "1").sections[0].blocks[1]


def test_the_commands_learn_a_model_and_apply_it(tmp_path):
    hotels = str(EXAMPLES / "hotels.csv")

    assert (
        cli.main(["sort-learn", hotels, "--veto", "none", "--seed", "1", "--out", str(tmp_path / "a")]) == 0
    )
    assert (
        cli.main(["sort-apply", str(tmp_path / "a" / "model.json"), hotels, "--out", str(tmp_path / "b")])
        == 0
    )

    learned, applied = (
        [
            row[:3]
            for row in csv.reader((tmp_path / run / "assignments.csv").read_text("utf-8-sig").splitlines())
        ]
        for run in "ab"
    )
    assert learned == applied
    assert (learned[0][:2], len(learned)) == (["name", "category"], 121)
    assert (tmp_path / "a" / "lincs-model.yml").exists()


def test_the_typed_example_sorts_every_new_hotel():
    result = pipeline.execute(APPLY, APPLY.examples[0].sources(), {}, seed=1).result

    assert APPLY.report(result).headline == "Of 12 cases, 2 are Good, 9 are Fair and 1 is Bad."

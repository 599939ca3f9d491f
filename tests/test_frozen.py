"""What users have stored opens, whole, in every later release.

Never change a file in ``frozen/``. When a result gets a new format, add one beside it.
"""

import csv
import json
from pathlib import Path
from xml.etree import ElementTree

import pytest

from decisionsite import catalog
from decisionsite.cli import main
from decisionsite.core import drawing
from decisionsite.core.exports import table_csv
from decisionsite.core.pipeline import load_outcome
from decisionsite.presenting import standalone_html

FROZEN = Path(__file__).parent / "frozen"
RESULTS = sorted(FROZEN.glob("results/*.json"))


def holds(loaded, stored):
    """Allow fields that were added since, but nothing lost or changed."""
    if isinstance(stored, dict):
        return all(name in loaded and holds(loaded[name], value) for name, value in stored.items())
    if isinstance(stored, list):
        return len(loaded) == len(stored) and all(map(holds, loaded, stored))
    return loaded == stored


def test_every_methods_current_format_is_frozen():
    stored = [json.loads(path.read_bytes()) for path in RESULTS]
    current = {(key, catalog.load(key).result.model_fields["format"].default) for key in catalog.ENTRIES}

    assert current <= {(outcome["method"], outcome["result"]["format"]) for outcome in stored}


@pytest.mark.parametrize("path", RESULTS, ids=lambda path: path.stem)
def test_a_stored_result_opens_whole(path):
    stored = json.loads(path.read_bytes())
    method = catalog.load(stored["method"])

    outcome = load_outcome(method, path.read_bytes())
    report = method.report(outcome.result)

    assert holds(json.loads(outcome.model_dump_json()), stored)
    assert standalone_html(method, outcome, report).count("<svg") >= len(report.charts) > 0
    for chart in report.charts:
        for width in (drawing.WIDE, drawing.NARROW):
            assert ElementTree.fromstring(drawing.page_svg(chart, width)).tag.endswith("svg")
    for table in report.tables:
        assert table_csv(table)
        assert all(method.detail(outcome.result, key) for key in table.details[:3])


def test_a_saved_model_sorts_as_it_did(tmp_path):
    arguments = [FROZEN / "model-1.json", FROZEN / "model-1-cases.csv", "--out", tmp_path]

    assert main(["sort-apply", *map(str, arguments)]) == 0

    rows = list(csv.DictReader((tmp_path / "assignments.csv").read_text(encoding="utf-8-sig").splitlines()))
    assert [row["category"] for row in rows] == [row["your category"] for row in rows]
    assert {row["category"] for row in rows} == {"Bad", "Fair", "Good"}

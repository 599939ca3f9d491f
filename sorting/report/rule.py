"""The parts of a report that show the rule."""

from decisionsite.core import charts
from decisionsite.core.arrays import Ints
from decisionsite.core.report import Block, Chart, DataTable, NextStep, Section
from decisionsite.core.wording import counted, listed
from sorting.engine.coalitions import minimal_coalitions
from sorting.engine.model import MOST_CRITERIA
from sorting.explain import Explainer
from sorting.lincs_export import lincs_files
from sorting.report.profiles import profile_chart
from sorting.report.words import rule_in_words
from sorting.saved import SavedModel

MOST_COALITIONS = 200
MODEL_FILE = "model.json"
SORT_NEW_CASES = NextStep("Sort new cases by this rule, or edit it", "sort-apply", {"model": MODEL_FILE})


def rule_section(explainer: Explainer) -> Section:
    saved = explainer.saved
    blocks = rule_in_words(saved)
    if idle := [each.name for each in saved.criteria if not each.weight and not each.veto_weight]:
        blocks.append(f"The rule makes no use of {listed(idle, 'or')}.")
    title = "The further right a line lies, the more its category asks"
    return Section("The rule", [*blocks, profile_chart(explainer, title)])


def weights_section(saved: SavedModel) -> Section:
    model = saved.engine()
    blocks: list[Block] = [_weights_chart(saved)]
    blocks.append(
        _coalitions(
            saved, "coalitions", "Smallest sets of criteria that are enough", model.weights, model.majority
        )
    )
    if model.veto == "coalitional":
        title = "Smallest sets of very bad scores that veto"
        blocks.append(_coalitions(saved, "veto-coalitions", title, model.veto_weights, model.veto_threshold))
    return Section("What counts most", blocks)


def model_files(explainer: Explainer) -> dict[str, bytes]:
    files = {MODEL_FILE: explainer.saved.model_dump_json(indent=2).encode()}
    return files | lincs_files(explainer.saved, *explainer.ends) if explainer.model.veto == "none" else files


def _weights_chart(saved: SavedModel) -> Chart:
    ranked = sorted(saved.criteria, key=lambda criterion: -criterion.weight)
    heaviest = [criterion.name for criterion in ranked if criterion.weight == ranked[0].weight]
    if len(heaviest) == len(ranked):
        title = "Every criterion counts the same"
    else:
        title = f"The most points go to {listed(heaviest, most=4)}"
    rows = [(criterion.name, "Support", criterion.weight) for criterion in ranked]
    total = sum(criterion.weight for criterion in ranked)
    note = f"A category needs {saved.majority:,} of the {counted(total, 'point')} of support."
    colour = None
    if saved.engine().veto == "coalitional":
        rows += [(criterion.name, "Veto", criterion.veto_weight) for criterion in ranked]
        note += f" It is vetoed by {counted(saved.veto_threshold, 'veto point')}."
        colour = charts.colours("Kind", ["Support", "Veto"], [charts.BLUE, charts.RED])
    spec = charts.bar_chart("Criterion", "Points", colour=colour, grouped=True, format=",d")
    spec["layer"][0]["encoding"]["x"]["axis"]["tickMinStep"] = 1
    return Chart(
        "weights", title, DataTable("weights", title, ["Criterion", "Kind", "Points"], rows), spec, note
    )


def _coalitions(saved: SavedModel, key: str, title: str, weights: Ints, needed: int) -> DataTable:
    found = minimal_coalitions(weights, needed, MOST_COALITIONS + 1)
    rows = [
        (
            listed([saved.criteria[at].name for at in members], most=MOST_CRITERIA),
            int(weights[list(members)].sum()),
        )
        for members in found[:MOST_COALITIONS]
    ]
    note = "Take any one criterion out of such a set (a minimal sufficient coalition), and it falls short."
    if len(found) > MOST_COALITIONS:
        note += f" There are more than these {MOST_COALITIONS}, which hold the heaviest criteria."
    return DataTable(key, title, ["criteria", "points"], rows, note=note, folded=len(rows) > 10)

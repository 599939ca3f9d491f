"""The parts of a report that show the rule."""

from dataclasses import dataclass

from decisionsite.core import charts
from decisionsite.core.arrays import Ints
from decisionsite.core.report import Block, Chart, DataTable, NextStep, Section
from decisionsite.core.wording import counted, listed
from sorting.engine.coalitions import minimal_coalitions
from sorting.explain import Explainer
from sorting.lincs_export import lincs_files
from sorting.report.profiles import profile_chart
from sorting.report.words import rule_in_words

MOST_COALITIONS = 200
MODEL_FILE = "model.json"
SORT_NEW_CASES = NextStep("Sort new cases by this rule, or edit it", "sort-apply", {"model": MODEL_FILE})


def sections(explainer: Explainer) -> list[Section]:
    saved, model = explainer.saved, explainer.model
    title = "The further right a line lies, the more its category asks"
    drawn: list[Block] = [profile_chart(explainer, title, range(len(model.profiles)))]
    if idle := [each.name for each in saved.criteria if not each.weight and not each.veto_weight]:
        drawn.append(f"The rule makes no use of {listed(idle, 'or')}.")
    names = [criterion.name for criterion in saved.criteria]
    weighed = _Vote("", "point", "reach a category", names, model.weights, model.majority).blocks()
    if model.veto == "coalitional":
        weighed += _Vote(
            "veto-", "veto point", "veto", names, model.veto_weights, model.veto_threshold
        ).blocks()
    return [
        *rule_in_words(saved),
        Section("The rule in one picture", drawn),
        Section("What counts most", weighed),
    ]


def model_files(explainer: Explainer) -> dict[str, bytes]:
    files = {MODEL_FILE: explainer.saved.model_dump_json(indent=2).encode()}
    return files | lincs_files(explainer.saved, *explainer.ends) if explainer.model.veto == "none" else files


@dataclass(frozen=True)
class _Vote:
    """The weights for a category, or those against it."""

    prefix: str
    point: str
    aim: str
    names: list[str]
    weights: Ints
    needed: int

    def blocks(self) -> list[Block]:
        return [self._chart(), self._coalitions()]

    def _chart(self) -> Chart:
        rows = sorted(zip(self.names, self.weights.tolist(), strict=True), key=lambda row: -row[1])
        heaviest = [name for name, weight in rows if weight == rows[0][1]]
        title = f"The most {self.point}s go to {listed(heaviest, most=4)}"
        if len(heaviest) == len(rows):
            title = f"Every criterion has as many {self.point}s as the others"
        note = (
            f"It takes {self.needed:,} of the {counted(int(self.weights.sum()), self.point)} to {self.aim}."
        )
        key, columns = f"{self.prefix}weights", ["Criterion", f"{self.point.capitalize()}s"]
        spec = charts.bar_chart(columns[0], columns[1], format=",d")
        return Chart(key, title, DataTable.untitled(columns, rows), spec, note)

    def _coalitions(self) -> DataTable:
        found = minimal_coalitions(self.weights, self.needed, MOST_COALITIONS + 1)
        rows = [
            (
                listed([self.names[at] for at in members], most=len(members)),
                int(self.weights[list(members)].sum()),
            )
            for members in found[:MOST_COALITIONS]
        ]
        title = f"Smallest sets of criteria that {self.aim}"
        note = (
            "Take any one criterion out of such a set (a minimal sufficient coalition), and it falls short."
        )
        if len(found) > MOST_COALITIONS:
            note += f" There are more than these {MOST_COALITIONS}, which hold the heaviest criteria."
        columns = ["criteria", f"{self.point}s"]
        return DataTable(f"{self.prefix}coalitions", title, columns, rows, note=note, folded=len(rows) > 10)

"""The check page and the result of sorting new alternatives."""

from collections import Counter

from decisionsite.core import charts
from decisionsite.core.report import Chart, DataTable, Figure, Report, Section
from decisionsite.core.wording import counted, listed
from sorting.explain import Explainer
from sorting.intake.alternatives import Application
from sorting.options import ApplyOptions
from sorting.report import cases, rule
from sorting.report.words import rule_in_words
from sorting.result import Sorted


def preview(application: Application, options: ApplyOptions) -> Report:
    count, model = len(application.alternatives.names), application.model
    headline = f"{counted(count, 'case')} to sort into {listed(model.categories, 'or')}."
    return Report(headline, sections=rule_in_words(model))


def report(result: Sorted) -> Report:
    saved, explainer = result.model, Explainer(result.model, result.scores())
    sizes = Counter(result.assigned)
    rows = [(saved.label(category), sizes[category]) for category in reversed(range(len(saved.categories)))]
    parts = [f"{size:,} {'is' if size == 1 else 'are'} {label}" for label, size in rows if size]
    title = f"The largest group is {max(rows, key=lambda row: row[1])[0]}"
    spec = charts.bar_chart("Category", "Cases", format=",d")
    chart = Chart("sizes", title, DataTable.untitled(["Category", "Cases"], rows), spec)
    pairs = zip(result.alternatives.given, result.assigned, strict=True)
    agreed = [given == assigned for given, assigned in pairs if given is not None]
    figures = []
    if agreed:
        note = f"{sum(agreed):,} of the {len(agreed):,} that have a category"
        figures.append(Figure("Sorted as in your table", f"{sum(agreed) / len(agreed):.1%}", note))
    table = cases.assignments("Each case, with its reasons", cases.case_columns(result, explainer))
    return Report(
        f"Of {counted(len(result.assigned), 'case')}, {listed(parts)}.",
        figures,
        [Section("The cases", [chart, table]), *rule.sections(explainer)],
        files=rule.model_files(explainer),
        next_steps=[rule.SORT_NEW_CASES],
    )

"""The results page: the answer in a sentence, and then its sections."""

from assignment.report import advice, comparison, outcomes, tables
from assignment.report.demand import option_demand, supervisor_demand
from assignment.report.places import has_rules, is_repair, tidy
from assignment.result import Result
from decisionsite.core.report import Figure, Report, Section
from decisionsite.core.wording import counted

BEST_AT = {
    "distance": "comes closer to their choices overall",
    "greedy": "places more on their lists, or as many with more first choices",
    "generous": "is kinder to the worst off",
}
MEASURES = {
    "waiting": "the number who wait",
    "moves": "the number who move",
    "waiting draw": "the waiting list’s departure from the draw",
    "objective": "its score",
    "evenness": "their unevenness",
}


def report(result: Result) -> Report:
    demand = supervisor_demand(result.cohort, option_demand(result.cohort))
    sections = [
        Section("Who gets what", [outcomes.by_supervisor(result, demand), outcomes.by_rank(result)]),
        Section("Three methods compared", comparison.blocks(result)),
        Section("Students", tables.about_students(result)),
        Section("Supervisors", tables.about_supervisors(result, demand)),
        Section("What would help", advice.blocks(result)),
    ]
    return Report(
        f"{_answer(result)} {_verdict(result)}",
        _figures(result),
        [section for section in sections if section.blocks],
        handover={"previous": "assignment"},
    )


def _answer(result: Result) -> str:
    waiting = f" {result.tally.waiting:,} must wait for a place." if result.tally.waiting else ""
    return _who_gets_what(result) + waiting + _who_moved(result)


def _who_gets_what(result: Result) -> str:
    students, listed, first = len(result.placed), sum(result.tally.by_rank), sum(result.tally.by_rank[:1])
    if not listed:
        return "Nobody gets one of their choices."
    who = f"All {students:,} students" if listed == students else f"{listed:,} of {students:,} students"
    if listed == 1:
        who = "The one student" if students == 1 else who
        return f"{who} gets {'their first choice' if first else 'one of their choices, but not their first'}."
    if first == listed:
        return f"{who} get their first choice."
    return f"{who} get one of their choices, {f'{first:,}' if first else 'none'} of them their first."


def _who_moved(result: Result) -> str:
    if result.cohort.previous is None:
        return ""
    displaced = len(result.cohort.displaced)
    moved, anew = result.tally.moved + displaced, result.cohort.previous.count(None) - displaced
    without = f" {counted(anew, 'student')} had no earlier place to keep." if anew else ""
    if not moved:
        return f"{without} Nobody {'else ' if anew else ''}moved."
    share = "" if displaced == moved else f", {displaced:,} of them"
    why = f"{share} because their {result.cohort.option_noun} is no longer listed" if displaced else ""
    return f" {counted(moved, 'student')} moved{why}.{without}"


def _verdict(result: Result) -> str:
    if result.options.solver != "exact":
        return comparison.shortfall(result)
    if not (gap := result.gap):
        return _claim(result)
    is_distance = result.options.objective == "distance" and not result.options.evenness
    measure = "the total distance" if gap.goal == "objective" and is_distance else MEASURES[gap.goal]
    found, bound = (f"{tidy(round(value, 2)):,}" for value in (gap.found, gap.bound))
    left = f"{measure} is {found}, and cannot be below {bound}."
    if gap.goal == "evenness":
        return f"{_claim(result)} The time limit was reached, so the loads might be more even: {left}"
    return f"The time limit was reached, so a better assignment may exist: {left}"


def _claim(result: Result) -> str:
    options = result.options
    best_at = "balances choices and even loads better" if options.evenness else BEST_AT[options.objective]
    none = "With this waiting list, no assignment" if result.waiting else "No assignment"
    if has_rules(result.cohort):
        none += " that keeps your rules"
    if is_repair(result):
        return f"{none} moves fewer, and none that moves so few {best_at}."
    return f"{none} {best_at}."


def _figures(result: Result) -> list[Figure]:
    tally, students = result.tally, len(result.placed)
    labels = ("First choice", "Second choice", "A lower choice", "Not on their list", "Waiting")
    counts = dict(zip(labels, comparison.bands(tally).values(), strict=True))
    figures = [
        Figure(label, outcomes.percent(count, students), counted(count, "student"))
        for label, count in counts.items()
        if count or label in ("First choice", "Not on their list")
    ]
    scale = f"a first choice counts {result.rank_distances[0]}, and " if result.rank_distances else ""
    note = f"{scale}an unlisted place {result.unlisted_distance:,}"
    return [*figures, Figure("Total distance", f"{tally.total_distance:,}", note)]

"""The results page: the answer in a sentence, and then its sections."""

from assignment.report import advice, comparison, outcomes, tables
from assignment.report.demand import option_demand, supervisor_demand
from assignment.result import Result
from decisionsite.core.report import Figure, Report, Section
from decisionsite.core.wording import counted

BEST_AT = {
    "distance": "comes closer to their choices overall",
    "greedy": "places more on their lists, or as many with more first choices",
    "generous": "is kinder to the worst off",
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
    tally, students = result.tally, len(result.placed)
    listed, first = sum(tally.by_rank), sum(tally.by_rank[:1])
    who = (
        f"All {students:,} students"
        if listed == students > 1
        else f"{listed:,} of {counted(students, 'student')}"
    )
    get = "gets" if listed == 1 else "get"
    what = (
        "their first choice"
        if 0 < first == listed
        else f"one of their choices, {first:,} of them their first"
    )
    answer = f"{who} {get} {what}."
    if tally.waiting:
        answer += f" {tally.waiting:,} must wait for a place."
    if result.cohort.previous is not None:
        answer += f" {counted(tally.moved, 'student')} moved." if tally.moved else " Nobody moved."
    return answer


def _verdict(result: Result) -> str:
    if result.options.solver != "exact":
        return comparison.shortfall(result)
    if result.gap:
        found, bound = (f"{value:,.6g}" for value in (result.gap.found, result.gap.bound))
        return (
            "The time limit was reached, so a better assignment may exist: "
            f"this one scores {found}, and none can score below {bound}."
        )
    best_at = (
        "balances choices and even loads better"
        if result.options.evenness
        else BEST_AT[result.options.objective]
    )
    if result.cohort.previous is not None and result.options.disturb_few:
        return f"No assignment moves fewer, and none that moves so few {best_at}."
    if result.waiting:
        return f"With this waiting list, no assignment {best_at}."
    return f"No assignment {'that keeps your rules ' if result.cohort.rules else ''}{best_at}."


def _figures(result: Result) -> list[Figure]:
    tally, students = result.tally, len(result.placed)
    counts = {
        "First choice": sum(tally.by_rank[:1]),
        "Second choice": sum(tally.by_rank[1:2]),
        "A lower choice": sum(tally.by_rank[2:]),
        "Not on their list": tally.unlisted,
        "Waiting": tally.waiting,
    }
    figures = [
        Figure(label, outcomes.percent(count, students), counted(count, "student"))
        for label, count in counts.items()
        if count or label in ("First choice", "Not on their list")
    ]
    steps = ", ".join(map(str, result.rank_distances[:2])) + ("…" if len(result.rank_distances) > 2 else "")
    scale = f"choices count {steps}; " if steps else ""
    note = f"{scale}unlisted {result.unlisted_distance:,}"
    return [*figures, Figure("Total distance", f"{tally.total_distance:,}", note)]

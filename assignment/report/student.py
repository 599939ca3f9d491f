"""One student's page: what they got, and why not better."""

from collections.abc import Sequence

from assignment.explain import explain
from assignment.report.places import UNLISTED, WAITING, choice_name, supervisor_names
from assignment.report.reasons import why_not
from assignment.result import Alternative, Result
from decisionsite.core.report import Block, Cell, DataTable, Report, Section
from decisionsite.core.wording import listed, ordinal

AIMS = {
    "distance": "brings all students together as close to their choices as the places allow",
    "greedy": "gives the most students one of their choices, and then as many as possible their first",
    "generous": "gives the most students one of their choices, and then as few as possible a low one",
}
RULES = {"pin": "Pinned to", "ban": "Banned from"}


def student_page(result: Result, student: int) -> Report:
    cohort, missed = result.cohort, explain(result, student)
    sections = [
        Section("Why not a higher choice?", _why(result, student, missed)),
        Section("The choices", _choices(result, student)),
        Section("How places were given", _how(result)),
        Section("For the coordinator only", _private(result, student, missed), private=True),
    ]
    name, identity = cohort.names[student], cohort.students[student]
    return Report(
        placement(result, student, supervisor_names(cohort), cohort.option_names),
        sections=[section for section in sections if section.blocks],
        title=name if name == identity else f"{name} ({identity})",
        subject=identity,
    )


def placement(result: Result, student: int, supervisors: Sequence[str], options: Sequence[str]) -> str:
    name, option, rank = result.cohort.names[student], result.placed[student], result.ranks[student]
    if option is None:
        return f"{name} is {ordinal(result.waiting.index(student) + 1)} on the waiting list."
    place = f"with {listed(supervisors[option].split('|'))}"
    if result.cohort.projects:
        place = f"on {options[option]}, {place}"
    if rank:
        return f"{name} is placed {place}: their {choice_name(rank)}."
    if not result.cohort.choices[student]:
        return f"{name} made no choices, and is placed {place}."
    return f"{name} is placed {place}, outside their list."


def reasons(result: Result, student: int, missed: Sequence[Alternative], options: Sequence[str]) -> list[str]:
    return [f"{options[m.option]} ({choice_name(m.rank)}): {why_not(result, student, m)}" for m in missed]


def _why(result: Result, student: int, missed: Sequence[Alternative]) -> list[Block]:
    return [reasons(result, student, missed, result.cohort.option_names)] if missed else []


def _choices(result: Result, student: int) -> list[Block]:
    cohort, chances, names = result.cohort, result.chances, result.cohort.option_names
    if not cohort.choices[student]:
        return []
    rows: list[list[Cell]] = [
        [names[option], ordinal(rank), "Given" if option == result.placed[student] else ""]
        for option, rank in zip(cohort.choices[student], cohort.ranks[student], strict=True)
    ]
    columns, note = [cohort.option_noun, "choice", "result"], ""
    if chances:
        rows = [[*row, share] for row, share in zip(rows, chances.choices[student], strict=True)]
        waits = result.placed[student] is None
        for kind, share, given in (
            (UNLISTED, chances.unlisted[student], not waits and result.ranks[student] is None),
            (WAITING, chances.waiting[student], waits),
        ):
            if share or given:
                rows.append([kind, "", "Given" if given else "", share])
        columns.append("chance")
        note = f"The chance is how often {chances.draws:,} other draws gave that place."
    return [DataTable("choices", "The choices", columns, rows, {"chance": ".0%"}, note=note)]


def _how(result: Result) -> list[Block]:
    if result.proof == "none":
        return []
    return [
        f"The assignment {AIMS[result.options.objective]}. Where several assignments were equally good, a "
        f"draw (seed {result.seed}) picked one. The order of the answers played no part, and students with "
        "the same list and rules had the same chance."
    ]


def _private(result: Result, student: int, missed: Sequence[Alternative]) -> list[Block]:
    cohort, names = result.cohort, result.cohort.option_names

    def place(option: int | None) -> str:
        return WAITING if option is None else names[option]

    rows = [
        (names[option.option], cohort.names[move.student], place(move.source), place(move.target))
        for option in missed
        for move in option.moves
    ]
    rules = [
        f"{RULES[rule.kind]} {rule.target}{rule.reason and ': '}{rule.reason}"
        for rule in cohort.rules
        if rule.student == student
    ]
    blocks: list[Block] = [rules] if rules else []
    if rows:
        blocks.append(
            DataTable("moves", "Who would move", ["to give", "this student moves", "from", "to"], rows)
        )
    return ["This part is left out when you print the page or save it as a PDF.", *blocks] if blocks else []

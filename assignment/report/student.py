"""One student's page: what they got, and why not better."""

from collections.abc import Iterable, Iterator, Sequence

from assignment.explain import explain
from assignment.report.places import (
    UNLISTED,
    WAITING,
    choice_name,
    has_rules,
    is_repair,
    places_in_line,
    supervisor_names,
)
from assignment.report.reasons import why_not
from assignment.result import Alternative, Result
from decisionsite.core.report import Block, Cell, DataTable, Report, Section
from decisionsite.core.wording import listed, ordinal

AIMS = {
    "distance": "brings the students, taken together, closest to their choices",
    "greedy": "gives the most students one of their choices, and then as many as possible their first",
    "generous": "gives the most students one of their choices, and then as few as possible a low one",
}
EVEN_AIM = "balances the students’ choices against even loads for the supervisors"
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
        next(placements(result, [student])),
        sections=[section for section in sections if section.blocks],
        title=name if name == identity else f"{name} ({identity})",
        subject=identity,
    )


def placements(result: Result, students: Iterable[int]) -> Iterator[str]:
    """Say where each of these students is placed."""
    cohort, in_line, supervisors = result.cohort, places_in_line(result), supervisor_names(result.cohort)
    for student in students:
        name, option, rank = cohort.names[student], result.placed[student], result.ranks[student]
        if option is None:
            yield f"{name} is {ordinal(in_line[student])} on the waiting list."
            continue
        place = f"with {listed(supervisors[option].split('|'))}"
        if cohort.projects:
            place = f"on {cohort.projects[option].name}, {place}"
        if rank:
            yield f"{name} is placed {place}: their {choice_name(rank)}."
        elif cohort.choices[student]:
            yield f"{name} is placed {place}, outside their list."
        else:
            yield f"{name} made no choices, and is placed {place}."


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
    options = result.options
    limits = "places and rules" if has_rules(result.cohort) else "places"
    aim = EVEN_AIM if options.evenness else AIMS[options.objective]
    steps, alike = "", "list and rules"
    if is_repair(result):
        steps = "first keeps as many students as possible where they were. Then it "
        alike = "list, rules and earlier place"
    waits = " The draw also decided who waits for a place." if result.waiting else ""
    return [
        f"The assignment {steps}{aim}, as far as the {limits} allow. Where several assignments were equally "
        f"good, a draw (seed {result.seed}) picked one.{waits} The order of the answers played no part, and "
        f"students with the same {alike} had the same chance."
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

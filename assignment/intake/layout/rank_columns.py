"""Find the columns whose cells are ranks: one for each supervisor, or one beside each row's choice."""

from collections import defaultdict
from collections.abc import Callable
from typing import TypeAlias

from assignment.intake import roles, vocabulary
from assignment.intake.layout.identity import is_about_student
from assignment.intake.layout.sample import Sample
from assignment.intake.options import Options, unknown_subject
from assignment.intake.ranks import is_worded, rank_in_cell
from decisionsite.core.tables import IGNORED

Around: TypeAlias = tuple[str, str]
Question: TypeAlias = dict[Sample, int | None]
"""The columns of one question, each with the option in its heading."""


def grid_columns(samples: list[Sample], options: Options) -> dict[int, str]:
    """Find a column for each supervisor, also where a heading misspells the name."""
    questions = _questions(samples, options)
    named = {sample: option for question in questions.values() for sample, option in question.items()}
    ranking = _ranking_questions(questions)
    if not ranking:
        return {}
    found = {s.index: IGNORED for question in questions.values() if len(question) > 1 for s in question}
    # A supervisor whom only another question asks about must not drop out unseen.
    covered = {option for around in ranking for option in questions[around].values()}
    found |= {s.index: roles.UNDECIDED for s in named if named[s] not in covered and s.holds_ranks}
    for around, role in ranking.items():
        members = list(questions[around])
        if not any(around):
            members += [s for s in samples if s not in named and _belongs(s, members, options)]
        found |= {sample.index: role for sample in members}
    return found


def unnamed_grid_columns(samples: list[Sample]) -> dict[int, str]:
    """With no names to go by, find columns of ranks among which a row seldom repeats one."""
    questions: dict[Around, Question] = defaultdict(dict)
    for sample in samples:
        if _may_be_subject(sample) and (sample.holds_ranks or not sample.values):
            before, _, after = sample.heading.rpartition(unknown_subject(sample.heading))
            questions[before, after][sample] = None
    grids = [list(question) for question in questions.values() if sum(s.holds_ranks for s in question) > 1]
    best = max(grids, key=lambda grid: (_worded(grid), len(grid)), default=[])
    clashes = [_clashes(sample, best) for sample in best[:20]]
    return {sample.index: roles.RANK for sample in best} if sum(clashes) < len(clashes) / 2 else {}


def row_rank_column(samples: list[Sample], repeats_students: bool) -> dict[int, str]:
    """Find the rank in a table that has a row for each student and choice."""
    ranks = [s for s in samples if s.holds_ranks and not is_about_student(s.heading)]
    scores = [sample for sample in ranks if vocabulary.SCORE.within(sample.heading)]
    ranks = [sample for sample in ranks if sample not in scores and 1 in map(rank_in_cell, sample.values)]
    headed = [s for s in ranks if vocabulary.CHOICE.within(s.heading) or vocabulary.ORDER.make_up(s.heading)]
    if not headed and repeats_students:
        headed = [
            s for s in ranks if s.variety < 1 < len(s.values) and not vocabulary.TALLY.within(s.heading)
        ]
    if len(headed) == 1:
        return {headed[0].index: roles.RANK}
    return {sample.index: roles.UNDECIDED for sample in headed or (scores if repeats_students else [])}


def _questions(samples: list[Sample], options: Options) -> dict[Around, Question]:
    """Group the columns whose headings differ only in the name."""
    questions: dict[Around, Question] = defaultdict(dict)
    unnamed = []
    for sample in samples:
        subject = options.in_heading(sample.heading)
        if subject and not (subject.text.isdigit() and sample.share(_is_word) > 0.5):
            questions[subject.around][sample] = subject.option
        else:
            unnamed.append(sample)
    for sample in unnamed:
        if fitting := [around for around in questions if any(around) and _fits(sample.heading, around)]:
            questions[max(fitting, key=lambda around: len("".join(around)))][sample] = None
    return questions


def _ranking_questions(questions: dict[Around, Question]) -> dict[Around, str]:
    """Choose between questions about the same supervisors, such as Moodle's three columns for each."""
    answered = {around: question for around, question in questions.items() if any(s.values for s in question)}
    ranking = {around: q for around, q in answered.items() if _share(list(q), rank_in_cell) > 0.5}
    if ("", "") in answered and any(after for before, after in questions if not before):
        # Beside a column that explains it, the bare number is a mark that may run either way.
        explaining = [around for around in questions if not around[0] and around[1]]
        texts = [around for around in explaining if around in ranking or "text" in around[1].lower()]
        if texts or any("alloc" in after.lower() for _, after in explaining):
            return {texts[0]: roles.RANK} if texts else {("", ""): roles.UNDECIDED}
    if not ranking:
        return {around: roles.RANK for around, question in answered.items() if len(question) > 1}
    asked = {a: q for a, q in ranking.items() if vocabulary.CHOICE.within(" ".join(a)) or _worded(list(q))}
    chosen = asked or ranking
    subjects = [option for question in chosen.values() for option in question.values() if option is not None]
    are_marks = any(vocabulary.SCORE.within(" ".join(a)) and a not in asked for a in chosen)
    overlap = len(chosen) > 1 and len(set(subjects)) < len(subjects)
    return dict.fromkeys(chosen, roles.UNDECIDED if are_marks or overlap else roles.RANK)


def _belongs(sample: Sample, members: list[Sample], options: Options) -> bool:
    """Tell whether a column of ranks under an unknown name is part of the grid."""
    if not sample.holds_ranks or not _may_be_subject(sample):
        return False
    if members[0].index < sample.index < members[-1].index or options.lookup.nearest(sample.heading, 75):
        return True
    ranks = {rank_in_cell(text) or 0 for text in sample.values}
    last = max((rank_in_cell(text) or 0 for member in members for text in member.values), default=0)
    is_beside = members[0].index - 1 <= sample.index <= members[-1].index + 1
    if max(ranks) > last + (1 if is_beside or len(ranks) > 1 else 0):
        return False
    has_ties = any(_clashes(member, members) > 0.3 for member in members[:3])
    return _clashes(sample, members) < 0.3 or (has_ties and is_beside)


def _may_be_subject(sample: Sample) -> bool:
    subject = unknown_subject(sample.heading)
    return bool(subject) and not (
        is_about_student(subject) or vocabulary.TALLY.within(subject) or vocabulary.FORM_DATA.make_up(subject)
    )


def _clashes(sample: Sample, others: list[Sample]) -> float:
    """Give the share of this column's ranks that their rows also have elsewhere."""
    others = [other for other in others if other is not sample]
    rows = [row for row, cell in enumerate(sample.cells[:100]) if cell in sample.values]
    repeated = [row for row in rows if any(other.cells[row] == sample.cells[row] for other in others)]
    return len(repeated) / (len(rows) or 1)


def _fits(heading: str, around: Around) -> bool:
    return (
        heading.startswith(around[0]) and heading.endswith(around[1]) and len(heading) > len("".join(around))
    )


def _is_word(text: str) -> bool:
    return rank_in_cell(text) is None


def _worded(samples: list[Sample]) -> bool:
    return _share(samples, is_worded) > 0.5


def _share(samples: list[Sample], test: Callable[[str], object]) -> float:
    cells = sum(sample.values.total() for sample in samples)
    return sum(sample.share(test) * sample.values.total() for sample in samples) / (cells or 1)

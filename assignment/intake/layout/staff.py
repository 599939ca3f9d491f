"""The layout of a list of supervisors, under whatever headings a department gives it."""

from assignment.intake import roles, vocabulary
from assignment.intake.layout.identity import name_columns
from assignment.intake.layout.sample import Sample, sample_columns
from assignment.intake.vocabulary import words_of
from decisionsite.core.cells import looks_like_date, parse_number
from decisionsite.core.reading import HEADER_DEPTH, first_full_row
from decisionsite.core.tables import IGNORED, Grid, Layout, Tables

_PROGRAMMES = vocabulary.Words("(?:(?:allowed|eligible|degree|only)_)?program(?:me)?(?:_s)?")
_NOT_A_NAME = vocabulary.Words("e_mail* mail id no number code title room office department group area* type")


def recognise_supervisors(grid: Grid, tables: Tables) -> Layout | None:
    first_row, headings = _find_header(grid)
    samples = sample_columns(grid, first_row, headings)
    found = {sample.index: role for sample in samples if (role := _limit_role(sample.heading))}
    free = [sample for sample in samples if sample.index not in found]
    places = _capacity_columns(free)
    names = _name_columns([sample for sample in free if sample not in places])
    if any(words_of(heading) == roles.PROJECT for heading in headings) and any(s.variety < 1 for s in names):
        names = []  # The list of projects, on a sheet beside the supervisors.
    found |= {sample.index: roles.CAPACITY for sample in places}
    found |= {sample.index: roles.SUPERVISOR for sample in names}
    return Layout(first_row, headings, [found.get(index, IGNORED) for index in range(len(headings))])


def says_places(heading: str) -> bool:
    return vocabulary.MOST.within(heading) or vocabulary.HOW_MANY.within(heading)


def _find_header(grid: Grid) -> tuple[int, list[str]]:
    def score(row: list[str]) -> int:
        cells = [cell for cell in row if cell and parse_number(cell) is None]
        named = [c for c in cells if vocabulary.SUPERVISOR.within(c) or vocabulary.FULL_NAME.within(c)]
        counted = list(filter(says_places, cells))
        is_header = len(cells) == len(row) - row.count("") > 1
        return is_header * (bool(named) + bool(counted)) * 100 + is_header * len(cells)

    rows = grid.rows[:HEADER_DEPTH]
    best = max(range(len(rows)), key=lambda index: score(rows[index]))
    if score(rows[best]) >= 200:
        return best + 1, rows[best]
    full = first_full_row(grid)
    if any(parse_number(cell) is not None for cell in grid.rows[full]) and not any(
        map(says_places, grid.rows[full])
    ):
        return full, [""] * len(rows[0])
    return full + 1, grid.rows[full]


def _limit_role(heading: str) -> str | None:
    if vocabulary.LEAST.within(heading) and not vocabulary.MOST.make_up(words_of(heading).split()[0]):
        return roles.MINIMUM_IF_OPEN if vocabulary.IF_OPEN.within(heading) else roles.MINIMUM
    return roles.PROGRAMMES if _PROGRAMMES.make_up(heading) else None


def _capacity_columns(samples: list[Sample]) -> list[Sample]:
    """Give the likeliest column. Two that are as likely and differ are both given, for her to choose."""

    def holds_numbers(sample: Sample) -> bool:
        return sample.share(lambda text: parse_number(text) is not None or looks_like_date(text)) >= 0.5

    exact = [sample for sample in samples if words_of(sample.heading) == roles.CAPACITY]
    fitting = [s for s in samples if holds_numbers(s) or (not s.values and says_places(s.heading))]
    likely = [sample for sample in fitting if not vocabulary.NOT_PLACES.within(sample.heading)]
    unheaded = [s for s in likely if _could_be_places(s)]
    best = (
        exact
        or [sample for sample in likely if vocabulary.MOST.within(sample.heading)]
        or [sample for sample in samples if vocabulary.MOST.make_up(sample.heading)]
        or [
            s
            for s in fitting
            if vocabulary.MOST.within(s.heading) and not vocabulary.TALLY.make_up(s.heading)
        ]
        or [s for s in fitting if vocabulary.HOW_MANY.within(s.heading) and not _is_other_count(s.heading)]
        or (
            unheaded
            if len(samples) <= 5 and not any(vocabulary.CHOICE.within(s.heading) for s in samples)
            else []
        )
    )
    return best[:1] if all(sample.cells == best[0].cells for sample in best) else best


def _is_other_count(heading: str) -> bool:
    return vocabulary.NOT_PLACES.within(words_of(heading).replace("no of", "").replace("no students", ""))


def _could_be_places(sample: Sample) -> bool:
    counts_rows = len(sample.cells) > 2 and sample.cells == [str(n + 1) for n in range(len(sample.cells))]
    is_small = sample.share(lambda text: (number := parse_number(text)) is not None and number < 1000) > 0.5
    return (
        is_small and not (counts_rows and sample.index == 0) and not vocabulary.TALLY.within(sample.heading)
    )


def _name_columns(samples: list[Sample]) -> list[Sample]:
    exact = [sample for sample in samples if words_of(sample.heading) == roles.SUPERVISOR]
    texts = [
        s for s in samples if not _NOT_A_NAME.within(s.heading) and not vocabulary.STUDENT.within(s.heading)
    ]
    parts = name_columns(texts)
    if len(parts) == 2 and not exact:
        return parts
    headed = [s for s in texts if vocabulary.SUPERVISOR.within(s.heading) and s.variety > 0.8]
    named = [sample for sample in texts if vocabulary.FULL_NAME.make_up(sample.heading)]
    rest = [s for s in samples if s.values and s.variety > 0.8 and not vocabulary.STUDENT.within(s.heading)]
    return (exact or named or headed or parts or rest)[:1]

"""Find the header of a table of choices: below any titles, on several rows, or absent."""

from collections.abc import Sequence
from itertools import takewhile

from assignment.intake import vocabulary
from assignment.intake.layout.identity import is_about_student
from assignment.intake.options import Options
from assignment.intake.ranks import is_worded, rank_in_cell
from decisionsite.core.cells import is_blank, looks_like_date
from decisionsite.core.reading import HEADER_DEPTH, first_full_row
from decisionsite.core.tables import Grid, Rows

_HEADING_WORDS = (
    vocabulary.CHOICE,
    vocabulary.SUPERVISOR,
    vocabulary.STUDENT_NUMBER,
    vocabulary.FULL_NAME,
    vocabulary.GIVEN_NAME,
    vocabulary.FAMILY_NAME,
    vocabulary.EMAIL,
    vocabulary.FINISHED,
)
_SEARCHED_COLUMNS = 100
_FILLER = vocabulary.Words("response open_ended_response")


def find_header(grid: Grid, options: Options) -> tuple[int, list[str]]:
    """Give the index of the first row of data, and the headings."""
    rows = grid.rows[: 2 * HEADER_DEPTH]
    searched = range(min(len(rows), HEADER_DEPTH))
    before_names = takewhile(lambda index: sum(map(options.is_named_in, rows[index])) < 2, searched)
    top = next((index for index in before_names if _is_plainly_header(rows[index])), None)
    after = searched[0 if top is None else top + 1 :]
    first_answer = next((index for index in after if _is_answer(rows, index, options)), None)
    if top is None:
        above = searched[: first_full_row(grid) + 3 if first_answer is None else first_answer]
        candidates = [index for index in above if sum(map(bool, rows[index])) > 1]
        if not candidates and first_answer is not None:
            return _start_without_header(grid, first_answer), [""] * len(rows[0])
        top = max(candidates, key=lambda index: _header_score(rows[index], options), default=0)
    if top and _continues(rows[top - 1], rows[top], options):
        top -= 1
    headings, end = rows[top], top + 1
    while end < len(rows) and end != first_answer and _continues(headings, rows[end], options):
        headings = [
            upper if not lower or lower.startswith('{"') or _FILLER.make_up(lower) else lower
            for upper, lower in zip(headings, rows[end], strict=True)
        ]
        end += 1
    return end, headings


def is_heading(cell: str) -> bool:
    whole = vocabulary.STUDENT.make_up(cell) and not any(map(str.isdigit, cell))
    return "@" not in cell and (whole or any(words.within(cell) for words in _HEADING_WORDS))


def _is_plainly_header(row: Sequence[str]) -> bool:
    if any(map(_is_data, row)):
        return False
    asks_who = any(is_about_student(cell) and is_heading(cell) and cell.count(" ") < 3 for cell in row)
    return asks_who and any(vocabulary.CHOICE.within(c) or (rank_in_cell(c) and is_worded(c)) for c in row)


def _is_answer(rows: Rows, index: int, options: Options) -> bool:
    """Tell whether a row has a choice, in a column that goes on with choices and not with ranks."""
    row = rows[index]
    if sum(map(bool, row)) < 2:
        return False
    has_heading = any(map(is_heading, row))
    later = [other for other in rows[index + 1 :] if other != row]
    for column, cell in enumerate(row[:_SEARCHED_COLUMNS]):
        is_named = options.is_named_in(cell) and not (cell.isdigit() and has_heading)
        if is_named and index and not later:
            return True
        may_be_misspelt = cell and not has_heading and not vocabulary.PROJECT.within(cell)
        goes_on = (is_named or may_be_misspelt) and any(options.is_named_in(other[column]) for other in later)
        if goes_on and (is_named or options.is_nearly(cell)):
            return True
    return False


def _start_without_header(grid: Grid, first_answer: int) -> int:
    """A lone name just above the first answer is a student without choices, and no title."""
    start = first_answer
    while start and grid.lines[start - 1] + 1 == grid.lines[start]:
        cell = next(filter(None, grid.rows[start - 1]))
        if is_heading(cell) or shape_of(cell) != shape_of(next(filter(None, grid.rows[first_answer]))):
            break
        start -= 1
    return start


def shape_of(cell: str) -> tuple[bool, bool, bool]:
    """Tell e-mails, numbers, full names and single words apart."""
    return "@" in cell, any(map(str.isdigit, cell)), " " in cell


def _header_score(row: Sequence[str], options: Options) -> int:
    """Count each cell by how surely it is a heading. A student's row has ranks, times and blank words."""

    def score(cell: str) -> int:
        if options.find(cell) is not None or _asks_about_option(cell, options):
            return 6
        if is_blank(cell) or _is_data(cell):
            return 0
        if rank_in_cell(cell):
            return 3 if is_worded(cell) else 1
        return 6 if is_heading(cell) else 3

    return sum(map(score, row))


def _asks_about_option(cell: str, options: Options) -> bool:
    """Tell a form's “Question - Okafor” from a student's “Dr Okafor”."""
    subject = options.in_heading(cell)
    return subject is not None and any(sign in "".join(subject.around) for sign in "-–—[:?")


def _is_data(cell: str) -> bool:
    return "@" in cell or looks_like_date(cell) or cell.startswith('{"')


def _continues(upper: Sequence[str], lower: Sequence[str], options: Options) -> bool:
    """Tell whether the lower row is a further row of the header, as survey tools and merged cells make."""
    pairs = [(above, cell) for above, cell in zip(upper, lower, strict=True) if cell]
    if all(cell.startswith('{"') for _, cell in pairs):
        return True
    if any(_is_data(cell) for _, cell in pairs):
        return False
    if (
        sum(
            _letters(above) == _letters(cell) != "" and not options.is_named_in(cell) for above, cell in pairs
        )
        > 1
    ):
        return True
    if sum(_asks_about_option(cell, options) for _, cell in pairs) > 1:
        return True
    under_merged = sum(not above for above, _ in pairs) >= len(pairs) / 2 and not lower[_first_filled(upper)]
    return under_merged and all(
        options.in_heading(cell) or rank_in_cell(cell) or is_heading(cell) or _FILLER.make_up(cell)
        for _, cell in pairs
    )


def _first_filled(row: Sequence[str]) -> int:
    return next(index for index, cell in enumerate(row) if cell)


def _letters(cell: str) -> str:
    """Give what “StartDate” and “Start Date” share."""
    return "".join(filter(str.isalpha, cell)).lower()

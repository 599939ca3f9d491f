"""The layouts of the tables that have a student in each row."""

from assignment.intake import roles, vocabulary
from assignment.intake.layout.choice_columns import choice_columns, repeating_columns
from assignment.intake.layout.header import find_header, is_heading, shape_of
from assignment.intake.layout.identity import student_columns
from assignment.intake.layout.rank_columns import grid_columns, row_rank_column, unnamed_grid_columns
from assignment.intake.layout.sample import Sample, sample_columns
from assignment.intake.options import Options, options_of
from decisionsite.core.reading import first_full_row
from decisionsite.core.tables import IGNORED, Grid, Layout, Tables


def recognise_choices(grid: Grid, tables: Tables) -> Layout | None:
    options = options_of(tables)
    first_row, headings = find_header(grid, options)
    samples = sample_columns(grid, first_row, headings)
    wishes = _wish_columns(samples, options)
    rest = [sample for sample in samples if sample.index not in wishes]
    found = student_columns(rest)
    if list(wishes.values()) == [roles.CHOICE]:
        students = [s for s in rest if found[s.index] in (roles.STUDENT, roles.NAME)]
        repeats_students = all(sample.variety < 0.8 for sample in students)
        if not repeats_students and any(vocabulary.MOST.within(sample.heading) for sample in rest):
            return None  # The list of supervisors, on a sheet beside the choices.
        wishes |= row_rank_column([sample for sample in rest if sample not in students], repeats_students)
    found |= wishes
    return Layout(first_row, headings, [found[index] for index in range(len(headings))])


def recognise_class_list(grid: Grid, tables: Tables) -> Layout | None:
    top = _class_list_header(grid)
    headings = [""] * len(grid.rows[0]) if top is None else grid.rows[top]
    first_row = first_full_row(grid) if top is None else top + 1
    samples = sample_columns(grid, first_row, headings)
    found = student_columns(samples)
    names = [index for index, role in found.items() if role == roles.STUDENT]
    beside = samples[names[0] + 1 :][:1] if names and top is not None else []
    if beside and not beside[0].heading and beside[0].filled == 1 and not any(headings[names[0] + 1 :]):
        # One pasted column of “Surname, Given” falls apart at its commas.
        found[names[0]] = found[beside[0].index] = roles.NAME
    kept = {index: roles.EXTRA if role == roles.TIME else role for index, role in found.items()}
    return Layout(first_row, headings, [kept[index] for index in range(len(headings))])


def _wish_columns(samples: list[Sample], options: Options) -> dict[int, str]:
    grid = grid_columns(samples, options)
    lists = choice_columns([sample for sample in samples if sample.index not in grid], options)
    if not grid:
        return lists or unnamed_grid_columns(samples) or repeating_columns(samples)
    columns = [sample for sample in samples if grid.get(sample.index, IGNORED) != IGNORED]
    if all(sample.share(lambda text: options.find(text) is not None) == 1 for sample in columns[:2]):
        return _numbered_options(columns, options) or grid
    chosen = [sample for sample in samples if lists.get(sample.index) == roles.CHOICE]
    if not any(sample.filled >= 0.5 and sample.share(options.is_named_in) >= 0.5 for sample in chosen):
        return grid
    # A form may ask for choices, and about each supervisor besides.
    is_ranking = any(sample.holds_ranks and vocabulary.CHOICE.within(sample.heading) for sample in columns)
    is_bare = all(options.find(sample.heading) is not None for sample in columns[:2])
    return lists | (grid if is_ranking or is_bare else dict.fromkeys(grid, roles.EXTRA))


def _numbered_options(columns: list[Sample], options: Options) -> dict[int, str]:
    """Where options go by number, headings 1, 2, 3 may be ranks or options, and so may the cells."""
    rows = zip(*(sample.cells for sample in columns), strict=True)
    if any(any(row[row.index("") :]) for row in rows if "" in row):
        return {}
    role = roles.CHOICE if len(columns) < len(options.lookup.names) else roles.UNDECIDED
    return {sample.index: role for sample in columns}


def _class_list_header(grid: Grid) -> int | None:
    full = first_full_row(grid)
    rows = grid.rows[: full + 5]
    scores = [sum(is_heading(cell) or vocabulary.BARE_ID.make_up(cell) for cell in row) for row in rows]
    if any(scores[full:]):
        # Of a title and a heading that both mention students, the heading comes last.
        return max(range(len(rows)), key=lambda index: (scores[index], index))
    if any(scores):
        return max(index for index, score in enumerate(scores) if score)
    below = rows[full + 1 :]
    differs = any(
        below and all(shape_of(row[column]) != shape_of(cell) for row in below)
        for column, cell in enumerate(rows[full])
    )
    return full if differs else None

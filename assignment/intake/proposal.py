"""Draft a list of supervisors from the other files, for a coordinator who has none."""

from collections import Counter

from assignment.intake import roles
from assignment.intake.options import Options, unknown_subject
from decisionsite.core.cells import NameLookup, usual_spellings
from decisionsite.core.tables import Rows, Table, Tables


def propose_supervisors(tables: Tables) -> Rows:
    if "projects" in tables:
        names = tables["projects"].column(roles.SUPERVISOR).cells
    else:
        names = _chosen_names(tables["choices"]) if "choices" in tables else []
    spellings = usual_spellings(filter(None, names))
    return [[roles.SUPERVISOR, roles.CAPACITY], *([spellings[key], ""] for key in sorted(spellings))]


def _chosen_names(table: Table) -> list[str]:
    columns = table.columns_for(roles.CHOICE)
    if not columns:
        return [unknown_subject(column.heading) for column in table.columns_for(roles.RANK)]
    cells = Counter(cell for column in columns for cell in column.cells)
    is_comma_list = len(columns) == 1 and _commas_separate(list(cells))
    options = Options(NameLookup([], ""), {})
    corrections = table.reading.corrections
    return [
        corrections.get(name, name)
        for cell, count in cells.items()
        for tie in options.in_cell(cell.replace(",", ";") if is_comma_list else cell)
        for name in tie.unknown * count
    ]


def _commas_separate(cells: list[str]) -> bool:
    """Tell “Okafor, Moreau” from “Okafor, Nia”: in lists, one student's first name is another's later one."""
    lists = [[name.strip() for name in cell.split(",")] for cell in cells if ";" not in cell]
    return bool({names[0] for names in lists} & {name for names in lists for name in names[1:]})

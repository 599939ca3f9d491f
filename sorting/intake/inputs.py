"""The files that the two methods read."""

from dataclasses import replace
from functools import partial

from decisionsite.core.cells import heading_key, name_key, parse_number
from decisionsite.core.reading import by_headings, first_full_row
from decisionsite.core.tables import IGNORED, Grid, Input, Layout, Role, Tables
from sorting.intake.alternatives import propose_alternatives
from sorting.intake.examples import propose_criteria
from sorting.intake.model_file import HEADINGS, NEEDED, unpack_model

_NAME = Role("name", ["alternative", "case", "id"], required=False, corrected=False)
_CATEGORY = Role("category", ["class", "verdict", "decision", "label", "outcome"])
_DIRECTION = Role("direction", ["better", "preference"], required=False)
_LEVELS = Role("levels", ["level", "scale"], required=False)
_CRITERION = Role("criterion", ["criteria", "name"])
_BOOKKEEPING = frozenset(
    {"", "id", "no", "nr", "row", "index", "note", "notes", "comment", "comments", "remarks"}
)


def _recognise(roles: list[Role], grid: Grid, tables: Tables) -> Layout:
    """Take every column for a criterion, except names, categories, numbering and notes."""
    header = first_full_row(grid)
    headings = grid.rows[header]
    layout = by_headings(grid, roles, "criterion") or Layout(
        header + 1, headings, ["criterion"] * len(headings)
    )
    listed = {name_key(name) for table in tables.values() for name in table.column("criterion").cells if name}
    found = list(layout.roles)
    for at, heading in enumerate(layout.headings):
        if found[at] != "criterion" or name_key(heading) in listed:
            continue
        if "name" not in found and _are_names([row[at] for row in grid.rows[layout.first_row :][:200]]):
            found[at] = "name"
        elif heading_key(heading) in _BOOKKEEPING:
            found[at] = IGNORED
    return replace(layout, roles=found)


def _are_names(cells: list[str]) -> bool:
    words = {cell for cell in cells if cell and parse_number(cell) is None}
    return len(words) > 0.8 * len(cells)


EXAMPLES = Input(
    "examples",
    "Examples",
    "Cases that are already sorted: a name, a column for each criterion, and the category.",
    roles=[_NAME, _CATEGORY],
    other_columns="criterion",
    recognise=partial(_recognise, [_NAME, _CATEGORY]),
    template=[["name", "price", "size", "service", "category"]],
)
CRITERIA = Input(
    "criteria",
    "Criteria",
    "For each criterion, whether more (max) or less (min) is better, or its words from worst to best with | "
    "between. The row “category” orders the categories. What you leave out is proposed from the examples.",
    roles=[_CRITERION, _DIRECTION, _LEVELS],
    required=False,
    propose=propose_criteria,
)
MODEL = Input(
    "model",
    "Rule",
    "A model.json that was learned earlier, or a table with a row for each criterion. Limits and vetoes have "
    f"a value for each category above the worst, with | between. The row “{NEEDED}” holds the points that a "
    "category needs, and those that veto it.",
    roles=[
        _CRITERION,
        _DIRECTION,
        _LEVELS,
        Role("weight", ["points"]),
        Role("limits", ["limit", "profile"]),
        Role("veto weight", ["veto points"], required=False),
        Role("vetoes", ["veto"], required=False),
    ],
    unpack=unpack_model,
    template=[
        HEADINGS,
        ["category", "", "Bad|Fair|Good", "", "", "", ""],
        ["price", "min", "", "1", "140 €|100 €", "1", "250 €|180 €"],
        ["size", "max", "", "1", "18|25", "", ""],
        ["service", "", "poor|fair|good", "1", "fair|good", "", ""],
        [NEEDED, "", "", "2", "", "1", ""],
    ],
)
_NEW_ROLES = [_NAME, replace(_CATEGORY, required=False)]
ALTERNATIVES = Input(
    "alternatives",
    "New cases",
    "A name, and a column for each criterion that the rule uses.",
    roles=_NEW_ROLES,
    other_columns="criterion",
    recognise=partial(_recognise, _NEW_ROLES),
    template=[["name", "price", "size", "service"]],
    propose=propose_alternatives,
)

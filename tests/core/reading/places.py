"""A small input for the reader's tests."""

from decisionsite.core.errors import Findings
from decisionsite.core.reading import read_tables
from decisionsite.core.tables import Input, Reading, Role, Source

PLACES = Input(
    "places",
    "Places",
    "",
    [Role("room"), Role("seats", ["capacity", "size"]), Role("note", required=False, corrected=False)],
)
ROWS = [["room", "seats"], ["Salle Émile", 3.0], ["00417", 12], ["Hall; east, upper", 0]]
CELLS = {"room": ["Salle Émile", "00417", "Hall; east, upper"], "seats": ["3", "12", "0"]}


def read(data, spec=PLACES, **reading):
    findings = Findings()
    source = Source("upload.csv", data.encode() if isinstance(data, str) else data, Reading(**reading))
    return read_tables([spec], {spec.key: source}, findings).get(spec.key), findings


def cells(data, **reading):
    table, findings = read(data, **reading)
    assert not findings.errors
    return {column.role: column.cells for column in table.columns}


def refusal(data, **reading):
    return "\n".join(map(str, read(data, **reading)[1].errors))

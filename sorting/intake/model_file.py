"""A saved model as the table that people edit, so that both are read and checked in one way."""

import math
import re
from collections.abc import Sequence

from pydantic import ValidationError

from decisionsite.core.errors import InputError
from decisionsite.core.tables import Rows
from sorting.criteria import Criterion
from sorting.intake.scales import CATEGORY
from sorting.saved import SavedModel

HEADINGS = ["criterion", "direction", "levels", "weight", "limits", "veto weight", "vetoes"]
NEEDED = "points needed"
ANY, NEVER = "(any)", "(never)"
_JSON = re.compile(rb"(?:\xef\xbb\xbf)?\s*(?=\{)")


def unpack_model(data: bytes) -> Rows | None:
    if not (start := _JSON.match(data)):
        return None
    try:
        return model_rows(SavedModel.model_validate_json(data[start.end() :]))
    except ValidationError as error:
        problems = error.errors()
        if any(problem["loc"] == ("format",) for problem in problems) and b'"mr-sort"' in data:
            raise InputError("This model’s format is from a later version. Upgrade Decision Site.") from error
        place = " ".join(str(part + 1 if isinstance(part, int) else part) for part in problems[0]["loc"][:3])
        cause = f"{place}: {problems[0]['msg']}".removeprefix(": ")
        raise InputError(
            f"This is not a sorting model ({cause}). Use a model.json as it was saved."
        ) from error


def model_rows(model: SavedModel) -> Rows:
    rows = [HEADINGS, [CATEGORY, "", "|".join(model.categories), "", "", "", ""]]
    for each in model.criteria:
        veto = (
            [str(each.veto_weight), _cell(each, each.veto_profile, NEVER)] if each.veto_weight else ["", ""]
        )
        limits = _cell(each, each.profile, ANY) if each.weight else ""
        rows.append([each.name, each.direction, "|".join(each.levels), str(each.weight), limits, *veto])
    return [*rows, [NEEDED, "", "", str(model.majority), "", str(model.veto_threshold), ""]]


def _cell(criterion: Criterion, profile: Sequence[float], lowest: str) -> str:
    ends = {-math.inf: lowest, math.inf: NEVER}
    return "|".join(ends.get(score) or criterion.text(score) for score in profile)

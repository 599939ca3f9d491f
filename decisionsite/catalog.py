"""The methods on offer, named by string so that only the one in use is imported."""

from pkgutil import resolve_name
from typing import TYPE_CHECKING, NamedTuple

if TYPE_CHECKING:
    from decisionsite.core.method import AnyMethod


class Entry(NamedTuple):
    path: str
    summary: str


ENTRIES = {
    "assign": Entry(
        "assignment.method:ASSIGN",
        "Give each student a supervisor, fairly and as close to their choices as is possible.",
    ),
    "sort-learn": Entry(
        "sorting.method:LEARN", "Learn a readable sorting rule from examples that are already sorted."
    ),
    "sort-apply": Entry("sorting.method:APPLY", "Sort new cases by a rule, with the reasons for each."),
    "item-graph": Entry(
        "negotiation.method:ITEM_GRAPH", "See which items go together, and which replace each other."
    ),
    "negotiate": Entry("negotiation.method:NEGOTIATE", "See what a seller gains by negotiating bundles."),
    "negotiation-study": Entry(
        "negotiation.method:STUDY", "See how much history a seller needs, and how many pairs to keep."
    ),
    "bandit-simulate": Entry(
        "bandits.method:SIMULATE", "Compare policies for finding the cheapest route that is good enough."
    ),
    "bandit-sweep": Entry(
        "bandits.method:SWEEP", "See what changes with the tolerance, one route’s quality or the horizon."
    ),
    "bandit-plan": Entry("bandits.method:PLAN", "Split the next batch of traffic, from your own log."),
}

MAIN_METHOD = "assign"
OTHER_APPS = {
    "sorting": "Sorting by criteria",
    "negotiation": "Bundles and negotiation",
    "bandits": "Routing at least cost",
}
"""The home page leads with the main method, and groups the others under these titles."""


def load(key: str) -> "AnyMethod":
    method: AnyMethod = resolve_name(ENTRIES[key].path)
    return method


def keys_of(app: str) -> list[str]:
    return [key for key, entry in ENTRIES.items() if entry.path.startswith(f"{app}.")]

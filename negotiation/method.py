"""The three methods. Their work is imported when a run needs it, as it brings numba, SciPy and networkx."""

from dataclasses import replace
from pathlib import Path

from decisionsite.core.errors import Findings, InputError
from decisionsite.core.method import Example, Method
from decisionsite.core.progress import Progress, unwatched
from decisionsite.core.tables import Inputs
from negotiation.intake.purchases import PURCHASES, Purchases, read_purchases
from negotiation.intake.shop import ITEMS, OWN_PURCHASES, Shop, read_shop
from negotiation.options import GraphOptions, NegotiateOptions, StudyOptions
from negotiation.report import item_graph, negotiations, previews, study
from negotiation.result import ItemGraph, Negotiations, Study

MOST_ITEMS = 4000
"""Every two items are compared, so memory grows with the square of this."""

EXAMPLES = Path(__file__).parent / "examples"
CAMPING = {"purchases": EXAMPLES / "camping-purchases.csv", "items": EXAMPLES / "camping-items.csv"}


def _read_baskets(inputs: Inputs, options: GraphOptions, findings: Findings) -> Purchases:
    table = inputs.tables["purchases"]
    purchases = read_purchases(table, findings)
    if len(purchases.items) <= MOST_ITEMS:
        return purchases
    message = (
        f"Only the {MOST_ITEMS:,} most bought of these {len(purchases.items):,} items are compared. Each of "
        f"the others is in at most {purchases.bought[MOST_ITEMS]:,} of the baskets."
    )
    findings.warnings.append(table.issue(message))
    kept = purchases.item_of < MOST_ITEMS
    return replace(
        purchases,
        items=purchases.items[:MOST_ITEMS],
        basket_of=purchases.basket_of[kept],
        item_of=purchases.item_of[kept],
    )


def _find_pairs(purchases: Purchases, options: GraphOptions, seed: int, progress: Progress) -> ItemGraph:
    from negotiation.pairing import find_pairs

    return find_pairs(purchases, options, progress)


def _simulate(shop: Shop | None, options: NegotiateOptions, seed: int, progress: Progress) -> Negotiations:
    from negotiation.simulation import simulate

    return simulate(shop, options, seed, progress)


def _check_study(inputs: Inputs, options: StudyOptions, findings: Findings) -> None:
    if not options.pair_count:
        raise InputError("A market with no related pairs has no graph to find. Ask for at least one.")


def _study(problem: None, options: StudyOptions, seed: int, progress: Progress) -> Study:
    from negotiation import studies

    return studies.study(options, seed, progress)


def _warm_up() -> None:
    _simulate(None, NegotiateOptions(item_count=4, runs=2, rounds=3, deals=30), 0, unwatched)


ITEM_GRAPH = Method(
    key="item-graph",
    title="Item graph",
    inputs=[PURCHASES],
    options=GraphOptions,
    result=ItemGraph,
    examples=[Example("camping", "A camping shop’s till export", {"purchases": CAMPING["purchases"]})],
    read=_read_baskets,
    preview=previews.purchases_preview,
    run=_find_pairs,
    report=item_graph.report,
    quick=True,
)

NEGOTIATE = Method(
    key="negotiate",
    title="Bundle negotiation",
    inputs=[OWN_PURCHASES, ITEMS],
    options=NegotiateOptions,
    result=Negotiations,
    examples=[
        Example("camping", "A camping shop’s purchases and costs", CAMPING),
        Example("random", "Random markets of 50 items", {}),
    ],
    read=lambda inputs, options, findings: read_shop(inputs, findings),
    preview=previews.market_preview,
    run=_simulate,
    report=negotiations.report,
    warm_up=_warm_up,
)

STUDY = Method(
    key="negotiation-study",
    title="Negotiation study",
    inputs=[],
    options=StudyOptions,
    result=Study,
    examples=[Example("quick", "A quick look at 20 random markets", {}, {"runs": 20})],
    read=_check_study,
    preview=previews.study_preview,
    run=_study,
    report=study.report,
    warm_up=_warm_up,
)

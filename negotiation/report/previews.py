"""What the check page says before a run."""

from decisionsite.core.report import DataTable, Figure, Report, Section
from decisionsite.core.wording import counted
from negotiation.intake.purchases import Purchases
from negotiation.intake.shop import Shop
from negotiation.options import GraphOptions, MarketOptions, NegotiateOptions, StudyOptions

SHOWN_ITEMS = 10


def purchases_preview(purchases: Purchases, options: GraphOptions) -> Report:
    return _about(purchases, f"{_extent(purchases)}.")


def market_preview(shop: Shop | None, options: NegotiateOptions) -> Report:
    talks = f"{counted(options.runs, 'simulated buyer')}, for up to {counted(options.rounds, 'round')} each"
    if shop is None:
        return Report(f"Each seller will meet {talks}, in {_markets(options)}.")
    count = min(options.item_count, len(shop.purchases.items))
    items = "them" if count == len(shop.purchases.items) else f"the {count} most bought"
    return _about(shop.purchases, f"{_extent(shop.purchases)}. Each seller will offer {items} to {talks}.")


def study_preview(problem: None, options: StudyOptions) -> Report:
    return Report(f"The study will simulate {options.runs} {_markets(options)}. It needs no files.")


def _markets(options: MarketOptions) -> str:
    return f"random markets of {options.item_count} items and {counted(options.pair_count, 'related pair')}"


def _extent(purchases: Purchases) -> str:
    return f"{counted(purchases.baskets, 'basket')} of {counted(len(purchases.items), 'different item')}"


def _about(purchases: Purchases, headline: str) -> Report:
    bought = purchases.bought[:SHOWN_ITEMS]
    columns = {
        "item": purchases.items[:SHOWN_ITEMS],
        "baskets": bought.tolist(),
        "share of baskets": (bought / purchases.baskets).tolist(),
    }
    table = DataTable.of_columns("most-bought", "Most bought", columns, formats={"share of baskets": ".1%"})
    figures = [
        Figure("Baskets", f"{purchases.baskets:,}"),
        Figure("Different items", f"{len(purchases.items):,}"),
        Figure("Items in a basket", f"{len(purchases.item_of) / purchases.baskets:.1f}", "on average"),
    ]
    return Report(headline, figures, [Section("What was read", [table])])

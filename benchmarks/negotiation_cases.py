"""Negotiation inputs at the usual size and ten times that, for ``benchmarks.everything``."""

import numpy as np

from benchmarks.timing import Case

ITEMS = 200


def till_export(rows: int, items: int) -> bytes:
    """Baskets of about eight items, in which each tenth sale brings its neighbour along."""
    rng = np.random.default_rng(rows)
    popularity = 1 / np.arange(10, items + 10)
    sold = rng.choice(items, rows, p=popularity / popularity.sum())
    sold[1::10] = sold[::10] ^ 1
    baskets = np.sort(rng.integers(rows // 8, size=rows))
    lines = (f"2026-03-04,R{b},Product {i} large,1,{i % 9}.95\n" for b, i in zip(baskets, sold, strict=True))
    return "".join(["date,receipt,product,quantity,price\n", *lines]).encode()


def graphing(scale: int) -> Case:
    return Case(f"{40_000 * scale:,} rows, {ITEMS} items", {"purchases": till_export(40_000 * scale, ITEMS)})


def negotiating(scale: int) -> Case:
    items = "".join(f"Product {i} large,{0.6 * (i % 9 + 1):.2f},{i % 9}.95\n" for i in range(ITEMS))
    files = {"purchases": till_export(40_000 * scale, ITEMS), "items": f"item,cost,price\n{items}".encode()}
    return Case(f"{40_000 * scale:,} rows, {20 * scale} buyers", files, {"runs": 20 * scale})


def studying(scale: int) -> Case:
    return Case(f"{3 * scale} markets", options={"runs": 3 * scale})


CASES = {"item-graph": graphing, "negotiate": negotiating, "negotiation-study": studying}

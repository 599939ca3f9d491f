"""The best bundle against HiGHS, and the item graph's time and memory on large till exports."""

import resource
import subprocess
import sys
import sysconfig
import tempfile
from functools import partial
from pathlib import Path

import numpy as np

import negotiation
from benchmarks.negotiation_cases import till_export
from benchmarks.timing import cpu_seconds, print_table
from negotiation.engine.graph import Graph, integer_program
from negotiation.engine.markets import RandomMarket, Recipe

GRAPHS = 10


def bundle_times(items):
    """Time both on the same buyers. HiGHS gets its model as ready-made sparse matrices, through SciPy."""
    times, agreed = [], 0
    for seed in range(GRAPHS):
        rng = np.random.default_rng(seed)
        market = RandomMarket.draw(Recipe(items, items * 3 // 2, spread=1 + seed % 5), rng)
        buyer, pairs = market.buyer(rng), market.graph.pairs
        values, weights = buyer.values - market.costs, buyer.weights
        reused = partial(negotiation.best_bundle, values, pairs, weights)
        highs = partial(integer_program, values, pairs, weights, 60)
        times.append(
            [cpu_seconds(work, 3) for work in (reused, partial(from_scratch, values, pairs, weights), highs)]
        )
        ours, theirs = (market.graph.worth(bundle, values, weights) for bundle in (reused(), highs().bundle))
        agreed += bool(np.isclose(ours, theirs))
    medians = np.median(times, axis=0)
    ratios = [f"{medians[2] / seconds:.1f}" for seconds in medians[:2]]
    return [f"{items:,}", *(f"{1000 * seconds:.3g}" for seconds in medians), *ratios, f"{agreed} of {GRAPHS}"]


def from_scratch(values, pairs, weights):
    return Graph(len(values), pairs).best(values, weights)


def item_graph_cost(rows, items):
    with tempfile.TemporaryDirectory() as folder:
        path = Path(folder) / "till.csv"
        path.write_bytes(till_export(rows, items))
        before = resource.getrusage(resource.RUSAGE_CHILDREN)
        command = Path(sysconfig.get_path("scripts")) / "decisionsite"
        subprocess.run([command, "item-graph", path, "--out", folder], check=True, capture_output=True)
    after = resource.getrusage(resource.RUSAGE_CHILDREN)
    seconds = after.ru_utime + after.ru_stime - before.ru_utime - before.ru_stime
    megabytes = after.ru_maxrss / (2**20 if sys.platform == "darwin" else 2**10)
    return [f"{rows:,}", f"{items:,}", f"{seconds:.1f}", f"{megabytes:.0f}"]


if __name__ == "__main__":
    # The peak of all children so far is what is reported, so the sizes must ascend.
    sizes = [(100_000, 500), (1_000_000, 500), (1_000_000, 4000)]
    print_table(["Rows", "Items", "CPU seconds", "Peak MB"], (item_graph_cost(*size) for size in sizes))
    print_table(
        [
            "Items",
            "Graph reused, ms",
            "New graph, ms",
            "HiGHS, ms",
            "Times as fast, reused",
            "New",
            "Same optimum",
        ],
        map(bundle_times, (50, 200, 1000)),
    )

"""The published policies against the reference regrets, and the recommended policy beside the best."""

import csv
import json
import math

import bandits
from bandits.engine.simulation import PLAYERS
from benchmarks.timing import print_table, reference_data

PULLS = 10**7
"""For each instance and policy."""


def deviations(result, row):
    """Give how many standard errors each mean regret lies from the reference."""
    for kind, ours in [("cost", result.cost_regret), ("quality", result.quality_regret)]:
        expected = float(row[f"{kind} regret"])
        error = math.hypot(float(row[f"{kind} se"]), ours.std(ddof=1) / math.sqrt(len(ours)))
        # The reference has five digits, which matters where a policy's regret never varies.
        yield abs(ours.mean() - expected) / max(error, 1e-4 * expected, 1e-9)


def compare(name, instance, rows):
    def simulate(policy):
        return bandits.simulate(**instance, policy=policy, runs=PULLS // instance["horizon"], seed=0)

    results = {row["policy"]: simulate(row["policy"]) for row in rows}
    furthest = max(size for row in rows for size in deviations(results[row["policy"]], row))
    score, best = min((result.score.mean(), policy) for policy, result in results.items())
    return name, f"{furthest:.1f}", best, f"{score:.3f}", f"{simulate('recommended').score.mean():.3f}"


if __name__ == "__main__":
    folder = reference_data() / "bandits"
    instances = json.loads((folder / "instances.json").read_text())
    with (folder / "reference.csv").open() as file:
        reference = [row for row in csv.DictReader(file) if row["policy"] in PLAYERS]
    print_table(
        [
            "Instance",
            "Furthest of 10 regrets, in standard errors",
            "Best published",
            "Its score",
            "Recommended",
        ],
        (
            compare(name, instance, [row for row in reference if row["instance"] == name])
            for name, instance in instances.items()
        ),
    )

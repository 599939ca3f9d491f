"""What an analyst can choose."""

from typing import Literal

from decisionsite.core.options import Options, option

VETO_NAMES = {
    "none": "No veto",
    "binary": "One very bad score vetoes",
    "coalitional": "Several very bad scores veto together",
}
LEARNER_NAMES = {
    "fast": "Fast search",
    "population": "Population (the published algorithm)",
    "exact": "Exact (small tables)",
}


class LearnOptions(Options):
    veto: Literal["auto", "none", "binary", "coalitional"] = option(
        "auto",
        "Vetoes",
        "A veto keeps a case out of a category, however good its other scores are.",
        labels={"auto": "Only if they sort new cases better", **VETO_NAMES},
    )
    learner: Literal["fast", "population", "exact"] = option(
        "fast",
        "Learner",
        "The exact learner proves that no rule fits the examples better, if it finishes in time.",
        labels=LEARNER_NAMES,
        advanced=True,
    )
    at_least_half: bool = option(
        False,
        "Ask for at least half of the points",
        "Otherwise a rule may let a few criteria be enough.",
        advanced=True,
    )
    best_by: Literal["accuracy", "auc"] = option(
        "accuracy",
        "Rank the population by",
        "For the population learner.",
        labels={"accuracy": "Accuracy", "auc": "AUC"},
        advanced=True,
    )
    time_limit: float = option(
        60.0,
        "Time limit (seconds)",
        "For the exact learner. Cross-validation may take as long again.",
        advanced=True,
        gt=0,
        le=1200,
    )


class ApplyOptions(Options):
    """A model leaves nothing to choose."""

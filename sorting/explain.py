"""Sort alternatives, and say in their user's words why each is where it is and what would lift it."""

from dataclasses import dataclass
from functools import cached_property

import numpy as np

from decisionsite.core.arrays import Bools, Floats, Ints
from decisionsite.core.wording import listed
from sorting.criteria import scores_of
from sorting.engine.lift import smallest_lift
from sorting.engine.model import MOST_CRITERIA, Model
from sorting.result import Alternatives, Sorted
from sorting.saved import SavedModel

MOST_LIFTED = 2000
"""In a longer table, an alternative's lift is worked out only for its own page."""


def sort(saved: SavedModel, alternatives: Alternatives) -> Sorted:
    explainer = Explainer(saved, scores_of(saved.criteria, alternatives.values))
    assigned = explainer.model.assign(explainer.scores).tolist()
    lifted = enumerate(assigned if len(assigned) <= MOST_LIFTED else [])
    lifts = [explainer.lift(row, category) for row, category in lifted]
    return Sorted(model=saved, alternatives=alternatives, assigned=assigned, lifts=lifts)


@dataclass(frozen=True)
class Explainer:
    saved: SavedModel
    scores: Floats

    @cached_property
    def model(self) -> Model:
        return self.saved.engine()

    @cached_property
    def ends(self) -> tuple[Floats, Floats]:
        """Each criterion's worst and best among the scores, limits, vetoes and levels."""
        levels = np.array([len(criterion.levels) or np.nan for criterion in self.saved.criteria])
        marks = np.vstack([self.model.profiles, self.model.veto_profiles, levels, levels / levels])
        marks = np.vstack([self.scores, np.where(np.isinf(marks), np.nan, marks)])
        return np.nanmin(marks, axis=0), np.nanmax(marks, axis=0)

    def lift(self, row: int, category: int) -> str:
        """Say what would lift an alternative from its category: “price below 125 € (now 150 €)”."""
        if category == len(self.model.profiles):
            return ""
        worst, best = self.ends
        tops = np.array([len(criterion.levels) or np.inf for criterion in self.saved.criteria])
        changes = smallest_lift(
            self.model, self.scores[row], category, np.where(best > worst, best - worst, 1), tops
        )
        if changes is None:
            return "no change would be enough"
        words = []
        for at, to_profile in changes:
            criterion = self.saved.criteria[at]
            if to_profile:
                target = criterion.or_better(self.model.profiles[category, at])
            else:
                target = criterion.better_than(self.model.veto_profiles[category, at])
            words.append(f"{criterion.name} {target} (now {criterion.text(self.scores[row, at])})")
        return listed(words, most=MOST_CRITERIA)

    def reasons(self, assigned: Ints) -> list[str]:
        """Say what carries each alternative into its category, and what keeps it out of the next."""
        reasons = np.full(len(assigned), "", dtype=object)
        for boundary in range(len(self.model.profiles)):
            rows = np.flatnonzero((assigned == boundary) | (assigned == boundary + 1))
            votes = np.hstack(
                [vote(self.scores[rows], boundary) for vote in (self.model.supporters, self.model.objectors)]
            )
            # Many alternatives share their supporters and objectors, and so their sentence.
            packed = np.packbits(votes, axis=1)
            _, first, alike = np.unique(
                packed.view(f"V{packed.shape[1]}").ravel(), return_index=True, return_inverse=True
            )
            sentences = [self._reason(boundary, *np.split(votes[at], 2)) + " " for at in first]
            reasons[rows] += np.array(sentences, dtype=object)[alike]
        return [reason.rstrip() for reason in reasons]

    def _reason(self, boundary: int, supporters: Bools, objectors: Bools) -> str:
        label, model = self.saved.label(boundary + 1), self.model
        enough = model.weights @ supporters >= model.majority
        causes = []
        if not enough:
            short = (model.weights > 0) & np.isfinite(model.profiles[boundary]) & ~supporters
            causes.append(f"falls short on {self._names(short)}" if short.any() else "nothing reaches it")
        if model.veto_weights @ objectors >= model.veto_threshold:
            causes.append(f"vetoed by {self._names(objectors)}")
        return (
            f"Not {label}: {'; '.join(causes)}."
            if causes
            else f"{label}: supported by {self._names(supporters)}."
        )

    def _names(self, chosen: Bools) -> str:
        names = [
            criterion.name for criterion, yes in zip(self.saved.criteria, chosen.tolist(), strict=True) if yes
        ]
        return listed(names, most=MOST_CRITERIA)

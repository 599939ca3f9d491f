"""The rules and goals once more, from the manual's words, and a search of every assignment."""

from collections import Counter
from fractions import Fraction
from itertools import product

from assignment.engine.draw import draw_lots, identify


class BruteForce:
    def __init__(self, cohort, options, seed):
        self.cohort, self.options = cohort, options
        self.highest = max((rank for ranks in cohort.ranks for rank in ranks), default=0)
        self.unlisted = options.unlisted or 1 + options.rank_step * (self.highest + 4)
        self.capacities = [Fraction(str(one.capacity)) for one in cohort.supervisors]
        lots = draw_lots(identify(cohort.students), seed).tolist()
        self.line = sorted(range(len(lots)), key=lambda student: (not cohort.choices[student], lots[student]))
        self._by_sizes = {}

    def plans(self):
        own = [self.open_to(student) for student in range(len(self.cohort.students))]
        return [plan for plan in product(*own) if self._squares(plan) is not None]

    def allows(self, plan):
        own = all(option in self.open_to(student) for student, option in enumerate(plan))
        return own and self._squares(plan) is not None

    def open_to(self, student):
        cohort = self.cohort
        places = [*range(len(cohort.option_names)), *[None] * self.options.waiting_list]
        for rule in cohort.rules:
            if rule.student == student:
                places = [place for place in places if (place in rule.options) == (rule.kind == "pin")]
        programme = cohort.student_programmes[student] if cohort.student_programmes else None
        refusing = {
            number
            for number, one in enumerate(cohort.supervisors)
            if programme is not None and one.programmes and programme not in one.programmes
        }
        return [place for place in places if place is None or not refusing & set(self._team(place))]

    def rank(self, student, option):
        """Give the rank, or 0 for an unlisted place and None for the waiting list."""
        ranks = dict(zip(self.cohort.choices[student], self.cohort.ranks[student], strict=True))
        return None if option is None else ranks.get(option, 0)

    def distance(self, plan):
        ranks = [self.rank(*pair) for pair in enumerate(plan) if pair[1] is not None]
        return sum(1 + self.options.rank_step * (rank - 1) if rank else self.unlisted for rank in ranks)

    def goals(self, plan):
        """Score a plan by goal, in order. Less is better."""
        ranks, squares = Counter(self.rank(*pair) for pair in enumerate(plan)), self._squares(plan)
        previous = self.cohort.previous if self.options.disturb_few and self.cohort.previous else []
        objectives = {
            "distance": self.distance(plan) + Fraction(self.options.evenness) * squares / 2,
            "greedy": [ranks[0], *(-ranks[rank] for rank in range(1, self.highest + 1))],
            "generous": [ranks[0], *(ranks[rank] for rank in range(self.highest, 0, -1))],
        }
        return {
            "waiting": ranks[None],
            "moves": sum(old not in (None, new) for old, new in zip(previous, plan, strict=False)),
            "waiting draw": sum(len(plan) - turn for turn, one in enumerate(self.line) if plan[one] is None),
            "objective": objectives[self.options.objective],
            "evenness": 0 if self.options.evenness else squares,
        }

    def key(self, plan):
        return list(self.goals(plan).values())

    def _team(self, option):
        if not self.cohort.projects:
            return {option: 1}
        project = self.cohort.projects[option]
        return {
            one: Fraction(str(work)) for one, work in zip(project.supervisors, project.workloads, strict=True)
        }

    def _squares(self, plan):
        """Give the sum of load² / capacity, or None if a limit is broken."""
        sizes = tuple(plan.count(option) for option in range(len(self.cohort.option_names)))
        if sizes not in self._by_sizes:
            self._by_sizes[sizes] = self._squares_of(sizes)
        return self._by_sizes[sizes]

    def _squares_of(self, sizes):
        loads, heads = Counter(), Counter()
        for option, size in enumerate(sizes):
            for supervisor, workload in self._team(option).items():
                loads[supervisor] += size * workload
                heads[supervisor] += size
        for project, size in zip(self.cohort.projects, sizes, strict=False):
            if size > project.capacity or 0 < size < project.minimum_if_open:
                return None
        for number, one in enumerate(self.cohort.supervisors):
            too_few = heads[number] < one.minimum or 0 < heads[number] < one.minimum_if_open
            if too_few or loads[number] > self.capacities[number]:
                return None
        return sum(loads[number] ** 2 / most for number, most in enumerate(self.capacities) if most)

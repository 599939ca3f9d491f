"""The naive method: work down the list, giving each student their best choice that still has room."""

import numpy as np

from assignment.engine import exact
from assignment.engine.network import Network
from assignment.engine.problem import UNLISTED, WAITING, Problem
from assignment.engine.room import Room, change, is_overfull, room_in
from decisionsite.core.arrays import Bools, Ints
from decisionsite.core.compiled import lean_kernel


def work_down(problem: Problem, network: Network, waits: Bools, seconds: float) -> Ints:
    """Serve pinned students first, then the list. Those left over share the remaining places by lot.

    Raises ``ConflictError`` if the remaining places cannot be shared within the rules.
    """
    arcs = network.arcs
    placed = np.full(problem.student_count, WAITING)
    room, turn_of = room_in(problem, placed), network.students.argsort()
    for student in np.flatnonzero(problem.pinned):
        own = slice(*network.starts[turn_of[student] :][:2])
        allowed = np.flatnonzero(problem.pools[problem.pool_of[student]])
        wishes = np.concatenate([arcs.heads[own][arcs.ranks[own] > UNLISTED], allowed])
        _serve(room, np.full(len(wishes), student), wishes, placed)
    listed = np.flatnonzero((arcs.ranks > UNLISTED) & ~waits[arcs.students])
    listed = listed[arcs.students[listed].argsort(kind="stable")]
    _serve(room, arcs.students[listed].astype(np.int64), arcs.heads[listed].astype(np.int64), placed)
    return _share_the_rest(problem, network, placed, waits, seconds)


@lean_kernel
def _serve(room: Room, students: Ints, options: Ints, placed: Ints) -> None:
    for wish, student in enumerate(students):
        if placed[student] == WAITING:
            change(room, options[wish], 1)
            if is_overfull(room, options[wish]):
                change(room, options[wish], -1)
            else:
                placed[student] = options[wish]


def _share_the_rest(problem: Problem, network: Network, placed: Ints, waits: Bools, seconds: float) -> Ints:
    students, heads, _ = network.arcs
    on_list = problem.ranks_of(placed) > UNLISTED
    head_of = np.where(waits, network.waiting, placed)
    open_arcs = np.where((on_list | waits)[students], heads == head_of[students], heads > network.sink)
    return exact.solve(problem, network, exact.no_goal(network), seconds, open_arcs).placed

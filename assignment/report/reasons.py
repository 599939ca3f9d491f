"""Why a student missed a choice, in words that name no other student."""

from assignment.result import Alternative, Result
from decisionsite.core.wording import counted

FIXED_REASONS = {
    "pin": "The coordinator fixed this student’s place.",
    "ban": "The coordinator ruled this match out.",
    "programme": "It is not open to this student’s programme.",
    "no places": "It has no places.",
    "rules": "The other rules, such as fixed places and minimum loads, could not all be kept.",
    "solver": "The method chosen for this run does not prove its result, so it can give no reason.",
    "time limit": "The reason could not be worked out within the time limit.",
    "waiting": "One more student would be left without a place.",
}
WORSE_AT = {
    "greedy": "fewer students would have one of their choices, or fewer a high one",
    "generous": "more students would be outside their lists or far down them",
}


def why_not(result: Result, student: int, missed: Alternative) -> str:
    if missed.cause in FIXED_REASONS:
        return FIXED_REASONS[missed.cause]
    others = counted(len(missed.moves), "other student")
    if missed.cause == "waiting draw":
        if result.placed[student] is None:
            return "There are too few places, and the draw decided who waits."
        return "Someone whom the draw gave a place would have to wait instead."
    earlier = result.cohort.previous[student] if result.cohort.previous else None
    if missed.cause == "moves" and earlier is not None and earlier == result.placed[student]:
        return "Earlier places are kept wherever possible, and this student’s could be kept."
    if missed.cause == "draw":
        moving = f", and would move {others}" if missed.moves else ""
        return f"The draw decided. An assignment with this place is just as good{moving}."
    opening = f"To give this place, {others} would have to move, and" if missed.moves else "With this place,"
    return f"{opening} {_loss(result, missed)}."


def _loss(result: Result, missed: Alternative) -> str:
    added = missed.added_distance or 0
    if missed.cause == "moves":
        return "more students would lose their earlier place"
    if missed.cause == "evenness" or (result.options.evenness and added <= 0):
        return "the supervisors’ loads would be less even"
    if result.options.objective in WORSE_AT:
        return WORSE_AT[result.options.objective]
    return f"the total distance from everyone’s choices would rise by {added:,}"

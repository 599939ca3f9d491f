"""Find the columns whose cells name supervisors: one for each rank, or one with a whole ranking."""

from difflib import SequenceMatcher
from itertools import pairwise

from assignment.intake import roles, vocabulary
from assignment.intake.layout.identity import is_about_student
from assignment.intake.layout.sample import Sample
from assignment.intake.options import Options
from assignment.intake.ranks import rank_in_heading, ranks_in_headings
from assignment.intake.vocabulary import words_of
from decisionsite.core.cells import looks_like_date, parse_number

_MISSPELT = 80
"""The likeness, out of 100, from which a text counts as an attempt at a name."""
_YES_OR_NO = vocabulary.Words("yes no y n true false maybe ja nein oui non si nee")


def choice_columns(samples: list[Sample], options: Options) -> dict[int, str]:
    possible = [sample for sample in samples if not is_about_student(sample.heading)]
    naming = [sample for sample in possible if _names_options(sample, options)]
    wishes = [sample for sample in naming if not _is_aside(sample.heading)]
    sure = _surest(wishes) or [s for s in naming if _states_rank(s.heading) and not _is_remark(s.heading)]
    found = {sample.index: roles.CHOICE for sample in sure}
    taken = {rank_in_heading(sample.heading) for sample in sure}
    for sample in possible:
        if sample in sure:
            continue
        rank = rank_in_heading(sample.heading)
        if sample in naming:
            role = _role_beside(sample, sure)
        elif (rank is None or rank not in taken) and _is_misspelt(sample, sure):
            role = roles.CHOICE
        else:
            continue
        if role:
            found[sample.index] = role
    return found


def repeating_columns(samples: list[Sample]) -> dict[int, str]:
    """With no names to go by, find a column of lists, or neighbours that draw on the same few texts."""
    texts = [
        sample
        for sample in samples
        if _could_be_names(sample) and not is_about_student(sample.heading) and not _is_aside(sample.heading)
    ]
    found = [sample for sample in texts if sample.share(lambda text: ";" in text) > 0.5]
    for pair in pairwise(texts):
        if len(pair[0].values.keys() & pair[1].values.keys()) > min(len(s.values) for s in pair) / 3:
            found += pair
    return {sample.index: roles.CHOICE for sample in found}


def _names_options(sample: Sample, options: Options) -> bool:
    def is_named(text: str) -> bool:
        return any(name.option is not None for tie in options.in_cell(text) for name in tie)

    if sample.share(str.isdigit) > 0.5 and not _asks_for_choice(sample.heading):
        # Where projects go by number, a counter or a year of study matches them by chance.
        is_counter = sample.variety == 1 and list(sample.values) == sorted(
            sample.values, key=lambda t: (len(t), t)
        )
        if (
            is_counter
            or vocabulary.TALLY.within(sample.heading)
            or vocabulary.FORM_DATA.make_up(sample.heading)
        ):
            return False
    if sample.share(is_named) >= 0.5:
        return True
    if not options.lookup.names or not _could_be_names(sample) or sample.share(lambda text: "@" in text):
        return False
    common = [text for text, _ in sample.values.most_common(12)]
    near = [text for text in common if not text[-1].isdigit() and options.lookup.nearest(text, _MISSPELT)]
    # Students may share a surname with a supervisor, but their own column hardly repeats itself.
    return len(near) > len(common) * (0.8 if sample.variety == 1 else 0.5)


def _surest(naming: list[Sample]) -> list[Sample]:
    """Give the columns whose headings ask for a choice; failing those, the ones that most students filled."""
    ranks = ranks_in_headings([sample.heading for sample in naming])
    ranked = [s for s, rank in zip(naming, ranks, strict=True) if rank and rank_in_heading(s.heading)]
    asked = [sample for sample in naming if vocabulary.CHOICE.within(sample.heading)]
    if asked:
        return [s for s in naming if s in asked or (s in ranked and _asks_for_choice(s.heading))]
    fullest = max((sample.filled for sample in naming), default=0)
    return ranked or [sample for sample in naming if sample.filled >= fullest / 2]


def _role_beside(sample: Sample, sure: list[Sample]) -> str | None:
    """Judge a column that holds supervisors' names, though nothing in its heading asks for a choice."""
    if _is_remark(sample.heading):
        return None
    if _resembles(sample, sure) and not _is_aside(sample.heading):
        return roles.CHOICE
    if _is_aside(sample.heading):
        return None if sure else roles.UNDECIDED
    ranks = ranks_in_headings([other.heading for other in sure])
    if all(ranks) and min(ranks, default=1) == 1 and len(sure) > 1:  # type: ignore[type-var]
        return None
    return roles.UNDECIDED


def _is_misspelt(sample: Sample, sure: list[Sample]) -> bool:
    """Tell whether the heading asks for a choice, although no cell holds a known name."""
    if _is_remark(sample.heading) or vocabulary.NOT_A_WISH.within(sample.heading):
        return False
    is_clean = words_of(sample.heading).rstrip("0123456789 ") == roles.CHOICE
    if is_clean and rank_in_heading(sample.heading):
        return True
    if sample.values and not _could_be_names(sample):
        return _resembles(sample, sure, 0.85) and _states_rank(sample.heading)
    if sure:
        return _resembles(sample, sure) or _states_rank(sample.heading)
    return bool(sample.values) and _asks_for_choice(sample.heading)


def _could_be_names(sample: Sample) -> bool:
    def is_other(text: str) -> bool:
        return parse_number(text) is not None or looks_like_date(text) or _YES_OR_NO.make_up(text)

    is_list = sample.share(lambda text: ";" in text or text.count(",") > 1) > 0.5
    is_prose = sample.holds_prose and not is_list and sample.variety > 0.8
    return bool(sample.values) and not is_prose and sample.share(is_other) < 0.5


def _resembles(sample: Sample, others: list[Sample], likeness: float = 0.6) -> bool:
    words = words_of(sample.heading)
    neighbours = [other for other in others if abs(other.index - sample.index) <= 2]
    return any(
        SequenceMatcher(None, words, words_of(other.heading)).ratio() >= likeness for other in neighbours
    ) and bool(words or sample.values)


def _asks_for_choice(heading: str) -> bool:
    return any(
        words.within(heading) for words in (vocabulary.CHOICE, vocabulary.SUPERVISOR, vocabulary.PROJECT)
    )


def _states_rank(heading: str) -> bool:
    return bool(rank_in_heading(heading)) and _asks_for_choice(heading)


def _is_remark(heading: str) -> bool:
    return vocabulary.REMARK.within(heading)


def _is_aside(heading: str) -> bool:
    """Tell whether a heading asks for something else, such as a supervisor to avoid."""
    return _is_remark(heading) or vocabulary.NOT_A_WISH.within(heading)

"""Find the columns whose cells name supervisors: one for each rank, or one with a whole ranking."""

from collections import Counter
from difflib import SequenceMatcher

from assignment.intake import roles, vocabulary
from assignment.intake.layout.identity import is_about_student
from assignment.intake.layout.sample import Sample
from assignment.intake.options import Options
from assignment.intake.ranks import rank_in_cell, rank_in_heading, ranks_in_headings
from assignment.intake.vocabulary import words_of
from decisionsite.core.cells import looks_like_date, parse_number

_YES_OR_NO = vocabulary.Words("yes no y n true false maybe ja nein oui non si nee")


def choice_columns(samples: list[Sample], options: Options) -> dict[int, str]:
    possible = [sample for sample in samples if not is_about_student(sample.heading)]
    naming = [sample for sample in possible if _names_options(sample, options)]
    if len(naming) == 2:
        # Where options go by number, the ranks beside them look like options too.
        naming = [s for s in naming if not (s.holds_ranks and vocabulary.CHOICE.make_up(s.heading))] or naming
    sure = _surest([sample for sample in naming if not _is_aside(sample.heading)]) or [
        sample for sample in naming if _states_rank(sample.heading) and not _is_unwanted(sample.heading)
    ]
    if not naming:
        return dict.fromkeys((sample.index for sample in _by_heading_alone(possible)), roles.CHOICE)
    found = {sample.index: roles.CHOICE for sample in sure}
    for sample in possible:
        if sample in naming and sample not in sure and (role := _role_beside(sample, sure)):
            found[sample.index] = role
        elif sample not in naming and _is_misspelt(sample, sure):
            found[sample.index] = roles.CHOICE
    return found


def repeating_columns(samples: list[Sample]) -> dict[int, str]:
    """With no names to go by, find a column of lists, or columns that draw on the same few texts."""
    texts = [
        sample
        for sample in samples
        if _could_be_names(sample) and not is_about_student(sample.heading) and not _is_aside(sample.heading)
    ]

    columns_with = Counter(text for sample in texts for text in sample.values)

    def repeats(sample: Sample) -> bool:
        return sum(columns_with[text] > 1 for text in sample.values) > len(sample.values) / 3

    return {s.index: roles.CHOICE for s in texts if s.share(lambda text: ";" in text) > 0.5 or repeats(s)}


def _names_options(sample: Sample, options: Options) -> bool:
    if sample.share(str.isdigit) > 0.5 and not _asks_for_choice(sample.heading) and _numbers_rows(sample):
        return False
    if sample.share(options.is_named_in) >= 0.5:
        return True
    if sample.filled < 0.5 or not _could_be_names(sample) or sample.share(lambda text: "@" in text):
        return False
    common = [text for text, _ in sample.values.most_common(12)]
    # Students may share a surname with a supervisor, but their own column hardly repeats itself.
    return sum(map(options.is_nearly, common)) > len(common) * (0.8 if sample.variety == 1 else 0.5)


def _numbers_rows(sample: Sample) -> bool:
    """Where options go by number, a counter or a year of study matches them by chance."""
    counts_up = sample.variety == 1 and list(sample.values) == sorted(
        sample.values, key=lambda t: (len(t), t)
    )
    return (
        counts_up or vocabulary.TALLY.within(sample.heading) or vocabulary.FORM_DATA.make_up(sample.heading)
    )


def _surest(naming: list[Sample]) -> list[Sample]:
    """Give the columns whose headings ask for a choice; failing those, the ones that most students filled."""
    ranks = ranks_in_headings([sample.heading for sample in naming])
    ranked = [s for s, rank in zip(naming, ranks, strict=True) if rank and rank_in_heading(s.heading)]
    if asked := [sample for sample in naming if vocabulary.CHOICE.within(sample.heading)]:
        return [s for s in naming if s in asked or (s in ranked and _asks_for_choice(s.heading))]
    fullest = max((sample.filled for sample in naming), default=0)
    return ranked or [sample for sample in naming if sample.filled >= fullest / 2]


def _role_beside(sample: Sample, sure: list[Sample]) -> str | None:
    """Judge a column that holds supervisors' names, though its heading does not plainly ask for a choice."""
    heading = sample.heading
    if not sure:
        return roles.UNDECIDED
    if _is_unwanted(heading):
        return None
    if vocabulary.CHOICE.within(heading) and _has_own_rank(sample, sure):
        return roles.CHOICE
    if vocabulary.REMARK.within(heading):
        return None
    if _is_aside(heading):
        is_conditional = vocabulary.CHOICE.within(heading) and not rank_in_heading(heading)
        return roles.UNDECIDED if is_conditional and sample.filled >= 0.5 else None
    is_complete = len(sure) > 1 and all(rank_in_heading(other.heading) for other in sure)
    if not heading:
        # One merged heading may stand over all the choices.
        return roles.UNDECIDED if is_complete else roles.CHOICE
    if _resembles(sample, sure):
        return roles.CHOICE
    return None if is_complete else roles.UNDECIDED


def _is_misspelt(sample: Sample, sure: list[Sample]) -> bool:
    """Tell whether a column belongs with the choices by its heading, although it holds no known name."""
    if _is_unwanted(sample.heading) or not sure or not _has_words(sample.heading):
        return False
    if not all(rank_in_heading(other.heading) for other in sure):
        is_apart = _is_aside(sample.heading) or (sample.variety == 1 and sample.index < sure[0].index)
        return not is_apart and _could_be_names(sample) and _resembles(sample, sure)
    if not _has_own_rank(sample, sure):
        return False
    if _resembles(sample, sure, 0.85):
        return True
    is_wish = vocabulary.CHOICE.within(sample.heading) or _resembles(sample, sure)
    return is_wish and not _is_aside(sample.heading) and (_could_be_names(sample) or not sample.values)


def _by_heading_alone(samples: list[Sample]) -> list[Sample]:
    """Find the choices when no name is known, so that each unknown one can be reported."""
    asking = [s for s in samples if _asks_for_choice(s.heading) and not _is_aside(s.heading)]
    ranks = ranks_in_headings([sample.heading for sample in asking])
    ranked = [s for s, rank in zip(asking, ranks, strict=True) if rank and rank_in_heading(s.heading)]
    named = [sample for sample in asking if _could_be_names(sample)]
    if named or {1, 2} <= set(ranks):
        return [s for s in ranked if s in named or not named or not s.values] or named
    return ranked if len(asking) == 1 else []


def _could_be_names(sample: Sample) -> bool:
    def is_other(text: str) -> bool:
        return parse_number(text) is not None or looks_like_date(text) or _YES_OR_NO.make_up(text)

    is_list = sample.share(lambda text: ";" in text or text.count(",") > 1) > 0.5
    is_prose = sample.holds_prose and not is_list and sample.variety > 0.8
    return bool(sample.values) and not is_prose and sample.share(is_other) < 0.5


def _resembles(sample: Sample, others: list[Sample], likeness: float = 0.5) -> bool:
    """Tell whether a heading is much like that of a neighbour."""
    words = words_of(sample.heading)
    neighbours = [other for other in others if abs(other.index - sample.index) <= 3]
    matchers = [SequenceMatcher(None, words, words_of(other.heading)) for other in neighbours]
    return any(
        matcher.ratio() >= max(likeness, 0.6) or (likeness <= 0.5 and matcher.find_longest_match().size >= 5)
        for matcher in matchers
    )


def _has_own_rank(sample: Sample, sure: list[Sample]) -> bool:
    """“Topic for choice 1” has the rank of another column, and so is about that choice."""
    *taken, rank = ranks_in_headings([other.heading for other in (*sure, sample)])
    return bool(rank) and rank not in taken and rank_in_heading(sample.heading) is not None


def _has_words(heading: str) -> bool:
    """Codes such as “Q4” resemble each other whatever they ask."""
    return sum(map(str.isalpha, heading)) > 2


def _asks_for_choice(heading: str) -> bool:
    is_ordinal = " " not in heading and not heading.isdigit() and bool(rank_in_cell(heading))
    kinds = (vocabulary.CHOICE, vocabulary.SUPERVISOR, vocabulary.PROJECT)
    return is_ordinal or any(words.within(heading) for words in kinds)


def _states_rank(heading: str) -> bool:
    return bool(rank_in_heading(heading)) and _asks_for_choice(heading)


def _is_unwanted(heading: str) -> bool:
    return vocabulary.UNWANTED.within(heading)


def _is_aside(heading: str) -> bool:
    """Tell whether a heading seems to ask for something else, such as a remark or last year's tutor."""
    return _is_unwanted(heading) or vocabulary.REMARK.within(heading) or vocabulary.NOT_A_WISH.within(heading)

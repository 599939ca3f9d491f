"""The rank that a cell or a heading states."""

import re
from collections.abc import Sequence
from functools import lru_cache
from os.path import commonprefix

from assignment.intake import vocabulary
from assignment.intake.vocabulary import Words, words_of
from decisionsite.core.cells import is_blank

_ORDINALS = (
    "first erst(?:e[rs]?|wahl|wunsch) premiere? primer[ao]? primeir[ao] prim[ao] eerste forst[ae]*",
    "second[aeo]? zweit(?:e[rs]?|wahl|wunsch) deuxieme segund[ao] tweede andra(?:handsval)?",
    "third dritt(?:e[rs]?|wahl|wunsch) troisieme tercer[ao]? terceir[ao] terz[ao] derde tredje*",
    "fourth viert(?:e[rs]?|wahl|wunsch) quatrieme [cq]uart[ao] vierde",
    "fifth funft(?:e[rs]?|wahl|wunsch) cinquieme quint[ao] vijfde",
    *("sixth", "seventh", "eighth", "ninth", "tenth", "eleventh", "twelfth"),
    *(f"{stem}teenth" for stem in ("thir", "four", "fif", "six", "seven", "eigh", "nine")),
    "twentieth",
)
_SPELT_ORDINAL = re.compile(
    r"\b(?:{})\b".format("|".join(f"({Words(words).pattern})" for words in _ORDINALS))
)
"""The number of the group that matches is the rank."""
_ENGLISH_ORDINAL = re.compile(r"\b(\d{1,3})(?:st|nd|rd|th)\b")
_NUMBER = re.compile(r"(?<!\d)\d{1,3}(?!\d)")
_BARE = re.compile(r"#?(\d{1,5})(?:[.,]0*)?")
_RANK_WORD = re.compile(r"^\d+(?![.,]?\d)|\(\d+\)|^(?:no|nr)\.? ?\d", re.IGNORECASE)
_CONDITION = re.compile(r"\b(?:if|than|from|as) (?:your|the|my) \w+(?: (?:and|or) \w+)?")
_GOOD = Words("high* most best top very favo*")
_BAD = Words("low* least worst not")
_LONGEST_LABEL = 40

UNRANKED = 0


@lru_cache(maxsize=4096)
def rank_in_cell(text: str) -> int | None:
    """Give ``UNRANKED`` for a blank, and None for a text that is no rank.

    >>> [rank_in_cell(text) for text in ("3.0", "1st choice", "2. Wahl", "Third", "Unrated", "x", "5 - best")]
    [3, 1, 2, 3, 0, None, None]
    """
    if bare := _BARE.fullmatch(text):
        return int(bare[1])
    if is_blank(text):
        return UNRANKED
    digits = re.findall(r"\d+", text)
    if len(text) > _LONGEST_LABEL or len(digits) > 1 or text.startswith("-") or vocabulary.SCORE.within(text):
        return None
    if digits and text.isascii() and not (_RANK_WORD.search(text) or vocabulary.CHOICE.within(text)):
        return None
    rank = int(digits[0]) if digits else _ordinal(text)
    if rank is None:
        return 1 if _GOOD.within(text) and vocabulary.CHOICE.within(text) else None
    # On a scale of marks, more is better: to read it as ranks would turn every list upside down.
    backwards = _BAD.within(text) if rank == 1 else _GOOD.within(text) and not _ordinal(text)
    return None if backwards and not _ENGLISH_ORDINAL.search(text.lower()) else rank


def is_worded(text: str) -> bool:
    return not _BARE.fullmatch(text)


def ranks_in_headings(headings: Sequence[str]) -> list[int | None]:
    """Give the rank that each heading states. What they all say, such as “your top 3”, states none.

    >>> ranks_in_headings(["Top 3 [Rank 2]", "Top 3 [Rank 1]"]), ranks_in_headings(["Q7 First", "Reserve"])
    ([2, 1], [1, None])
    """
    words = [_CONDITION.sub("", words_of(heading)).split() for heading in headings]
    if len(words) > 1:
        start = len(commonprefix(words))  # noqa: RUF071
        end = len(commonprefix([each[start:][::-1] for each in words]))  # noqa: RUF071
        words = [each[start : len(each) - end] for each in words]
    ranks = [rank_in_heading(" ".join(each)) for each in words]
    spelt = [_ordinal(" ".join(each)) is not None for each in words]
    if None in ranks or any(spelt):
        # Beside “Second choice” or “Reserve”, the 7 of “7. Your choice” numbers a question.
        ranks = [
            r if is_spelt or (r or 0) <= len(ranks) else None
            for r, is_spelt in zip(ranks, spelt, strict=True)
        ]
    return ranks


def rank_in_heading(heading: str) -> int | None:
    words = _CONDITION.sub("", words_of(heading))
    if ordinal := _ordinal(words):
        return ordinal
    tokens = words.split()
    numbered = [
        (index, int(found[0])) for index, token in enumerate(tokens) if (found := _NUMBER.match(token))
    ]
    for offset in (-1, 1):
        for index, number in numbered:
            if 0 <= index + offset < len(tokens) and vocabulary.CHOICE.within(tokens[index + offset]):
                return number
    return numbered[-1][1] if numbered else None


def _ordinal(text: str) -> int | None:
    words = words_of(text)
    if short := _ENGLISH_ORDINAL.search(words):
        return int(short[1])
    spelt = _SPELT_ORDINAL.search(words)
    return spelt.lastindex if spelt else None

"""Numbers and lists in plain English."""

import math
import re
from collections.abc import Sequence


def counted(number: float, noun: str, plural: str = "") -> str:
    """
    >>> counted(1, "place"), counted(1200, "place"), counted(2.5, "place"), counted(2, "policy", "policies")
    ('1 place', '1,200 places', '2.5 places', '2 policies')
    """
    return f"{number:,.12g} {noun if number == 1 else plural or noun + 's'}"


def listed(words: Sequence[str], conjunction: str = "and", most: int = 10) -> str:
    """
    >>> listed(["A", "B", "C"], "or"), listed(["A", "B", "C", "D"], most=2), listed(["A"])
    ('A, B or C', 'A, B and 2 more', 'A')
    """
    shown = [*words[:most], f"{len(words) - most:,} more"] if len(words) > most else list(words)
    return f"{', '.join(shown[:-1])} {conjunction} {shown[-1]}" if len(shown) > 1 else "".join(shown)


def quoted(names: Sequence[str], conjunction: str = "and", most: int = 10) -> str:
    """
    >>> quoted(["Tent", "Pegs, steel"])
    '“Tent” and “Pegs, steel”'
    """
    return listed([f"“{name}”" for name in names], conjunction, most)


def capitalised(text: str) -> str:
    """
    >>> capitalised("share of SMS")
    'Share of SMS'
    """
    return text[:1].upper() + text[1:]


def money_decimals(largest: float) -> int:
    """Give two, or as many as three digits of a very small amount need.

    >>> money_decimals(900), money_decimals(0.004), money_decimals(0)
    (2, 5, 2)
    """
    return max(2, 2 - math.floor(math.log10(largest or 1)))


def ordinal(number: int) -> str:
    """
    >>> [ordinal(number) for number in (1, 2, 3, 4, 11, 22)]
    ['1st', '2nd', '3rd', '4th', '11th', '22nd']
    """
    ending = "th" if 10 < number % 100 < 14 else {1: "st", 2: "nd", 3: "rd"}.get(number % 10, "th")
    return f"{number}{ending}"


def printable(text: str) -> str:
    r"""Blank the control characters, which would steer a terminal and which XML cannot hold.

    >>> printable("Ada\x1b[2J")
    'Ada [2J'
    """
    return re.sub("[\x00-\x1f\x7f-\x9f\ufffe\uffff]", " ", text)

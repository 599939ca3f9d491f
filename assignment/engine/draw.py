"""The draw that settles ties.

A lot is a hash of the seed and of who draws it. So the order of the rows cannot matter, and a late
student leaves everyone else's lot as it was.
"""

from collections.abc import Iterable
from hashlib import blake2b

import numpy as np

from decisionsite.core.arrays import Ints

# The constants of SplitMix64 (Steele, Lea and Flood, 2014).
_ROUNDS = [(np.uint64(30), np.uint64(0xBF58476D1CE4E5B9)), (np.uint64(27), np.uint64(0x94D049BB133111EB))]
_LAST_SHIFT = np.uint64(31)
# Knuth's linear congruential generator, by which kernels draw further numbers from a lot.
MULTIPLIER, INCREMENT = np.uint64(6364136223846793005), np.uint64(1442695040888963407)


def identify(names: Iterable[str]) -> Ints:
    """Hash each name to 64 bits, alike on every machine."""
    digests = b"".join(blake2b(name.encode(), digest_size=8).digest() for name in names)
    return np.frombuffer(digests, dtype="<u8").copy()


def scramble(numbers: Ints) -> Ints:
    """Map numbers one to one onto 64-bit numbers that look random."""
    mixed = numbers.astype(np.uint64)
    for shift, factor in _ROUNDS:
        mixed ^= mixed >> shift
        mixed *= factor
    mixed ^= mixed >> _LAST_SHIFT
    return mixed


def draw_lots(identities: Ints, seed: int) -> Ints:
    """Give each identity its lot.

    >>> alone, in_company = draw_lots(identify(["Ann"]), 7), draw_lots(identify(["Bo", "Ann"]), 7)
    >>> bool(alone[0] == in_company[1])
    True
    """
    return scramble(identities ^ identify([str(seed)]))


def later_seed(seed: int, number: int) -> int:
    """Give the seed of one of many further draws, none of which another run's seed will share."""
    return (seed + 1) * 2**32 + number

"""A method as a command: no database, account or worker."""

import argparse
from collections.abc import Callable


def whole_number(most: int) -> Callable[[str], int]:
    """Make the type of an argument that counts from 0."""

    def number(text: str) -> int:
        if not text.isdecimal() or int(text) > most:
            raise argparse.ArgumentTypeError(f"give a whole number from 0 to {most}")
        return int(text)

    return number

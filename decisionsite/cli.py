"""The ``decisionsite`` command. It imports only what the chosen subcommand needs."""

import argparse
import gc
import sys
from collections.abc import Sequence

from decisionsite import __version__, catalog, operations

INTERRUPTED = 130


def console() -> int:
    # Collecting garbage during the imports and again at exit would take a quarter of a short command's time.
    gc.set_threshold(100_000)
    status = main(sys.argv[1:])
    gc.freeze()
    return status


def main(arguments: Sequence[str]) -> int:
    parser = argparse.ArgumentParser(
        prog="decisionsite", description="Four decision methods, from spreadsheets."
    )
    parser.add_argument("--version", action="version", version=f"%(prog)s {__version__}")
    commands = parser.add_subparsers(title="commands", metavar="COMMAND", required=True)
    operations.add_commands(commands)
    for key, entry in catalog.ENTRIES.items():
        command = commands.add_parser(key, help=entry.summary, description=entry.summary)
        if key in arguments[:1]:
            from decisionsite.commands.arguments import add_arguments

            add_arguments(command, catalog.load(key))
    parsed = parser.parse_args(arguments)
    try:
        status: int = parsed.handler(parsed)
    except KeyboardInterrupt:
        return INTERRUPTED
    return status

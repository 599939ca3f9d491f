"""The commands that run and look after the site. Django loads only once one of them is chosen."""

import argparse
import os
import sys
from collections.abc import Callable
from pathlib import Path
from pkgutil import resolve_name
from typing import Any

from decisionsite.commands import whole_number


class RefusalError(Exception):
    """A command cannot go on. The message ends with the remedy."""


def add_commands(subparsers: "argparse._SubParsersAction[Any]") -> None:
    def command(name: str, target: str, summary: str) -> argparse.ArgumentParser:
        parser: argparse.ArgumentParser = subparsers.add_parser(name, help=summary, description=summary)
        parser.set_defaults(handler=_handler(target))
        return parser

    serve = command("serve", "serving:serve", "Start the site, with a worker of its own.")
    serve.add_argument("--port", type=whole_number(65535), default=8000, help="default: 8000")
    serve.add_argument("--listen", default="127.0.0.1", metavar="ADDRESS", help="default: this machine alone")
    serve.add_argument("--no-browser", action="store_true", help="do not open the site in a browser")
    worker = command("worker", "serving:work", "Start another worker for the site.")
    for parser in (serve, worker):
        for lane in ("quick", "long"):
            summary = f"{lane} runs to compute at once (default: 1)"
            parser.add_argument(f"--{lane}", type=whole_number(256), default=1, metavar="N", help=summary)

    command("migrate", "backups:migrate", "Set up the database, or bring it up to this version.")
    backup = command("backup", "backups:backup", "Save all that the site stores to one file.")
    backup.add_argument("file", type=Path, metavar="FILE", help="a file that does not exist yet")
    restore = command("restore", "backups:restore", "Replace all that the site stores with a backup.")
    restore.add_argument("file", type=Path, metavar="FILE", help="a file made by the backup command")

    command("invite", "people:invite", "Print a link that gives someone a workspace of their own.")
    reset = command("reset-password", "people:reset_password", "Print a link for choosing a new password.")
    remove = command("remove-user", "people:remove_user", "Delete an account, with its API tokens.")
    for parser in (reset, remove):
        parser.add_argument("email", metavar="EMAIL", help="the account’s e-mail address")


def _handler(target: str) -> Callable[[argparse.Namespace], int]:
    def handle(args: argparse.Namespace) -> int:
        import django
        from django.core.exceptions import ImproperlyConfigured
        from django.db import DatabaseError

        # The variable may be set for some other Django project, whose database is not ours to migrate.
        os.environ["DJANGO_SETTINGS_MODULE"] = "decisionsite.settings"
        try:
            django.setup()
            resolve_name(f"{__name__}.{target}")(args)
        except (RefusalError, ImproperlyConfigured, OSError) as error:
            print(error, file=sys.stderr)
            return 2
        except DatabaseError as error:
            print(f"The database cannot be used: {error}", file=sys.stderr)
            return 2
        return 0

    return handle

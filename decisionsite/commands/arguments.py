"""A method's arguments and flags, made from its contract."""

import argparse
from functools import partial
from pathlib import Path
from typing import Any

from decisionsite.commands import whole_number
from decisionsite.commands.running import run_command
from decisionsite.commands.sources import READING_FLAGS, flag_of
from decisionsite.core.method import AnyMethod
from decisionsite.core.options import OptionField, describe
from decisionsite.core.pipeline import MAX_SEED


def add_arguments(parser: argparse.ArgumentParser, method: AnyMethod) -> None:
    for spec in method.inputs:
        name, placeholder = (spec.key, spec.key.upper()) if spec.required else (flag_of(spec.key), "FILE")
        parser.add_argument(name, type=Path, metavar=placeholder, help=_literal(spec.help))
    parser.add_argument("--out", type=Path, metavar="DIR", help="Write the tables and a report here.")
    parser.add_argument(
        "--seed", type=whole_number(MAX_SEED), metavar="N", help="Repeat a draw. Default: a new one."
    )
    everyday, advanced = parser.add_argument_group("method"), parser.add_argument_group("method, advanced")
    for field in describe(method.options):
        group = advanced if field.advanced else everyday
        # The prefix keeps an option apart from an input of the same name.
        group.add_argument(flag_of(field.name), dest=f"option_{field.name}", **_settings(field))
    keys = ", ".join(spec.key for spec in method.inputs)
    reading = parser.add_argument_group("reading a file", f"INPUT is one of: {keys}. Each flag may repeat.")
    for name, flag in READING_FLAGS.items():
        reading.add_argument(flag_of(name), action="append", default=[], metavar=flag.form, help=flag.help)
    parser.set_defaults(handler=partial(run_command, method))


def _settings(field: OptionField) -> dict[str, Any]:
    default = " ".join(field.default) if field.kind == "array" else field.default
    words = [field.title.rstrip(".") + ".", field.help, "" if default is None else f"Default: {default}."]
    by_kind: dict[str, dict[str, Any]] = {
        "boolean": {"action": argparse.BooleanOptionalAction},
        "integer": {"type": int, "metavar": "N"},
        "number": {"type": float, "metavar": "X"},
        "string": {"choices": list(field.choices)},
        "array": {"choices": list(field.choices), "action": "extend", "nargs": "+", "metavar": "NAME"},
    }
    if field.kind == "array":
        words.insert(2, f"Any of: {', '.join(field.choices)}.")
    return {"help": _literal(" ".join(words)), **by_kind[field.kind]}


def _literal(help: str) -> str:
    return help.replace("%", "%%")

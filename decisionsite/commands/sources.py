"""The files named on a command line, with the flags that say how to read them."""

import argparse
import re
from collections import defaultdict
from pathlib import Path
from typing import Any, NamedTuple

from pydantic import ValidationError

from decisionsite.core.errors import Findings, InputError, Issue
from decisionsite.core.method import AnyMethod
from decisionsite.core.reading import read_to_limit
from decisionsite.core.tables import Reading, Source


class Flag(NamedTuple):
    field: str
    form: str
    help: str


READING_FLAGS = {
    "sheet": Flag("sheet", "INPUT=NAME", "Read this sheet of a workbook."),
    "encoding": Flag("encoding", "INPUT=NAME", "Read a text file in this encoding."),
    "column": Flag("roles", "INPUT:COLUMN=ROLE", "Give a column (letter or heading) a role, or `ignore`."),
    "leave_out": Flag("left_out", "INPUT=ROW", "Leave out the row with this number."),
    "correct": Flag("corrections", "INPUT:FOUND=MEANT", "Read a misspelt name as the one that was meant."),
}


def flag_of(name: str) -> str:
    return "--" + name.replace("_", "-")


def input_paths(method: AnyMethod, arguments: argparse.Namespace) -> dict[str, Path]:
    return {spec.key: path for spec in method.inputs if (path := vars(arguments)[spec.key])}


def read_sources(method: AnyMethod, arguments: argparse.Namespace) -> dict[str, Source]:
    paths = input_paths(method, arguments)
    settings = _reading_settings(arguments, list(paths))
    findings, sources = Findings(), {}
    for key, path in paths.items():
        try:
            with path.open("rb") as file:
                sources[key] = Source(path.name, read_to_limit(file), Reading(**settings[key]))
        except OSError as error:
            findings.errors.append(Issue(file=str(path), message=f"{error.strerror}. Check the file’s name."))
        except ValidationError as error:
            findings.errors += [
                Issue(file=path.name, message=f"“{problem['input']}”: {problem['msg']}.")
                for problem in error.errors()
            ]
    findings.refuse_if_any()
    return sources


def _reading_settings(arguments: argparse.Namespace, keys: list[str]) -> dict[str, dict[str, Any]]:
    settings: dict[str, dict[str, Any]] = defaultdict(dict)
    for name, flag in READING_FLAGS.items():
        pattern = (
            r"(?P<key>[^:=]+):(?P<subject>.+)=(?P<value>.*)"
            if ":" in flag.form
            else r"(?P<key>[^=]+)=(?P<value>.+)"
        )
        for text in vars(arguments)[name]:
            parts = re.fullmatch(pattern, text)
            if not parts or (key := parts["key"].replace("-", "_")) not in keys:
                raise InputError(f"Write “{text}” as {flag.form}, where INPUT is one of: {', '.join(keys)}.")
            if ":" in flag.form:
                settings[key].setdefault(flag.field, {})[parts["subject"]] = parts["value"]
            elif flag.field == "left_out":
                settings[key].setdefault(flag.field, []).append(parts["value"])
            else:
                settings[key][flag.field] = parts["value"]
    return settings

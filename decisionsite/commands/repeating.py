"""The command that repeats a run, for its record."""

import shlex
from collections.abc import Iterator, Mapping
from typing import Any

from decisionsite.commands.sources import READING_FLAGS, flag_of
from decisionsite.core.method import AnyMethod
from decisionsite.core.options import describe
from decisionsite.core.pipeline import FileRecord, Outcome


def command_line(method: AnyMethod, outcome: Outcome[Any]) -> str:
    """Write it for a folder that holds the run's files. Settings at their defaults are left out."""
    files = {file.input: file.name for file in outcome.files}
    words = ["decisionsite", *arguments_for(method, files, outcome.options)]
    for file in outcome.files:
        words += _reading_words(file)
    return shlex.join([*words, "--seed", str(outcome.seed), "--out", "repeated"])


def arguments_for(method: AnyMethod, paths: Mapping[str, str], options: Mapping[str, Any]) -> Iterator[str]:
    yield method.key
    for spec in method.inputs:
        if path := paths.get(spec.key):
            if not spec.required:
                yield flag_of(spec.key)
            yield f"./{path}" if path.startswith("-") else path
    for field in describe(method.options):
        value = options.get(field.name, field.default)
        if value == field.default:
            continue
        if isinstance(value, bool):
            yield flag_of(field.name if value else f"no_{field.name}")
        else:
            yield flag_of(field.name)
            yield from map(str, value if isinstance(value, list) else [value])


def _reading_words(file: FileRecord) -> Iterator[str]:
    for name, flag in READING_FLAGS.items():
        setting = getattr(file.reading, flag.field) or []
        if isinstance(setting, dict):
            endings = [f":{subject}={value}" for subject, value in setting.items()]
        else:
            endings = [f"={value}" for value in (setting if isinstance(setting, list) else [setting])]
        for ending in endings:
            yield from (flag_of(name), file.input + ending)

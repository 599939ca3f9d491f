"""A method's options, described once for the form, the command and the API."""

from collections.abc import Collection, Mapping
from dataclasses import dataclass
from typing import Any, Literal

from pydantic import Field, ValidationError

from decisionsite.core.errors import InputError
from decisionsite.core.records import Record


class Options(Record):
    """Flat, and every field has a default: a bool, int, float, Literal or list of Literals.

    A number may be ``| None``, which the form shows as an empty box.
    """


def option(
    default: Any,
    title: str,
    help: str = "",
    *,
    labels: Mapping[str, str] | None = None,
    advanced: bool = False,
    with_file: str = "",
    without_file: str = "",
    **limits: Any,
) -> Any:
    """Declare a field of ``Options``. ``limits`` are pydantic's: ``ge``, ``le``, ``min_length`` and so on.

    An option that matters only with some input, or only without it, names that input's key.
    """
    extra: dict[str, Any] = {"labels": dict(labels or {}), "advanced": advanced}
    extra |= {"with_file": with_file, "without_file": without_file}
    return Field(default, title=title, description=help, json_schema_extra=extra, **limits)


@dataclass(frozen=True)
class OptionField:
    name: str
    title: str
    help: str
    default: Any
    kind: Literal["boolean", "integer", "number", "string", "array"]
    choices: dict[str, str]
    advanced: bool
    with_file: str
    without_file: str

    def is_shown(self, values: Mapping[str, Any], files: Collection[str]) -> bool:
        """Tell whether it matters with these files. One that was changed always shows, to be changed back."""
        matters = self.without_file not in files and (not self.with_file or self.with_file in files)
        return matters or values.get(self.name, self.default) != self.default


def describe(options: type[Options]) -> list[OptionField]:
    return [_describe(name, schema) for name, schema in options.model_json_schema()["properties"].items()]


def _describe(name: str, schema: dict[str, Any]) -> OptionField:
    value = schema.get("anyOf", [schema])[0]
    choices = value.get("items", value).get("enum", [])
    return OptionField(
        name=name,
        title=schema["title"],
        help=schema["description"],
        default=schema["default"],
        kind=value["type"],
        choices={choice: schema["labels"].get(choice, choice) for choice in choices},
        advanced=schema["advanced"],
        with_file=schema["with_file"],
        without_file=schema["without_file"],
    )


def parse_options(options: type[Options], values: Mapping[str, Any]) -> Options:
    """Fill in the defaults, or refuse with every wrong value by its title."""
    try:
        return options.model_validate(values)
    except ValidationError as error:
        titles = {name: field.title for name, field in options.model_fields.items()}
        issues = []
        for problem in error.errors():
            message = problem["msg"].removeprefix("Value error, ").removesuffix(".") + "."
            names = [f"{titles.get(str(name), name)}: " for name in problem["loc"][:1]]
            issues.append("".join(names) + message)
        raise InputError(*issues) from error

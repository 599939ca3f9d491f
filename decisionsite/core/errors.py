"""What is wrong with an input, where it is, and how to mend it."""

from dataclasses import dataclass, field

from decisionsite.core.records import Record


class Suggestion(Record):
    """A correction that one click accepts: read every cell holding ``found`` as ``meant``."""

    found: str
    meant: str

    @property
    def question(self) -> str:
        return f"Did you mean “{self.meant}”?"


class Issue(Record):
    """One mistake or warning. The message ends with the remedy; ``row`` is the spreadsheet's own number."""

    message: str
    input: str = ""
    file: str = ""
    row: int | None = None
    column: str = ""
    suggestion: Suggestion | None = None

    @property
    def place(self) -> str:
        parts = (self.file, self.row and f"row {self.row}", self.column and f"column “{self.column}”")
        return ", ".join(part for part in parts if part)

    def __str__(self) -> str:
        return f"{self.place}: {self.message}" if self.place else self.message


class InputError(ValueError):
    """A refusal, with every reason for it."""

    def __init__(self, *issues: Issue | str) -> None:
        self.issues = [Issue(message=issue) if isinstance(issue, str) else issue for issue in issues]
        super().__init__(*self.issues)

    def __str__(self) -> str:
        return "\n".join(map(str, self.issues))


@dataclass
class Findings:
    """Collects mistakes while reading goes on, so that all of them are reported at once."""

    errors: list[Issue] = field(default_factory=list)
    warnings: list[Issue] = field(default_factory=list)

    def refuse_if_any(self) -> None:
        if self.errors:
            raise InputError(*self.errors)

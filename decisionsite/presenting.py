"""A report as HTML, for the site's pages and for the self-contained ``report.html`` alike."""

from collections.abc import Callable, Mapping
from dataclasses import dataclass, field
from functools import partial
from typing import Any
from urllib.parse import urlencode

from django.core.paginator import Page, Paginator
from django.template import Context, Engine
from django.utils.safestring import mark_safe

from decisionsite.commands.repeating import command_line
from decisionsite.core import browsing, drawing
from decisionsite.core.method import AnyMethod
from decisionsite.core.options import describe
from decisionsite.core.pipeline import Outcome
from decisionsite.core.report import Block, Chart, DataTable, Report
from decisionsite.core.threads import on_all_cores
from decisionsite.storage import ASSETS

PAGE_ROWS = 20
MOST_ROWS = 2000
"""The most that one page shows of a table. Downloads have every row."""


@dataclass
class ShownTable:
    """One page of a table, searched and sorted as a query string asks."""

    table: DataTable
    query: Mapping[str, str] = field(default_factory=dict)

    def __post_init__(self) -> None:
        self.search = self.query.get("search", "")
        self.reverse = self.query.get("order") == "descending"
        self.sort = {str(index): index for index in range(len(self.table.columns))}.get(
            self.query.get("sort", "")
        )
        self.expanded = self.query.get("rows") == "all"
        self.is_long = len(self.table.rows) > PAGE_ROWS
        indices = browsing.select(self.table, self.search, self.sort, self.reverse)
        pages = Paginator(indices, MOST_ROWS if self.expanded else PAGE_ROWS)
        self.page: Page[int] = pages.get_page(self.query.get("page"))
        self.rows = browsing.shown_rows(self.table, list(self.page))

    def headings(self) -> list[dict[str, Any]]:
        shown = []
        for index, heading in enumerate(browsing.headings(self.table)):
            order = ("descending" if self.reverse else "ascending") if index == self.sort else ""
            link = self._link(sort=index, order="descending" if order == "ascending" else "")
            shown.append({"text": heading.text, "numeric": heading.numeric, "order": order, "link": link})
        return shown

    def extent(self) -> str:
        return (
            f"Rows {self.page.start_index():,} to {self.page.end_index():,} of {self.page.paginator.count:,}"
        )

    def previous_link(self) -> str:
        return self._link(page=self.page.number - 1)

    def next_link(self) -> str:
        return self._link(page=self.page.number + 1)

    def resize_link(self) -> str:
        return self._link(rows="" if self.expanded else "all")

    def _link(self, **changes: object) -> str:
        kept = {name: self.query.get(name, "") for name in ("search", "sort", "order", "rows")}
        parts = {"table": self.table.key, **kept, **changes}
        return "?" + urlencode({name: value for name, value in parts.items() if value != ""})


def present(
    report: Report,
    query: Mapping[str, str],
    width: int = drawing.WIDE,
    *,
    standalone: bool = False,
    whole: bool = False,
) -> list[dict[str, Any]]:
    """Give ``report/sections.html`` its sections. The query applies to the table that it names.

    A page that is meant to be printed starts with its tables ``whole``.
    """

    drawn = on_all_cores(partial(drawing.page_svg, width=width), report.charts)
    svgs = {chart.key: svg for chart, svg in zip(report.charts, drawn, strict=True)}

    def table_part(table: DataTable) -> dict[str, Any]:
        if standalone:
            return {"table": table, "shown": ShownTable(table, {"rows": "all"})}
        if query.get("table") == table.key:
            return {"table": table, "shown": ShownTable(table, query)}
        return {
            "table": table,
            "shown": None if table.folded else ShownTable(table, {"rows": "all" if whole else ""}),
        }

    def block(content: Block) -> dict[str, Any]:
        if isinstance(content, Chart):
            svg = mark_safe(svgs[content.key])  # Vega escapes the text that it draws
            is_shown_anyway = any(content.data is table for table in report.tables)
            return {"chart": content, "svg": svg, **({} if is_shown_anyway else table_part(content.numbers))}
        if isinstance(content, DataTable):
            return table_part(content)
        return {"paragraph": content} if isinstance(content, str) else {"points": content}

    return [
        {"title": part.title, "private": part.private, "blocks": list(map(block, part.blocks))}
        for part in report.sections
    ]


def record_context(method: AnyMethod, outcome: Outcome[Any]) -> dict[str, Any]:
    """Give ``report/record.html`` what it shows."""
    settings = _settings_in_words(method, outcome.options, [file.input for file in outcome.files])
    return {"outcome": outcome, "settings": settings, "command": command_line(method, outcome)}


def _settings_in_words(
    method: AnyMethod, options: Mapping[str, Any], files: list[str]
) -> list[tuple[str, str]]:
    def words(value: object, labels: Mapping[str, str]) -> str:
        if isinstance(value, list):
            return "; ".join(words(part, labels) for part in value)
        if isinstance(value, bool):
            return "Yes" if value else "No"
        if isinstance(value, int | float):
            return f"{value:,.12g}"
        return "Automatic" if value is None else labels.get(str(value), str(value))

    fields = [
        field
        for field in describe(method.options)
        if field.name in options and field.is_shown(options, files)
    ]
    return [(field.title, words(options[field.name], field.choices)) for field in fields]


def record_files(method: AnyMethod, outcome: Outcome[Any], report: Report) -> dict[str, Callable[[], bytes]]:
    """Name the two files that hold a whole run, each with the function that makes it."""
    return {
        "result.json": lambda: outcome.model_dump_json().encode(),
        "report.html": lambda: standalone_html(method, outcome, report).encode(),
    }


def standalone_html(method: AnyMethod, outcome: Outcome[Any], report: Report) -> str:
    context = {
        "standalone": True,
        "stylesheet": mark_safe((ASSETS / "static" / "site.css").read_text(encoding="utf-8")),
        "method": method,
        **record_context(method, outcome),
        "report": report,
        "sections": present(report, {}, standalone=True),
    }
    template = Engine(dirs=[str(ASSETS / "templates")]).get_template("report/standalone.html")
    return template.render(Context(context, use_l10n=False, use_tz=False))

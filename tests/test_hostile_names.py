"""Names that look like formulas, markup or SQL stay text in every page, chart, file name and export."""

import csv
import html
import io
import re
import zipfile
from xml.etree import ElementTree

import pytest
from django.core.files.uploadedfile import SimpleUploadedFile
from django.utils.http import parse_header_parameters

from decisionsite import catalog
from decisionsite.accounts.models import Workspace
from decisionsite.core.downloads import downloads
from decisionsite.runs.models import Run
from decisionsite.runs.outcomes import report_of
from tests.accounts.people import browser_of, finish, new_workspace
from tests.test_interfaces_agree import shortened

HOSTILE = ["=1+1", "<script>alert(1)</script>", '"; DROP TABLE runs_run; --']
ALL_AT_ONCE = "=1+1 <script>alert(1) '; DROP"
# The columns of each method's first example whose first names give way to hostile ones.
NAME_COLUMNS = {
    "assign": [("choices", "name"), ("supervisors", "supervisor")],
    "sort-learn": [("examples", "name"), ("criteria", "criterion")],
    "sort-apply": [("alternatives", "name")],
    "item-graph": [("purchases", "item")],
    "negotiate": [("purchases", "item")],
    "negotiation-study": [],
    "bandit-simulate": [("arms", "arm")],
    "bandit-sweep": [("arms", "arm")],
    "bandit-plan": [("arms", "arm")],
}


def rows_of(data):
    return list(csv.reader(io.StringIO(data.decode("utf-8-sig"))))


def hostile_files(method):
    tables = {key: rows_of(source.data) for key, source in method.examples[0].sources().items()}
    renamed = {}
    for key, heading in NAME_COLUMNS[method.key]:
        header, *rows = tables[key]
        renamed.update(zip(dict.fromkeys(row[header.index(heading)] for row in rows), HOSTILE, strict=False))
    for key, rows in tables.items():
        text = io.StringIO()
        csv.writer(text).writerows([renamed.get(cell, cell) for cell in row] for row in rows)
        yield key, SimpleUploadedFile(f"{ALL_AT_ONCE}.csv", text.getvalue().encode())


def assert_only_text(name, content):
    if name.endswith(".csv"):
        assert not [cell for row in rows_of(content) for cell in row if cell.lstrip().startswith("=")], name
    elif name.endswith(".xlsx"):
        with zipfile.ZipFile(io.BytesIO(content)) as book:
            assert not any(re.search(rb"<f[ >]", book.read(part)) for part in book.namelist())
    elif name.endswith(".svg"):
        assert not [part for part in ElementTree.fromstring(content).iter() if part.tag.endswith("script")]
    elif name.endswith(".html"):
        assert b"<script>alert" not in content, name
        assert b'"; DROP' not in re.sub(rb">[^<]*", b">", content), f"{name} has it inside a tag"


@pytest.mark.parametrize("key", catalog.ENTRIES)
def test_hostile_names_stay_text(db, key):
    method, (workspace, user) = catalog.load(key), new_workspace()
    Workspace.objects.update(name=HOSTILE[1])
    browser, files = browser_of(user), dict(hostile_files(method))
    page = browser.post(f"/w/{workspace.pk}/new/{key}/", files)["Location"]
    browser.post(f"{page}rename/", {"name": " ".join(HOSTILE)})
    Run.objects.update(options=shortened(method))

    def read(path, **query):
        response = browser.get(path, query)
        assert response.status_code == 200, path
        assert_only_text(query.get("download", f"{path}.html"), content := response.getvalue())
        return content

    for path in [page, *(f"{page}files/{name}/edit/" for name in files)]:
        read(path)
    report = report_of(finish(Run.objects.get()))
    results = read(page).decode()
    for path in [workspace.get_absolute_url(), f"/w/{workspace.pk}/members/", f"{page}delete/"]:
        read(path)
    for link in re.findall(r'href="([^"]*/rows/[^"]*)"[^>]*>(?:=1|&lt;script|&quot;;)', results)[:3]:
        read(html.unescape(link))
    names = [name for name in [*downloads(report), "report.html"] if not name.endswith(".png")]
    exported = {name: read(page, download=name) for name in names}

    tables = "\n".join(
        cell for name in names if name.endswith(".csv") for row in rows_of(exported[name]) for cell in row
    )
    if NAME_COLUMNS[key] and key != "bandit-sweep":
        assert all(name in tables for name in HOSTILE), "the names arrive whole"
    for name in files:
        disposition = browser.get(f"{page}files/{name}/")["Content-Disposition"]
        assert parse_header_parameters(disposition) == ("attachment", {"filename": f"{ALL_AT_ONCE}.csv"})

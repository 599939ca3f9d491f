"""A coordinator at the site, without a browser or a worker."""

import html
import re

from django.core.files.uploadedfile import SimpleUploadedFile
from django.urls import reverse

from decisionsite.core import pipeline
from decisionsite.runs.models import Run
from tests.accounts.people import browser_of, new_workspace

CHOICES = "student,choice 1,choice 2\nAda,Moss,Reed\nBen,Moss,Reed\nCy,Reed,Moss\n"
SUPERVISORS = "supervisor,capacity\nMoss,1\nReed,3\n"


class Desk:
    def __init__(self):
        self.workspace, self.user = new_workspace()
        self.client = browser_of(self.user)

    def upload(self, choices=CHOICES, supervisors=SUPERVISORS, **more):
        given = {"choices": choices, "supervisors": supervisors, **more}
        files = {key: as_file(key, content) for key, content in given.items() if content is not None}
        return self._follow(self.client.post(reverse("runs:new", args=[self.workspace.pk, "assign"]), files))

    def post(self, run, path, data=None):
        """Post to one of a run's addresses, and give the run that the answer leads to."""
        return self._follow(self.client.post(run.get_absolute_url() + path, data))

    def text(self, run, path=""):
        return html.unescape(self.client.get(run.get_absolute_url() + path, follow=True).text)

    def editor_form(self, run, key):
        """Give the table editor's fields as a browser would send them back."""
        page = self.client.get(f"{run.get_absolute_url()}files/{key}/edit/", follow=True).text
        return {
            name: list(map(html.unescape, re.findall(f'name="{name}" value="([^"]*)"', page)))
            for name in ("heading", "was", "cell", "seen_at")
        }

    def _follow(self, response):
        assert response.status_code == 302, response.text
        return Run.objects.get(pk=response["Location"].split("/")[2])


def as_file(key, content):
    return SimpleUploadedFile(f"{key}.csv", content.encode() if isinstance(content, str) else content)


def cohort_of(run):
    checked = pipeline.check(run.method, run.sources(), run.options)
    assert not checked.findings.errors
    return checked.problem

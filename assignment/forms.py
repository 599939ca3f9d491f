"""A pin or a ban, typed on a results page."""

from django import forms

from assignment.cohort import Cohort
from decisionsite.core.cells import name_key
from decisionsite.runs.forms import SeenForm
from decisionsite.runs.worksheets import Row, Worksheet

ROLES = ("student", "supervisor", "project", "rule", "reason")


class RuleForm(SeenForm):
    """Names are taken as typed. The check page reports one that matches nobody, as it does for a file."""

    student = forms.CharField()
    target = forms.CharField()
    rule = forms.ChoiceField(choices=[("pin", "pin"), ("ban", "ban")])
    reason = forms.CharField(required=False)

    def add_to(self, rules: Worksheet, cohort: Cohort) -> None:
        """Add the rule in place of those that it contradicts: an earlier pin, or any on the same pair."""
        new = self.cleaned_data
        target, aliases = name_key(new["target"]), _aliases(cohort, new["student"])
        at = {role: rules.column_of(role) for role in ROLES}

        def replaced(row: Row) -> bool:
            same_target = name_key(row[at["project"]] or row[at["supervisor"]]) == target
            both_pin = new["rule"] == "pin" == name_key(row[at["rule"]])
            return name_key(row[at["student"]]) in aliases and (same_target or both_pin)

        is_project = any(name_key(project.name) == target for project in cohort.projects)
        cells = {at[role]: new[role] for role in ("student", "rule", "reason")}
        cells[at["project" if is_project else "supervisor"]] = new["target"]
        rules.rows = [row for row in rules.rows if not replaced(row)]
        rules.rows.append([cells.get(index, "") for index in range(len(rules.headings))])


def _aliases(cohort: Cohort, typed: str) -> set[str]:
    """Give the ways in which a row may name this student: by id, or by a name that is theirs alone."""
    key = name_key(typed)
    people = [(name_key(s), name_key(name)) for s, name in zip(cohort.students, cohort.names, strict=True)]
    found = [person for person in people if key in person]
    if len(found) != 1:
        return {key}
    identity, name = found[0]
    return {identity, name} if sum(other == name for _, other in people) == 1 else {identity}

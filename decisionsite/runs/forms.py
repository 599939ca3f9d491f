"""Forms made from a method's contract."""

from collections.abc import Mapping
from typing import Any, get_args

from django import forms
from django.core.files.uploadedfile import UploadedFile
from django.http import QueryDict

from decisionsite.core.options import OptionField, describe
from decisionsite.core.pipeline import MAX_SEED
from decisionsite.core.reading import read_to_limit
from decisionsite.core.tables import IGNORED, Encoding, Input, Reading, Source, Table
from decisionsite.runs.models import Run

MOST_RADIO_BUTTONS = 4


def uploaded_source(spec: Input, data: QueryDict, files: Mapping[str, Any]) -> Source | None:
    """Take an input from its file field, or else from the box for pasted cells."""
    upload = files.get(spec.key)
    if isinstance(upload, UploadedFile):
        return Source(upload.name or spec.title, read_to_limit(upload))
    pasted = data.get(f"{spec.key}-pasted", "")
    return Source(f"pasted {spec.key}.tsv", pasted.encode()) if pasted.strip() else None


class OptionsForm(forms.Form):
    def __init__(self, draft: Run, data: QueryDict | None = None) -> None:
        super().__init__(data, initial={**draft.options, "seed": draft.seed}, label_suffix="")
        files = set(draft.files.values_list("input_key", flat=True))
        options = [
            option for option in describe(draft.method.options) if option.is_shown(draft.options, files)
        ]
        self.fields.update({option.name: _form_field(option) for option in options})
        self.fields["seed"] = forms.IntegerField(
            label="Seed of the draw",
            help_text="The same files, settings and seed give the same result.",
            min_value=0,
            max_value=MAX_SEED,
            show_hidden_initial=True,
        )
        self.everyday = [self[option.name] for option in options if not option.advanced]
        self.advanced = [*(self[option.name] for option in options if option.advanced), self["seed"]]

    def apply_to(self, draft: Run) -> None:
        """Take only what was changed on this form, so that a colleague's other changes stay."""
        changes = {name: self.cleaned_data[name] for name in self.changed_data}
        draft.seed = changes.pop("seed", draft.seed)
        draft.options = {**draft.options, **changes}


def _form_field(option: OptionField) -> forms.Field:
    shared: dict[str, Any] = {
        "label": option.title,
        "help_text": option.help,
        "initial": option.default,
        "required": option.kind not in ("boolean", "array") and option.default is not None,
        "show_hidden_initial": True,
    }
    choices = list(option.choices.items())
    automatic = {} if option.default is not None else {"placeholder": "Automatic"}
    match option.kind:
        case "boolean":
            return forms.BooleanField(**shared)
        case "integer":
            return forms.IntegerField(widget=forms.NumberInput(automatic), **shared)
        case "number":
            return forms.FloatField(widget=forms.NumberInput(automatic), **shared)
        case "string":
            widget = forms.RadioSelect if len(choices) <= MOST_RADIO_BUTTONS else forms.Select
            return forms.ChoiceField(choices=choices, widget=widget, **shared)
        case "array":
            return forms.MultipleChoiceField(choices=choices, widget=forms.CheckboxSelectMultiple, **shared)


class ReadingForm(forms.Form):
    """The sheet or encoding of one file, and the role of each of its columns."""

    MOST_COLUMNS = 300

    def __init__(self, spec: Input, table: Table | None, reading: Reading, data: QueryDict | None = None):
        super().__init__(data, prefix=spec.key, label_suffix="")
        self.reading = reading
        if table is not None and table.sheets:
            sheets = [("", "Recognise it"), *((sheet, sheet) for sheet in table.sheets)]
            self.fields["sheet"] = forms.ChoiceField(choices=sheets, required=False, initial=reading.sheet)
        else:
            encodings = [("", "Recognise it"), *((name, name) for name in get_args(Encoding))]
            self.fields["encoding"] = forms.ChoiceField(
                label="Encoding, if letters look wrong",
                choices=encodings,
                required=False,
                initial=reading.encoding,
            )
        self.file_fields = list(self)
        columns = table.columns[: self.MOST_COLUMNS] if table is not None else []
        roles = [role.name for role in spec.roles]
        for column in columns:
            names = dict.fromkeys([*roles, spec.other_columns, column.role, IGNORED])
            self.fields[column.letter] = forms.ChoiceField(
                choices=[(name, name.capitalize()) for name in names],
                initial=column.role,
                widget=forms.Select({"aria-label": f"Role of column {column.letter}, {column.heading}"}),
            )
        self.columns = [(column, self[column.letter]) for column in columns]

    def new_reading(self) -> Reading:
        changes = {name: self.cleaned_data[name] or None for name in self.changed_data}
        if "sheet" in changes:
            # Columns and row numbers mean something else on another sheet.
            return Reading(sheet=changes["sheet"], corrections=self.reading.corrections)
        encoding = changes.pop("encoding", self.reading.encoding)
        return self.reading.model_copy(update={"encoding": encoding, "roles": self.reading.roles | changes})


class MendForm(forms.Form):
    """One click on the check page: accept a suggestion, leave a row out, or take either back."""

    found = forms.CharField(required=False, strip=False)
    meant = forms.CharField(required=False, strip=False)
    row = forms.IntegerField(required=False, min_value=1)
    undo = forms.BooleanField(required=False)

    def applied_to(self, reading: Reading) -> Reading:
        found, meant, row, undo = (self.cleaned_data[name] for name in ("found", "meant", "row", "undo"))
        corrections = {text: fix for text, fix in reading.corrections.items() if text != found}
        left_out = set(reading.left_out) - {row}
        if found and not undo:
            corrections[found] = meant
        if row and not undo:
            left_out.add(row)
        return reading.model_copy(update={"corrections": corrections, "left_out": sorted(left_out)})


class SeenForm(forms.Form):
    """When a page was shown, so that a change from it can go on from what colleagues have run since."""

    seen_at = forms.DateTimeField(required=False)


class RenameForm(forms.Form):
    name = forms.CharField(max_length=200)

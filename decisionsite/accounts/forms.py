from datetime import timedelta
from typing import Any

from allauth.account import forms as allauth
from django import forms
from django.contrib.auth.forms import BaseUserCreationForm, SetPasswordForm
from django.utils import timezone

from decisionsite.accounts.models import Role, User, Workspace

PASSWORD_HELP = "At least 8 characters, and not a common password."


def _reword(form: forms.BaseForm, **labels: str) -> None:
    """Give a library's form the site's own words."""
    for name, label in labels.items():
        field = form.fields[name]
        field.label, field.help_text = label, PASSWORD_HELP if name.endswith("password1") else ""
        field.widget.attrs.pop("placeholder", None)


class SignInForm(allauth.LoginForm):  # type: ignore[misc]
    def __init__(self, *args: Any, **kwargs: Any) -> None:
        super().__init__(*args, **kwargs)
        _reword(self, login="E-mail address", password="Password")


class ChangePasswordForm(allauth.ChangePasswordForm):  # type: ignore[misc]
    def __init__(self, *args: Any, **kwargs: Any) -> None:
        super().__init__(*args, **kwargs)
        _reword(
            self, oldpassword="Current password", password1="New password", password2="New password again"
        )


class ResetPasswordForm(SetPasswordForm):  # type: ignore[type-arg]
    def __init__(self, *args: Any, **kwargs: Any) -> None:
        super().__init__(*args, **kwargs)
        _reword(self, new_password1="New password", new_password2="New password again")


class NewAccountForm(BaseUserCreationForm):  # type: ignore[type-arg]
    class Meta:
        model = User
        fields = ("email",)
        error_messages = {"email": {"unique": "This address has an account. Sign in with it instead."}}

    def __init__(self, *args: Any, **kwargs: Any) -> None:
        super().__init__(*args, **kwargs)
        _reword(self, password1="Password", password2="Password again")

    def clean_email(self) -> str:
        return str(self.cleaned_data["email"]).lower()


class NewWorkspaceForm(forms.ModelForm):  # type: ignore[type-arg]
    class Meta:
        model = Workspace
        fields = ("name",)
        help_texts = {"name": "Such as the name of your department."}


class WorkspaceForm(forms.ModelForm):  # type: ignore[type-arg]
    class Meta:
        model = Workspace
        fields = ("name", "retention_days")
        labels = {"retention_days": "Delete runs after this many days"}
        help_texts = {
            "retention_days": "Counted from the day a run ends. Runs marked final are deleted too. "
            "Leave it empty to keep runs for good."
        }

    def runs_newly_past_retention(self) -> int:
        """Count the runs that saving would delete at once."""
        days = self.cleaned_data["retention_days"]
        if days is None or "retention_days" not in self.changed_data:
            return 0
        workspace: Workspace = self.instance
        return workspace.runs.filter(ended_at__lt=timezone.now() - timedelta(days=days)).count()


class InvitationForm(forms.Form):
    note = forms.CharField(
        label="Who is it for?", max_length=100, required=False, help_text="A reminder for you."
    )
    role = forms.TypedChoiceField(
        coerce=lambda value: Role(int(value)),
        choices=[
            (Role.EDITOR, "Editor: uploads, runs and deletes"),
            (Role.VIEWER, "Viewer: reads and downloads results"),
        ],
    )


class RoleForm(forms.Form):
    role = forms.TypedChoiceField(coerce=lambda value: Role(int(value)), choices=Role.choices)


class TokenForm(forms.Form):
    name = forms.CharField(label="What will use it?", max_length=100)

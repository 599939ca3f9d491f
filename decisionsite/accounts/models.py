"""People, the workspaces they share, and the secrets that let them in."""

import hashlib
import secrets
import uuid
from datetime import timedelta
from typing import ClassVar, Self

from django.contrib.auth.base_user import AbstractBaseUser, BaseUserManager
from django.core.validators import MaxValueValidator, MinValueValidator
from django.db import models
from django.urls import reverse
from django.utils import timezone

INVITATION_LIFE = timedelta(days=7)


def digest_of(secret: str) -> str:
    """Only this is stored, so a copy of the database opens no door."""
    return hashlib.sha256(secret.encode()).hexdigest()


class User(AbstractBaseUser):
    email = models.EmailField("e-mail address", unique=True)

    objects: ClassVar[BaseUserManager[Self]] = BaseUserManager()

    USERNAME_FIELD = EMAIL_FIELD = "email"


class Role(models.IntegerChoices):
    """Each role may do all that the lower ones may."""

    VIEWER = 1
    EDITOR = 2
    OWNER = 3


class Workspace(models.Model):
    id = models.UUIDField(primary_key=True, default=uuid.uuid4, editable=False)
    name = models.CharField(max_length=100)
    retention_days = models.PositiveIntegerField(
        null=True, blank=True, validators=[MinValueValidator(1), MaxValueValidator(36_500)]
    )
    created_at = models.DateTimeField(auto_now_add=True)

    class Meta:
        ordering = ("created_at",)

    def __str__(self) -> str:
        return self.name

    def get_absolute_url(self) -> str:
        return reverse("runs:home", args=[self.pk])

    @classmethod
    def of(cls, user: User) -> models.QuerySet["Workspace"]:
        return cls.objects.filter(memberships__user=user)


class Membership(models.Model):
    workspace = models.ForeignKey(Workspace, models.CASCADE, related_name="memberships")
    user = models.ForeignKey(User, models.CASCADE, related_name="memberships")
    role = models.PositiveSmallIntegerField(choices=Role)

    class Meta:
        constraints = (models.UniqueConstraint(fields=["workspace", "user"], name="one_role_a_member"),)

    def __str__(self) -> str:
        return f"{self.get_role_display()} of {self.workspace_id}"


class Invitation(models.Model):
    """A link that works once. One that names no workspace lets its holder start her own."""

    workspace = models.ForeignKey(Workspace, models.CASCADE, null=True, related_name="invitations")
    role = models.PositiveSmallIntegerField(choices=Role)
    note = models.CharField(max_length=100, blank=True)
    created_by = models.ForeignKey(User, models.CASCADE, null=True, related_name="+")
    digest = models.CharField(max_length=64, unique=True)
    expires_at = models.DateTimeField()

    def __str__(self) -> str:
        return f"Invitation {self.pk}"

    @classmethod
    def issue(
        cls, workspace: Workspace | None, role: Role, note: str = "", created_by: User | None = None
    ) -> str:
        """Make an invitation, and give the path of its link."""
        secret = secrets.token_urlsafe(24)
        cls.objects.create(
            workspace=workspace,
            role=role,
            note=note,
            created_by=created_by,
            digest=digest_of(secret),
            expires_at=timezone.now() + INVITATION_LIFE,
        )
        return reverse("accounts:join", args=[secret])

    @classmethod
    def open(cls) -> models.QuerySet["Invitation"]:
        return cls.objects.filter(expires_at__gt=timezone.now())

    @classmethod
    def find(cls, secret: str) -> "Invitation | None":
        return cls.open().filter(digest=digest_of(secret)).first()


class ApiToken(models.Model):
    """Lets a script act as its user, in all her workspaces."""

    user = models.ForeignKey(User, models.CASCADE, related_name="tokens")
    name = models.CharField(max_length=100)
    digest = models.CharField(max_length=64, unique=True)
    created_at = models.DateTimeField(auto_now_add=True)

    class Meta:
        ordering = ("created_at",)

    def __str__(self) -> str:
        return self.name

    @classmethod
    def issue(cls, user: User, name: str) -> str:
        """Make a token, and give its secret."""
        secret = f"ds_{secrets.token_urlsafe(32)}"
        cls.objects.create(user=user, name=name, digest=digest_of(secret))
        return secret

"""A run, with the files that went into it and what came out."""

import uuid

from django.conf import settings
from django.db import models
from django.db.models.functions import Now
from django.urls import reverse

from decisionsite import catalog
from decisionsite.core.method import AnyMethod
from decisionsite.core.tables import Reading, Source


class Status(models.TextChoices):
    DRAFT = "draft", "Not run yet"
    QUEUED = "queued", "Waiting"
    RUNNING = "running", "Running"
    FINISHED = "finished", "Finished"
    FAILED = "failed", "Failed"
    CANCELLED = "cancelled", "Cancelled"


UNDER_WAY = (Status.QUEUED, Status.RUNNING)


class Lane(models.TextChoices):
    """Each lane has processes of its own, so a quick run never waits behind a long one."""

    QUICK = "quick"
    LONG = "long"

    @classmethod
    def of(cls, method: AnyMethod) -> "Lane":
        return cls.QUICK if method.quick else cls.LONG


class Run(models.Model):
    """Only a draft's files and options change. A rerun is a new row that points to its parent."""

    id = models.UUIDField(primary_key=True, default=uuid.uuid4, editable=False)
    workspace = models.ForeignKey("accounts.Workspace", models.CASCADE, related_name="runs")
    created_by = models.ForeignKey(settings.AUTH_USER_MODEL, models.SET_NULL, null=True, related_name="+")
    parent = models.ForeignKey("self", models.SET_NULL, null=True, related_name="reruns")
    method_key = models.CharField(max_length=40)
    name = models.CharField(max_length=200)
    options = models.JSONField(default=dict)
    seed = models.PositiveIntegerField()
    is_final = models.BooleanField(default=False)

    status = models.CharField(max_length=10, choices=Status, default=Status.DRAFT, db_index=True)
    progress = models.FloatField(default=0)
    activity = models.CharField(max_length=200, blank=True)
    headline = models.TextField(blank=True)
    issues = models.JSONField(default=list, help_text="Why the run failed: a list of Issue records.")
    lane = models.CharField(max_length=5, choices=Lane, default=Lane.LONG)
    attempt = models.PositiveIntegerField(default=0)
    crashes = models.PositiveIntegerField(default=0)
    lost_leases = models.PositiveIntegerField(default=0)
    lease_until = models.DateTimeField(null=True)

    created_at = models.DateTimeField(auto_now_add=True)
    edited_at = models.DateTimeField(auto_now_add=True)
    queued_at = models.DateTimeField(null=True)
    ended_at = models.DateTimeField(null=True)

    class Meta:
        ordering = ("-created_at",)

    def __str__(self) -> str:
        return self.name

    def get_absolute_url(self) -> str:
        return reverse("runs:run", args=[self.pk])

    @property
    def method(self) -> AnyMethod:
        return catalog.load(self.method_key)

    def sources(self) -> dict[str, Source]:
        return {file.input_key: file.source for file in self.files.all()}


class InputFile(models.Model):
    """An upload's bytes live in the database, so that workers need no shared disk."""

    run = models.ForeignKey(Run, models.CASCADE, related_name="files")
    input_key = models.CharField(max_length=40)
    name = models.CharField(max_length=255)
    data = models.BinaryField()
    reading = models.JSONField(default=dict)

    class Meta:
        constraints = (models.UniqueConstraint(fields=["run", "input_key"], name="one_file_an_input"),)

    def __str__(self) -> str:
        return self.name

    @property
    def source(self) -> Source:
        return Source(self.name, bytes(self.data), Reading.model_validate(self.reading))


class StoredOutcome(models.Model):
    """A finished run's ``Outcome``. It is JSON kept as text, because PostgreSQL would reorder its keys."""

    run = models.OneToOneField(Run, models.CASCADE, primary_key=True, related_name="outcome")
    json = models.TextField()

    def __str__(self) -> str:
        return f"Outcome of {self.pk}"


class Heartbeat(models.Model):
    """A worker's sign of life in one lane."""

    worker = models.UUIDField()
    lane = models.CharField(max_length=5, choices=Lane)
    slots = models.PositiveIntegerField()
    alive_until = models.DateTimeField()

    class Meta:
        constraints = (models.UniqueConstraint(fields=["worker", "lane"], name="one_heartbeat_a_lane"),)

    def __str__(self) -> str:
        return f"{self.worker} ({self.lane})"

    @classmethod
    def slots_alive(cls) -> dict[str, int]:
        """Tell how many runs of each lane the living workers can compute at once."""
        alive = cls.objects.filter(alive_until__gt=Now()).values_list("lane").annotate(models.Sum("slots"))
        return dict.fromkeys(Lane.values, 0) | dict(alive)

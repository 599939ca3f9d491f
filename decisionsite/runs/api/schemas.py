"""What the API takes and gives."""

from datetime import datetime
from typing import Any
from uuid import UUID

from pydantic import BaseModel, ConfigDict, Field, Json

from decisionsite.core.errors import Issue
from decisionsite.core.pipeline import MAX_SEED
from decisionsite.core.tables import Reading
from decisionsite.runs import jobs
from decisionsite.runs.models import Run, Status


class Submission(BaseModel):
    """The parts of a submission other than its files."""

    model_config = ConfigDict(extra="forbid")

    name: str = Field("", max_length=200, description="The run’s name on the site.")
    seed: int | None = Field(None, ge=0, le=MAX_SEED, description="Repeats a draw. Default: a new one.")
    options: Json[dict[str, Any]] = Field({}, description="A JSON object of the method’s options.")
    reading: Json[dict[str, Reading]] = Field(
        {}, description="A JSON object that says, for any file, how to read it."
    )


class Refusal(BaseModel):
    detail: str
    issues: list[Issue] = Field([], description="Every mistake in the files or options.")


class WorkspaceSummary(BaseModel):
    id: UUID
    name: str
    role: str = Field(description="Yours: owner, editor or viewer.")


class RunSummary(BaseModel):
    id: UUID
    workspace: UUID
    method: str
    name: str
    seed: int
    status: Status = Field(description="draft, queued, running, finished, failed or cancelled.")
    headline: str = Field(description="A finished run’s answer, in a sentence.")
    created_at: datetime
    ended_at: datetime | None
    page: str = Field(description="The path of the run’s page on the site.")

    @classmethod
    def of(cls, run: Run) -> "RunSummary":
        alike = ("id", "name", "seed", "status", "headline", "created_at", "ended_at")
        renamed = {"workspace": run.workspace_id, "method": run.method_key, "page": run.get_absolute_url()}
        return cls.model_validate({name: getattr(run, name) for name in alike} | renamed)


class RunState(RunSummary):
    progress: float = Field(description="From 0 to 1.")
    activity: str = Field(description="What it is doing, or why it waits.")
    issues: list[Issue] = Field(description="Why it failed.")

    @classmethod
    def of(cls, run: Run) -> "RunState":
        activity = jobs.waiting_reason(run) or run.activity
        return cls(**dict(RunSummary.of(run)), progress=run.progress, activity=activity, issues=run.issues)


class RunList(BaseModel):
    count: int = Field(description="How many runs the workspace has in all.")
    items: list[RunSummary]

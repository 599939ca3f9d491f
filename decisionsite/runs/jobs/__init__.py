"""Runs on their way through the workers. The database row is the truth; the broker only wakes a worker."""

from decisionsite.runs.jobs.queueing import cancel, submit, waiting_reason

__all__ = ["cancel", "submit", "waiting_reason"]

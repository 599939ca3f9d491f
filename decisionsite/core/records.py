"""The base of everything that is stored as JSON."""

from pydantic import BaseModel, ConfigDict


class Record(BaseModel):
    """Immutable, typed data that survives a round trip through JSON, which has no NaN or infinity."""

    # Building a schema on first use keeps the command's start-up short.
    model_config = ConfigDict(frozen=True, extra="forbid", allow_inf_nan=False, defer_build=True)

"""Logs that tell what went wrong and where in the code, but nothing about people."""

import logging
import os
import traceback
from typing import Any


def describe_failure(error: BaseException) -> str:
    """Give a traceback without the exception's message, which may quote an uploaded cell."""
    if os.environ.get("DECISIONSITE_LOG_DETAILS"):
        return "".join(traceback.format_exception(error)).rstrip()
    return "".join(traceback.format_tb(error.__traceback__)) + type(error).__name__


class PrivateFormatter(logging.Formatter):
    def formatMessage(self, record: logging.LogRecord) -> str:  # noqa: N802
        # An address can hold a student's name or the secret of a link, so only its pattern is logged.
        if request := getattr(record, "request", None):
            route = f"/{request.resolver_match.route}" if request.resolver_match else "(no route)"
            record.message = f"{getattr(record, 'status_code', '')} {request.method} {route}"
        return super().formatMessage(record)

    def formatException(self, exc_info: Any) -> str:  # noqa: N802
        return describe_failure(exc_info[1])

"""The site, for any WSGI server."""

import os
import threading
import time
from functools import cache
from typing import Any

from django.core.wsgi import get_wsgi_application

from decisionsite.core import vega

CHARTS_AT_ONCE = 2
SECONDS_TO_REMEMBER = 15 * 60

os.environ.setdefault("DJANGO_SETTINGS_MODULE", "decisionsite.settings")
site = get_wsgi_application()


def application(environ: dict[str, Any], start_response: Any) -> Any:
    # Each process needs its own thread and drawers, and only by its first request has a server surely forked.
    start_background_thread()
    return site(environ, start_response)


@cache
def start_background_thread() -> None:
    threading.Thread(target=_in_background, daemon=True).start()


def _in_background() -> None:
    from decisionsite.runs import outcomes

    vega.start(CHARTS_AT_ONCE)
    # Another process may delete a run whose results and charts this one holds in memory.
    while True:
        time.sleep(SECONDS_TO_REMEMBER)
        outcomes.forget()

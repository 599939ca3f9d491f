"""``decisionsite serve`` and ``decisionsite worker``."""

import ipaddress
import signal
import socket
import threading
import time
import webbrowser
from argparse import Namespace
from collections.abc import Iterator
from contextlib import contextmanager, suppress

import waitress
from django.conf import settings
from django.db import connection
from django.urls import get_resolver

from decisionsite import wsgi
from decisionsite.accounts.models import Invitation, Role, User
from decisionsite.operations import RefusalError, backups, database
from decisionsite.runs.jobs.worker import Worker
from decisionsite.runs.models import Lane
from decisionsite.storage import data_folder

WEB_THREADS = 8
LARGEST_REQUEST = 512 * 2**20


def serve(args: Namespace) -> None:
    listener = _listen(args.listen, args.port)
    backups.upgrade()
    server = waitress.create_server(
        wsgi.application,
        sockets=[listener],
        threads=WEB_THREADS,
        connection_limit=400,
        asyncore_use_poll=True,
        max_request_body_size=LARGEST_REQUEST,
        clear_untrusted_proxy_headers=not settings.PUBLIC_HOST,
    )
    with _working(args):
        wsgi.start_background_thread()
        get_resolver().check()  # Imports every view now, rather than during the first request.
        link = _announce(listener)
        if not args.no_browser and not settings.PUBLIC_HOST:
            threading.Thread(target=webbrowser.open, args=[link], daemon=True).start()
        server.run()


def work(args: Namespace) -> None:
    if not args.quick + args.long:
        raise RefusalError("This worker would do nothing. Give --quick or --long a number above 0.")
    database.require_current()
    with _working(args):
        print("The worker is running. Stop it with Ctrl-C.", flush=True)
        while True:
            time.sleep(60)


@contextmanager
def _working(args: Namespace) -> Iterator[None]:
    """Keep a worker going until Ctrl-C, or a service manager, says stop."""
    stop_signals = (signal.SIGINT, signal.SIGTERM)
    for number in stop_signals:
        signal.signal(number, signal.default_int_handler)
    worker = Worker({Lane.QUICK: args.quick, Lane.LONG: args.long})
    try:
        with suppress(KeyboardInterrupt):
            worker.start()
            yield
    finally:
        for number in stop_signals:
            signal.signal(number, signal.SIG_DFL)
        worker.stop()


def _listen(address: str, port: int) -> socket.socket:
    try:
        parsed = ipaddress.ip_address("127.0.0.1" if address == "localhost" else address)
    except ValueError:
        raise RefusalError(f"“{address}” is not an IP address. Give --listen one, such as 0.0.0.0.") from None
    if not parsed.is_loopback and not settings.PUBLIC_HOST:
        raise RefusalError(
            "Serving other machines needs a host name, and HTTPS in front. "
            "Set DECISIONSITE_HOST, as docs/deployment.md describes."
        )
    family = socket.AF_INET6 if parsed.version == 6 else socket.AF_INET
    try:
        return socket.create_server((str(parsed), port), family=family)
    except OSError as error:
        raise RefusalError(
            f"Port {port} cannot be used: {error.strerror}. The site may be running already; "
            "if not, choose another port with --port."
        ) from None


def _announce(listener: socket.socket) -> str:
    """Say where the site is, and give the address that a browser should open."""
    host, port = listener.getsockname()[:2]
    local = f"http://[{host}]:{port}" if listener.family == socket.AF_INET6 else f"http://{host}:{port}"
    origin = f"https://{settings.PUBLIC_HOST}" if settings.PUBLIC_HOST else local
    link = f"{origin}/"
    lines = [f"Decision Site is running at {link} and stops with Ctrl-C."]
    if connection.vendor == "sqlite":
        lines.append(f"It keeps its data in {data_folder()}")
    if not User.objects.exists():
        Invitation.objects.all().delete()
        link = origin + Invitation.issue(None, Role.OWNER)
        lines.append(f"Create the first account with this link, which works once:\n\n    {link}\n")
    print("\n".join(lines), flush=True)
    return link

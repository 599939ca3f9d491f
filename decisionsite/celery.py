"""The Celery application. The database holds the queue; the broker only tells workers to look at it."""

from celery import Celery
from django.conf import settings
from kombu.common import Broadcast

WAKE_TASK = "decisionsite.wake"
# Every worker hears of every run, so a busy one never holds back work that an idle one could do.
ALL_WORKERS = Broadcast("decisionsite")

app = Celery("decisionsite", broker=settings.REDIS_URL or "memory://localhost", fixups=())
app.conf.update(
    task_queues=[ALL_WORKERS],
    task_default_queue="decisionsite",
    task_ignore_result=True,
    task_publish_retry=False,
    worker_prefetch_multiplier=0,
    worker_enable_remote_control=False,
    worker_cancel_long_running_tasks_on_connection_loss=False,
    broker_connection_retry_on_startup=True,
    broker_connection_max_retries=None,
    broker_transport_options=(
        {"socket_timeout": 1, "socket_connect_timeout": 1, "max_retries": 0}
        if settings.REDIS_URL
        else {"polling_interval": 0.01}
    ),
)

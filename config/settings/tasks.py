"""Celery. Beat does the scheduled tasks itself, and calls every worker to the backlog."""

from kombu.common import Broadcast

from config import environment as env
from config.settings.storage import REDIS_URL

CELERY_BROKER_URL = env.broker_url(REDIS_URL)
CELERY_TASK_QUEUES = [Broadcast("backlog")]
CELERY_TASK_DEFAULT_QUEUE = "backlog"
CELERY_TASK_IGNORE_RESULT = True
CELERY_BROKER_TRANSPORT_OPTIONS = {
    "socket_timeout": 5,
    "socket_connect_timeout": 2,
    "global_keyprefix": "golf:",  # Another program's Celery may use the same Redis.
}
CELERY_BROKER_CONNECTION_MAX_RETRIES = None
CELERY_BROKER_CONNECTION_RETRY_ON_STARTUP = True
CELERY_WORKER_CANCEL_LONG_RUNNING_TASKS_ON_CONNECTION_LOSS = True  # Celery 6's default.
CELERY_BEAT_ENABLE_REMOTE_CONTROL = bool(REDIS_URL)  # So that a health check can ping it.
# Every task is idempotent and due at start-up, so beat has no state worth a file.
CELERY_BEAT_SCHEDULER = "ops.processes.scheduling:WorkingScheduler"

"""What only one server can have: its data folder and its port."""

import contextlib
import errno
import socket
from collections.abc import Iterator

from django.conf import settings
from filelock import FileLock, Timeout

from retrieval.errors import AirdateError


@contextlib.contextmanager
def sole_server() -> Iterator[None]:
    lock = FileLock(settings.DATA_DIR / "serve.lock")
    try:
        lock.acquire(blocking=False)
    except Timeout:
        raise AirdateError(
            f"Airdate is already running on {settings.DATA_DIR}. Stop it, or choose another AIRDATE_DATA."
        ) from None
    try:
        yield
    finally:
        lock.release()


def listen(host: str, port: int) -> socket.socket:
    """The site's process inherits this socket, so visitors wait while it restarts and are not refused."""
    try:
        return socket.create_server((host, port), family=socket.AF_INET6 if ":" in host else socket.AF_INET)
    except (OSError, OverflowError) as error:
        if getattr(error, "errno", None) == errno.EADDRINUSE:
            raise AirdateError(f"Port {port} is taken by another program. Choose one with --port.") from None
        raise AirdateError(f"Cannot listen on {host}, port {port}: {error}") from None

"""Telling a job that failed from one that only has to wait."""

import errno
import os
import shutil
from collections.abc import Iterator

from django.conf import settings
from django.db import InterfaceError, OperationalError

from retrieval.errors import AirdateError

RESERVE_BYTES = 100 * 2**20  # left to the database, so that people can still sign in and make room
DISK_FULL = "The disk is full. Work goes on by itself when there is room."
# Native libraries pass the system's error on as text.
DISK_FULL_SIGNS = (os.strerror(errno.ENOSPC), os.strerror(errno.EDQUOT), "disk is full")


def disk_is_full() -> bool:
    return shutil.disk_usage(settings.DATA_DIR).free < RESERVE_BYTES


def obstacle(error: BaseException) -> str | None:
    """What stood in the way, if it is no fault of the job and will pass."""
    if disk_is_full() or any(sign in str(cause) for cause in causes(error) for sign in DISK_FULL_SIGNS):
        return DISK_FULL
    if any(isinstance(cause, OperationalError | InterfaceError) for cause in causes(error)):
        return f"The database is out of reach: {reason(error)}"
    return None


def causes(error: BaseException | None) -> Iterator[BaseException]:
    while error:
        yield error
        error = error.__cause__ or error.__context__


def reason(error: BaseException) -> str:
    message = " ".join(str(error).split())
    if isinstance(error, AirdateError | OSError | OperationalError | InterfaceError):
        return message
    return f"Unexpected {type(error).__name__}: {message[:300]}. The server's log has the details."

"""A PostgreSQL and a Redis of one's own, from the installed programs, on private sockets."""

import contextlib
import os
import secrets
import shutil
import signal
import subprocess
import tempfile
from collections.abc import Callable, Iterator
from pathlib import Path
from urllib.parse import quote

import psycopg

from archive.server import broker
from benchmarks.installation import until


def postgres_folder() -> Path | None:
    """Debian keeps the server's programs off the PATH."""
    initdb = shutil.which("initdb") or max(Path("/usr/lib/postgresql").glob("*/bin/initdb"), default=None)
    return Path(initdb).resolve().parent if initdb else None


@contextlib.contextmanager
def postgres() -> Iterator[Callable[[], str]]:
    """Yields a function that makes an empty database and returns its URL."""
    programs, user = postgres_folder(), "nobody" if os.geteuid() == 0 else None  # it refuses to run as root
    assert programs, "PostgreSQL is not installed"
    with tempfile.TemporaryDirectory(dir="/tmp") as folder:
        if user:
            shutil.chown(folder, user)
        initdb = [
            programs / "initdb",
            "data",
            "--username=airdate",
            "--auth=trust",
            "--no-sync",
            "-E",
            "UTF8",
        ]
        subprocess.run(initdb, cwd=folder, user=user, check=True, capture_output=True)
        options = ["-D", "data", "-k", folder, "-c", "listen_addresses=", "-c", "fsync=off"]
        url = f"postgres://airdate@{quote(folder, safe='')}"
        with running([programs / "postgres", *options], folder, user):
            until(
                lambda: subprocess.call([programs / "pg_isready", "-q", "-h", folder]) == 0, "it answers", 60
            )
            yield lambda: new_database(url)


def new_database(url: str) -> str:
    name = f"archive_{secrets.token_hex(4)}"
    with psycopg.connect(f"{url}/postgres", autocommit=True) as connection:
        connection.execute(f"CREATE DATABASE {name}")
    return f"{url}/{name}"


@contextlib.contextmanager
def redis() -> Iterator[str]:
    with tempfile.TemporaryDirectory(dir="/tmp") as folder:
        socket = Path(folder, "socket")
        with running([*broker.command(socket)], folder):
            until(socket.exists, "Redis listens", 60)
            yield f"unix://{socket}"


@contextlib.contextmanager
def running(command: list[str | Path], folder: str, user: str | None = None) -> Iterator[None]:
    quiet = subprocess.DEVNULL
    with subprocess.Popen(command, cwd=folder, user=user, stdout=quiet, stderr=quiet) as process:
        try:
            yield
        finally:
            process.send_signal(signal.SIGINT)

"""An archive driven from outside, as an administrator would: by commands, signals and HTTP."""

import contextlib
import json
import os
import re
import signal
import sqlite3
import subprocess
import sys
import time
import urllib.request
from collections.abc import Callable
from pathlib import Path
from typing import Any, Self, TypeVar

import psutil
import psycopg

T = TypeVar("T")
PATIENCE_SECONDS = 300
# What tells the server's processes apart, in their command lines.
ROLES = {
    "site": "archive.server.site",
    "recognition worker": "--lane recognition",
    "media worker": "--lane media",
    "chores worker": "--lane chores",
    "queue server": "-server",
}


def until(
    condition: Callable[[], T | None], what: str, seconds: float = PATIENCE_SECONDS, pause: float = 0.1
) -> T:
    deadline = time.monotonic() + seconds
    while not (result := condition()):
        if time.monotonic() > deadline:
            raise TimeoutError(f"Waited in vain until {what}.")
        time.sleep(pause)
    return result


class Installation:
    """Each process that it starts leads its own group, and ends with the `with` block."""

    def __init__(self, folder: Path, **environment: str) -> None:
        folder.mkdir(parents=True, exist_ok=True)
        self.data, self.log = folder / "data", folder / "log"
        foreign = ("AIRDATE_", "DATABASE_URL", "REDIS_URL", "DJANGO_")
        self.environment = {name: value for name, value in os.environ.items() if not name.startswith(foreign)}
        self.environment |= {"AIRDATE_DATA": str(self.data), **environment}
        self.started: list[subprocess.Popen[bytes]] = []
        self.port = 0
        self.program = [sys.executable, str(Path(__file__).parents[1] / "manage.py")]

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *_: object) -> None:
        for process in self.started:
            if process.poll() is None:
                process.terminate()
                with contextlib.suppress(subprocess.TimeoutExpired):
                    process.wait(20)
            if process.poll() is None:
                kill_group(process)

    def attempt(self, *arguments: object) -> subprocess.CompletedProcess[str]:
        command = [*self.program, *map(str, arguments)]
        return subprocess.run(command, env=self.environment, capture_output=True, text=True)

    def run(self, *arguments: object) -> str:
        done = self.attempt(*arguments)
        if done.returncode:
            raise RuntimeError(f"airdate {arguments[0]} failed: {done.stdout}{done.stderr}")
        return done.stdout

    def start(self, *arguments: object, core: int | None = None) -> subprocess.Popen[bytes]:
        pinning = [] if core is None else ["taskset", "--cpu-list", str(core)]
        with self.log.open("ab") as log:
            command = [*pinning, *self.program, *map(str, arguments)]
            process = subprocess.Popen(command, env=self.environment, stdout=log, stderr=log, process_group=0)
        self.started.append(process)
        return process

    def serve(self, *arguments: object) -> subprocess.Popen[bytes]:
        """Returns once the server has announced itself."""
        seen = len(self.output)
        self.server = self.start("serve", "--port", self.port, *arguments)
        until(lambda: "Airdate is at" in self.output[seen:] or self.server.poll() is not None, "it starts")
        if self.server.poll() is not None:
            raise RuntimeError(f"airdate serve ended: {self.output[seen:]}")
        sockets = psutil.Process(self.server.pid).net_connections("tcp")
        self.port = next(each.laddr.port for each in sockets if each.status == psutil.CONN_LISTEN)
        return self.server

    @property
    def output(self) -> str:
        return self.log.read_text(errors="replace") if self.log.exists() else ""

    @property
    def url(self) -> str:
        return f"http://127.0.0.1:{self.port}"

    @property
    def welcome_link(self) -> str:
        return re.findall(r"one-time link: (\S+)", self.output)[-1]

    def process(self, role: str) -> psutil.Process | None:
        for child in psutil.Process(self.server.pid).children():
            with contextlib.suppress(psutil.NoSuchProcess):
                if ROLES[role] in (child.name() if role == "queue server" else " ".join(child.cmdline())):
                    return child
        return None

    def get(self, path: str) -> Any:
        """The JSON of a good answer, or None."""
        try:
            with urllib.request.build_opener(urllib.request.ProxyHandler({})).open(self.url + path) as reply:
                return json.load(reply)
        except OSError:
            return None

    def await_health(self) -> None:
        until(lambda: self.get("/healthz"), "the server is healthy")

    def rows(self, query: str) -> list[tuple[Any, ...]]:
        url = self.environment.get("DATABASE_URL")
        database = psycopg.connect(url) if url else sqlite3.connect(self.data / "airdate.sqlite3", timeout=60)
        with contextlib.closing(database):
            return list(database.execute(query))

    def count(self, rows: str) -> int:
        return int(self.rows(f"SELECT count(*) FROM {rows}")[0][0])


def kill_group(process: subprocess.Popen[bytes]) -> None:
    os.killpg(process.pid, signal.SIGKILL)
    process.wait()

"""Starting processes, replacing those that die, and ending them."""

import logging
import os
import subprocess
import sys
import time
from collections.abc import Sequence
from dataclasses import dataclass
from pathlib import Path

from django.conf import settings

logger = logging.getLogger(__name__)

LEASH = Path(__file__).with_name("leash.py")
STEADY_SECONDS = 30
LONGEST_PAUSE_SECONDS = 60
STOP_SECONDS = 5


@dataclass
class Child:
    name: str
    command: list[str]
    descriptors: Sequence[int] = ()
    process: subprocess.Popen[bytes] | None = None
    start_at: float = 0
    pause: float = 0

    def keep_running(self) -> None:
        if self.process and (status := self.process.poll()) is not None:
            self.process = None
            # One that gives up by itself will do so again until the cause is mended, so wait ever longer.
            gave_up = status > 0 and time.monotonic() - self.start_at < STEADY_SECONDS
            self.pause = min(2 * self.pause + 1, LONGEST_PAUSE_SECONDS) if gave_up else 0
            self.start_at = time.monotonic() + self.pause
            logger.warning("The %s ended with status %s. Starting it again.", self.name, status)
        if not self.process and time.monotonic() >= self.start_at:
            self.start()

    def start(self) -> None:
        self.start_at = time.monotonic()
        self.process = subprocess.Popen(
            [sys.executable, "-I", "-S", str(LEASH), str(os.getpid()), *self.command],
            stdin=subprocess.DEVNULL,
            pass_fds=self.descriptors,
            env=environment(),
        )


def python(module: str, *arguments: str) -> list[str]:
    return [sys.executable, "-P", "-m", module, *arguments]


def environment() -> dict[str, str]:
    own = {"AIRDATE_DATA": str(settings.DATA_DIR)}
    if settings.IN_CHECKOUT:  # `manage.py` also runs where the project is not installed
        paths = [str(settings.CHECKOUT), os.environ.get("PYTHONPATH")]
        own["PYTHONPATH"] = os.pathsep.join(filter(None, paths))
    return {**os.environ, **own}


def stop(children: Sequence[Child]) -> None:
    processes = [child.process for child in children if child.process]
    for process in processes:
        process.terminate()
    deadline = time.monotonic() + STOP_SECONDS
    for process in processes:
        try:
            process.wait(max(deadline - time.monotonic(), 0))
        except subprocess.TimeoutExpired:
            process.kill()
            process.wait()

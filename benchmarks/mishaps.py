"""What the fault run does to its own server."""

import contextlib
import subprocess
import time
from collections.abc import Callable, Iterator
from functools import partial
from pathlib import Path

from redis import Redis

from benchmarks.installation import ROLES, Installation, kill_group, until

FULL_SECONDS = 4


def kill(role: str, site: Installation) -> None:
    until(lambda: site.process(role), f"the {role} runs").kill()


def kill_everything(site: Installation) -> None:
    kill_group(site.server)
    site.serve()


def empty_the_queue(site: Installation) -> None:
    with Redis(unix_socket_path=str((site.data / "run" / "queue" / "socket").resolve())) as queue:
        queue.flushall()


def damage(folder: str, site: Installation) -> None:
    """Cut every file to half its length, as a power failure might."""
    files = [path for path in (site.data / folder).rglob("*") if path.is_file()]
    assert files, f"there is nothing to damage in {folder}"
    for path in files:
        with contextlib.suppress(FileNotFoundError), path.open("r+b") as file:
            file.truncate(path.stat().st_size // 2)


def fill_the_disk(site: Installation) -> None:
    assert site.data.is_mount(), "only a disk of the run's own may be filled"
    filler, deadline = site.data / "filler", time.monotonic() + FULL_SECONDS
    with filler.open("wb", buffering=0) as file:
        while time.monotonic() < deadline:
            try:
                file.write(bytes(2**20))
            except OSError:
                time.sleep(0.05)
    filler.unlink()


@contextlib.contextmanager
def small_disk(folder: Path, megabytes: int = 400) -> Iterator[bool]:
    """Mount a tmpfs on the folder, and say whether that was allowed. It takes root."""
    folder.mkdir()
    options = ["-t", "tmpfs", "-o", f"size={megabytes}m,mode=700"]
    is_mounted = subprocess.run(["mount", *options, "tmpfs", folder], capture_output=True).returncode == 0
    try:
        yield is_mounted
    finally:
        if is_mounted:
            subprocess.run(["umount", "--lazy", folder], check=True)


Mishap = Callable[[Installation], None]
KILLS: dict[str, Mishap] = {
    "kill the process group": kill_everything,
    **{f"kill the {role}": partial(kill, role) for role in ROLES},
}
DAMAGE: dict[str, Mishap] = {
    "empty Redis": empty_the_queue,
    "fill the disk": fill_the_disk,
    "damage the transcript index": partial(damage, "transcript-index"),
    "damage the news index": partial(damage, "article-index"),
    "damage the frame cache": partial(damage, "frames"),
}

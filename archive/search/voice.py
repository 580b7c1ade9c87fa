"""Search by voice. The model runs in a process of its own, so the site neither holds nor risks its memory."""

import subprocess
import sys
import tempfile
import threading
from pathlib import Path

from retrieval.errors import AirdateError

MAX_SECONDS = 15
MAX_BYTES = 2_000_000
PATIENCE_SECONDS = 90
REFUSED = 3  # the exit status that comes with a message for the user

_one_at_a_time = threading.Lock()


class Busy(AirdateError):
    pass


def dictated(recording: bytes, language: str) -> str:
    if not _one_at_a_time.acquire(blocking=False):
        raise Busy("Someone else is searching by voice. Try again in a moment.")
    try:
        with tempfile.TemporaryDirectory() as folder:
            (file := Path(folder, "recording")).write_bytes(recording)
            command = [sys.executable, "-X", "utf8", "-P", "-m", __name__, str(file), language]
            done = subprocess.run(command, capture_output=True, encoding="utf-8", timeout=PATIENCE_SECONDS)
    except subprocess.TimeoutExpired:
        raise Busy("The recognizer is not ready yet. Try again later.") from None
    finally:
        _one_at_a_time.release()
    if done.returncode == REFUSED:
        raise AirdateError(done.stdout)
    if done.returncode:
        raise RuntimeError(f"Dictation failed: {done.stderr}")
    return done.stdout


def _hear(path: Path, language: str) -> str:
    from recognizer.audio import probe

    if probe(path).duration > MAX_SECONDS + 1:  # a browser stops a little late
        raise AirdateError(f"A spoken search can be at most {MAX_SECONDS} seconds long.")
    import django

    django.setup()
    from recognizer.pipeline import dictate

    if not (text := dictate(path, language).strip(" .,!?")):
        raise AirdateError("No words were heard. Try again closer to the microphone.")
    return text


if __name__ == "__main__":
    try:
        sys.stdout.write(_hear(Path(sys.argv[1]), sys.argv[2]))
    except AirdateError as error:
        sys.stdout.write(str(error))
        sys.exit(REFUSED)

import os
from argparse import ArgumentParser
from typing import Any

from django.conf import settings

from archive.jobs.kinds import CHORES, LANES, MEDIA, RECOGNITION, SCHEDULER
from retrieval.commands import AirdateCommand
from retrieval.errors import AirdateError

NICENESS = {RECOGNITION: 5, MEDIA: 10, CHORES: 0}  # visitors come first, then transcripts


class Command(AirdateCommand):
    help = "Add a recognition worker, on this machine or another."

    def add_arguments(self, parser: ArgumentParser) -> None:
        parser.add_argument("--lane", choices=LANES, default=RECOGNITION, help="the kind of work to take")

    def handle(self, *, lane: str, **options: Any) -> None:
        from archive.jobs import lanes, presence
        from archive.server import broker

        broker.require(seconds=2)
        self.require_shared_folder()
        os.nice(NICENESS[lane])
        with presence.enlisted(lane) as worker:
            lanes.leave_on_signal(worker)
            if lane == RECOGNITION:
                from recognizer.acoustic.model import prepare_model

                prepare_model()
            lanes.work(worker)

    def require_shared_folder(self) -> None:
        """Without the server's media, this worker would take every job only to fail it."""
        from archive.jobs import presence

        servers = [worker for worker in presence.living() if worker.lane == SCHEDULER]
        if not servers:
            self.stderr.write(
                "No server uses this database yet. If one runs, set DATABASE_URL as it does.", str
            )
        elif not any(presence.lock_of(server).exists() for server in servers):
            raise AirdateError(
                f"{settings.DATA_DIR} is not the server's data folder. Set AIRDATE_DATA to it."
            )

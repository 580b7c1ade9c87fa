import os
from argparse import ArgumentParser
from typing import Any

from archive.jobs.kinds import CHORES, LANES, MEDIA, RECOGNITION
from retrieval.commands import AirdateCommand

NICENESS = {RECOGNITION: 5, MEDIA: 10, CHORES: 0}  # visitors come first, then transcripts


class Command(AirdateCommand):
    help = "Add a recognition worker, on this machine or another."

    def add_arguments(self, parser: ArgumentParser) -> None:
        parser.add_argument("--lane", choices=LANES, default=RECOGNITION, help="the kind of work to take")

    def handle(self, *, lane: str, **options: Any) -> None:
        from archive.jobs import lanes, presence
        from archive.server import broker

        broker.require(seconds=5)
        os.nice(NICENESS[lane])
        with presence.enlisted(lane) as worker:
            lanes.leave_on_signal(worker)
            if lane == RECOGNITION:
                self.prepare_model()
            lanes.work(worker)

    def prepare_model(self) -> None:
        from recognizer.acoustic.model import prepare_model

        with self.progress("Fetching and converting the speech model") as progress:
            prepare_model(progress)

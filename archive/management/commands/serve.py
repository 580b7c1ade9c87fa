from argparse import ArgumentParser
from typing import Any

from django.conf import settings

from archive.accounts import first_administrator_path
from archive.jobs.queue import enqueue
from retrieval.commands import AirdateCommand


class Command(AirdateCommand):
    help = "Run the site, the workers and the scheduler until Ctrl-C."

    def add_arguments(self, parser: ArgumentParser) -> None:
        parser.add_argument("--demo", action="store_true", help="add a short fictional bulletin and its news")
        parser.add_argument("--port", type=int, default=8000, help="default 8000; 0 takes any free one")
        parser.add_argument("--host", default="127.0.0.1", help="the address to listen on; default loopback")
        parser.add_argument(
            "--workers", type=int, default=1, help="recognition workers; default 1, which uses every core"
        )

    def handle(self, *, demo: bool, port: int, host: str, workers: int, **options: Any) -> None:
        from archive.server import claims, serving

        with claims.sole_server(), claims.listen(host, port) as listener:
            if demo:
                enqueue("demo")
            local = {"0.0.0.0": "127.0.0.1", "::": "[::1]", "::1": "[::1]"}.get(host, host)
            address = settings.SITE_URL or f"http://{local}:{listener.getsockname()[1]}"
            serving.serve(listener, workers, lambda: self.announce(address))

    def announce(self, address: str) -> None:
        lines = [f"Airdate is at {address}/ and keeps its data in {settings.DATA_DIR}. Ctrl-C stops it."]
        if path := first_administrator_path():
            lines.append(f"Create the first administrator with this one-time link: {address}{path}")
        self.stdout.write("\n".join(lines))
        self.stdout.flush()

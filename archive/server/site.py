"""The web server's process: `python -m archive.server.site DESCRIPTOR` serves on `serve`'s socket."""

import shutil
import socket
import sys
import tempfile
from typing import Any

import waitress
from django.conf import settings
from django.core.wsgi import get_wsgi_application
from django.urls import get_resolver

from archive.intake.staging import MAX_BYTES

THREADS = 8
CONNECTIONS = 500
FORM_BYTES = 2**26  # beside a file of the largest size: its captions and fields


def proxy_options() -> dict[str, Any]:
    """Only the proxy may say who the visitor is. The rate limits count by that address."""
    if not settings.PROXY:
        return {}
    return {"trusted_proxy": settings.PROXY, "trusted_proxy_headers": "x-forwarded-for x-forwarded-proto"}


def spool_beside_the_archive() -> None:
    """Uploads may be larger than /tmp, which is often kept in memory."""
    folder = settings.DATA_DIR / "run" / "uploads"
    shutil.rmtree(folder, ignore_errors=True)
    folder.mkdir(parents=True, exist_ok=True)
    tempfile.tempdir = str(folder)


def main() -> None:
    application = get_wsgi_application()
    from archive.server.admission import Channel  # needs the models

    spool_beside_the_archive()
    get_resolver().check()  # imports the pages now, not while the first visitor waits
    server = waitress.create_server(
        application,
        sockets=[socket.socket(fileno=int(sys.argv[1]))],
        threads=THREADS,
        connection_limit=CONNECTIONS,
        asyncore_use_poll=True,
        max_request_body_size=MAX_BYTES + FORM_BYTES,
        ident="Airdate",
        **proxy_options(),
    )
    server.channel_class = Channel
    server.run()


if __name__ == "__main__":
    main()

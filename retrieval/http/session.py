"""A session that connects only to the address that it checked, and hangs up at a deadline."""

import contextlib
import http.client
import os
import socket
import threading
import time
from collections.abc import Iterator
from typing import Any

from django.conf import settings
from requests_hardened import Config, HTTPSession


class _Response(http.client.HTTPResponse):
    def _read_status(self) -> tuple[str, int, str]:
        if self.fp.peek(4).startswith(b"ICY "):  # SHOUTcast's name for HTTP/1.0
            return "HTTP/1.0", int(self.fp.readline(200)[4:7]), ""
        return super()._read_status()  # type: ignore[misc]


class Session(HTTPSession):
    """A read timeout alone lets a server that drips bytes hold a connection for ever."""

    def __init__(self, seconds: float, silence: float) -> None:
        super().__init__(
            Config(
                ip_filter_enable=not settings.FETCH_PRIVATE,
                ip_filter_allow_loopback_ips=False,
                never_redirect=True,
                default_timeout=(min(seconds, silence), min(seconds, silence)),
            )
        )
        self.trust_env = False  # a proxy would get round the address check, and .netrc would leak
        self.verify = os.environ.get("REQUESTS_CA_BUNDLE") or True
        self.expired = False
        self._sockets: list[socket.socket] = []
        for adapter in self.adapters.values():
            pools = adapter.poolmanager
            pools.pool_classes_by_scheme = {
                scheme: self._watched(pool) for scheme, pool in pools.pool_classes_by_scheme.items()
            }
        self._start_clock(seconds)

    def _start_clock(self, seconds: float) -> None:
        self._deadline = time.monotonic() + seconds
        self._timer = threading.Timer(seconds, self._hang_up)
        self._timer.daemon = True
        self._timer.start()

    @contextlib.contextmanager
    def clock_stopped(self) -> Iterator[None]:
        """For waiting that is not the server's doing."""
        self._timer.cancel()
        left = self._deadline - time.monotonic()
        yield
        self._start_clock(left)

    def _watched(self, pool: Any) -> type:
        session = self

        class Connection(pool.ConnectionCls):
            response_class = _Response

            def _new_conn(self) -> socket.socket:
                connected = super()._new_conn()
                session._sockets.append(connected.dup())  # TLS takes the original over
                if session.expired:
                    session._hang_up()
                return connected

        return type(pool.__name__, (pool,), {"ConnectionCls": Connection})

    def _hang_up(self) -> None:
        self.expired = True
        for connected in self._sockets:
            with contextlib.suppress(OSError):
                connected.shutdown(socket.SHUT_RDWR)

    def resolve_redirects(self, *_: Any, **__: Any) -> Any:
        """Requests would read a redirect's whole body, however large, even when it follows none."""
        return iter(())

    def close(self) -> None:
        self._timer.cancel()
        super().close()
        for connected in self._sockets:
            connected.close()

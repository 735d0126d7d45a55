"""Adds the limits that uvicorn's connection lacks: on a request's head, and on an answer that nobody reads."""

import asyncio

import httptools
from uvicorn.protocols.http.httptools_impl import HttpToolsProtocol

from slotsmith.app.api.admission import ARRIVED

_MOST_HEAD_BYTES, _MOST_PIPELINED = 1_000_000, 64


class LimitedConnection(HttpToolsProtocol):
    """Serves one client's connection. The application's lifespan gives it `read_seconds`."""

    _timer: asyncio.TimerHandle | None = None
    _head_bytes = 0  # This counts from the last byte of a body, so that trailers count too.
    _last_request = False

    def connection_made(self, transport: asyncio.Transport) -> None:  # type: ignore[override]
        super().connection_made(transport)
        self._start_timer()

    def connection_lost(self, exc: Exception | None) -> None:
        self._stop_timer()
        super().connection_lost(exc)

    def data_received(self, data: bytes) -> None:
        self._head_bytes += len(data)
        self._unset_keepalive_if_required()
        try:
            while data:
                data = self._parse(data)
        except httptools.HttpParserError:
            self.send_400_response("Invalid HTTP request received.")
        if self._head_bytes > _MOST_HEAD_BYTES:
            self.send_400_response("The request's head is too large.")

    def _parse(self, data: bytes) -> bytes:
        """Returns what is left to parse.

        Java's client and `curl --http2` offer an upgrade, after which httptools skips the body. So such a request
        is parsed again without the offer.
        """
        try:
            self.parser.feed_data(data)
        except httptools.HttpParserUpgrade as offer:
            start = b"%b %b HTTP/%b" % (self.parser.get_method(), self.url, self.parser.get_http_version().encode())
            headers = [b"%b: %b" % header for header in self.headers if header[0] != b"upgrade"]
            self.parser = httptools.HttpRequestParser(self)
            self.parser.set_dangerous_leniencies(lenient_data_after_close=True)  # uvicorn sets this on its own.
            return b"\r\n".join([start, *headers, b"", data[offer.args[0] :]])
        return b""

    def on_headers_complete(self) -> None:
        if len(self.pipeline) >= _MOST_PIPELINED or self.parser.get_method() == b"CONNECT":
            raise OverflowError  # The parser then refuses the connection.
        if self.parser.should_upgrade():
            return
        super().on_headers_complete()
        # Closing on an unread body resets the connection, and the client then loses a refusal that came early.
        if self.cycle and not self.cycle.keep_alive:
            self._last_request = self.cycle.keep_alive = True

    def on_body(self, body: bytes) -> None:
        self._head_bytes = 0
        super().on_body(body)

    def on_message_complete(self) -> None:
        if self.parser.should_upgrade():
            return
        self._head_bytes = 0
        self.scope[ARRIVED] = True  # type: ignore[literal-required]
        super().on_message_complete()
        if self._last_request:
            self.shutdown()

    def on_response_complete(self) -> None:
        super().on_response_complete()
        self._start_timer()

    def pause_writing(self) -> None:
        super().pause_writing()
        self._start_timer()

    def _start_timer(self) -> None:
        self._stop_timer()
        if self in self.connections:
            unsent = self.transport.get_write_buffer_size()
            self._timer = self.loop.call_later(self.app_state["read_seconds"], self._look, unsent)

    def _stop_timer(self) -> None:
        if self._timer:
            self._timer.cancel()

    def _look(self, unsent_before: int) -> None:
        """Ends the connection, unless the client is reading its answer or waiting for one."""
        unsent = self.transport.get_write_buffer_size()
        if unsent < unsent_before:
            self._start_timer()
        elif unsent or self.cycle is None or self.cycle.response_complete:
            self.transport.abort()

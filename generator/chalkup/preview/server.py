"""Serving a built folder, and telling open pages when it has been built again."""

import errno
import json
import mimetypes
import os
import re
import socket
import sys
import threading
import time
from http import HTTPStatus
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer
from pathlib import Path
from socketserver import TCPServer
from typing import Any
from urllib.parse import unquote

from chalkup.source.faults import Refusal
from chalkup.source.files import nfc
from chalkup.source.patterns import regex

LIVE_SCRIPT = Path(__file__).with_name("live.js")
BARE_PAGE = b'<!doctype html><html lang="en"><meta charset="utf-8"><title>Not built</title><body>'
# A web page can point a name of its own at this computer, and must not read the site that way.
OWN_HOST = regex(r"([\w.-]*\.)?localhost|[\d.]+|\[[\da-f:]+\]", re.IGNORECASE)


class PreviewServer(ThreadingHTTPServer):
    allow_reuse_address = os.name != "nt"  # there it would let two servers share a port

    def __init__(self, host: str, port: int, folder: str) -> None:
        self.folder, self.host = Path(folder), host
        self.news: dict[str, str | bool] = {"version": "", "faults": ""}
        self.changed = threading.Condition()
        self.address_family = socket.AF_INET6 if ":" in host else socket.AF_INET
        try:
            super().__init__((host, port), _Handler)
        except OSError as error:
            if error.errno == errno.EADDRINUSE:
                raise Refusal(
                    f"port {port} is in use", f"stop what is using it, or pass --port {port + 1}"
                ) from None
            raise Refusal(f"cannot listen on {host}:{port}: {error.strerror}") from None

    def server_bind(self) -> None:
        TCPServer.server_bind(self)  # HTTPServer's own looks up this computer's name, slowly

    @property
    def address(self) -> str:
        host = f"[{self.host}]" if ":" in self.host else self.host
        return f"http://{host}:{self.server_address[1]}/"

    def announce(self, has_changed: bool, faults: str, tally: str, has_errors: bool) -> bool:
        """Tell the open pages, and say whether there was anything to tell."""
        if not has_changed and faults == self.news["faults"]:
            return False
        version = str(time.time_ns()) if has_changed else self.news["version"]
        with self.changed:
            self.news = {"version": version, "faults": faults, "tally": tally, "grave": has_errors}
            self.changed.notify_all()
        return True

    def handle_error(self, request: Any, client_address: Any) -> None:
        if not isinstance(sys.exception(), ConnectionError):  # a browser may hang up at any time
            super().handle_error(request, client_address)


class _Handler(BaseHTTPRequestHandler):
    server: PreviewServer

    def log_message(self, format: str, *args: object) -> None:
        pass

    def do_GET(self) -> None:
        host = re.sub(r":\d+$", "", self.headers.get("Host", "localhost"))
        address = re.split("[?#]", self.path)[0]
        if not OWN_HOST.fullmatch(host) and host != self.server.host:
            self.send_error(HTTPStatus.FORBIDDEN, "Open the address that chalkup printed")
        elif address == "/_chalkup/events":
            self._stream_news()
        elif address == "/_chalkup/live.js":
            self._send(HTTPStatus.OK, "text/javascript", LIVE_SCRIPT.read_bytes())
        else:
            self._send_file(address)

    do_HEAD = do_GET

    def _send_file(self, address: str) -> None:
        version, folder = self.server.news["version"], self.server.folder
        parts = [part for part in nfc(unquote(address)).split("/") if part]
        is_allowed = not any(
            part.startswith(".") or re.search(r"[\\\0]|^\w:", part) for part in parts
        )
        file, status = folder.joinpath(*parts), HTTPStatus.OK
        if is_allowed and os.path.isdir(file):
            if not address.endswith("/"):
                return self._send(
                    HTTPStatus.FOUND, "text/plain", b"", Location=f"/{address.lstrip('/')}/"
                )
            file /= "index.html"
        if not is_allowed or not os.path.isfile(file):
            file, status = folder / "404.html", HTTPStatus.NOT_FOUND
        try:
            data = file.read_bytes()
        except FileNotFoundError:  # nothing is built yet, or a build has just removed it
            data, status = BARE_PAGE, HTTPStatus.NOT_FOUND
        if file.suffix == ".html":
            data += f'<script src="/_chalkup/live.js" data-version="{version}"></script>'.encode()
        return self._send(
            status, mimetypes.guess_type(file.name)[0] or "application/octet-stream", data
        )

    def _send(self, status: HTTPStatus, kind: str, data: bytes | None, **headers: str) -> None:
        self.send_response(status)
        self.send_header("Content-Type", kind + "; charset=utf-8" * kind.startswith("text/"))
        self.send_header("Cache-Control", "no-store")
        for name, value in headers.items():
            self.send_header(name, value)
        if data is not None:
            self.send_header("Content-Length", str(len(data)))
        self.end_headers()
        if data and self.command == "GET":
            self.wfile.write(data)

    def _stream_news(self) -> None:
        self._send(HTTPStatus.OK, "text/event-stream", None)
        sent = None
        while self.command == "GET":
            with self.server.changed:
                if self.server.news is sent:
                    self.server.changed.wait(20)  # then write anyway, to learn if the page has gone
                news = self.server.news
            self.wfile.write(
                b":\n\n" if news is sent else f"retry: 500\ndata: {json.dumps(news)}\n\n".encode()
            )
            sent = news

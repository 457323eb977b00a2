"""A loopback relay that times the bare HTTP requests which pass through it to a model's server."""

import http.client
import math
import threading
import time
from contextlib import closing, suppress
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer
from urllib.parse import urlsplit


class Relay(ThreadingHTTPServer):
    def __init__(self, base_url):
        super().__init__(("127.0.0.1", 0), _Handler)
        self.target = urlsplit(base_url)
        self.url = f"http://127.0.0.1:{self.server_port}{self.target.path}"
        self.spans = []

    def __enter__(self):
        threading.Thread(target=self.serve_forever, daemon=True).start()
        return self

    def __exit__(self, *_):
        self.shutdown()
        self.server_close()

    def busy(self, since, until):
        """Seconds in which a request was open. One that was hung up on may overlap the next."""
        total = 0
        for began, ended in sorted(self.spans):
            began, ended = max(began, since), min(ended, until)
            total += max(ended - began, 0)
            since = max(since, ended)
        return total


class _Handler(BaseHTTPRequestHandler):
    disable_nagle_algorithm = True

    def do_POST(self):
        body = self.rfile.read(int(self.headers["Content-Length"]))
        target = self.server.target
        kind = getattr(http.client, f"{target.scheme.upper()}Connection")
        self.server.spans.append(span := [time.perf_counter(), math.inf])
        with suppress(ConnectionError), closing(kind(target.netloc)) as server:
            server.request("POST", self.path, body, {"Content-Type": "application/json"})
            reply = server.getresponse()
            self.send_response(reply.status)
            self.send_header("Content-Type", reply.getheader("Content-Type", ""))
            self.end_headers()
            while block := reply.read1():
                self.wfile.write(block)
        span[1] = time.perf_counter()

    def log_message(self, *_):
        pass

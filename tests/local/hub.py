"""A model hub on loopback, which serves one file under every name."""

import hashlib
import threading
from contextlib import contextmanager, suppress
from dataclasses import replace
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer

from huggingface_hub import constants, hf_hub_url

from oracle.gm.local import catalog


class _Handler(BaseHTTPRequestHandler):
    def do_HEAD(self):
        if not self._busy():
            self._begin(0)

    def do_GET(self):
        if self._busy():
            return
        start = int(self.headers.get("Range", "bytes=0-")[6:].partition("-")[0])
        self.server.starts.append(start)
        self._begin(start)
        with suppress(ConnectionError):
            self.wfile.write(self.server.content[start : len(self.server.content) // 2])
            self.server.halfway.wait(60)
            self.wfile.write(self.server.content[max(start, len(self.server.content) // 2) :])

    def _busy(self):
        if statuses := self.server.busy.get(self.command):
            self.send_error(statuses.pop())
            return True
        return False

    def _begin(self, start):
        hub, size = self.server, len(self.server.content)
        hub.heard.append(self.headers)
        self.send_response(hub.status or (206 if start else 200))
        self.send_header("ETag", f'"{hub.digest}"')
        self.send_header("X-Repo-Commit", "0" * 40)
        self.send_header("Content-Length", str(size - start))
        if start:
            self.send_header("Content-Range", f"bytes {start}-{size - 1}/{size}")
        self.end_headers()

    def log_message(self, *_):
        pass


@contextmanager
def mock_hub(content, monkeypatch):
    """The default model is then `content`, and the hub's client talks to nothing else."""
    with ThreadingHTTPServer(("127.0.0.1", 0), _Handler) as hub:
        hub.content, hub.digest = content, hashlib.sha256(content).hexdigest()
        hub.status, hub.starts, hub.heard = None, [], []
        hub.busy = {}  # For each method, the statuses of its first answers.
        hub.halfway = threading.Event()  # Cleared, it holds a download there.
        hub.halfway.set()
        hub.url = f"http://127.0.0.1:{hub.server_port}"
        template = hub.url + "/{repo_id}/resolve/{revision}/{filename}"
        monkeypatch.setattr(constants, "ENDPOINT", hub.url)
        monkeypatch.setattr(constants, "HUGGINGFACE_CO_URL_TEMPLATE", template)
        monkeypatch.setenv("HF_ENDPOINT", hub.url)
        monkeypatch.setenv("no_proxy", "127.0.0.1")
        assert hf_hub_url("a/b", "c").startswith(hub.url)
        hub.model = replace(catalog.MODELS[catalog.DEFAULT], size=len(content))
        monkeypatch.setitem(catalog.MODELS, catalog.DEFAULT, hub.model)
        threading.Thread(target=hub.serve_forever, args=(0.01,), daemon=True).start()
        try:
            yield hub
        finally:
            hub.shutdown()

"""A real `oracle web` on loopback, and a client that makes the page's requests."""

import json
import subprocess
from urllib.parse import parse_qs, urlsplit

import httpx

from tests.led.table import roll
from tests.model.server import agreeable
from tests.support import ORACLE


def scripted_gm(request):
    """Asks for a roll on a line that is marked as a deed, lets the bell be raised, and tells."""
    if "changes" not in (request.schema or {}).get("properties", {}):
        return agreeable(request)
    line = request.body["messages"][-1]["content"].partition("<player>\n")[2]
    if line.startswith("raise the bell"):
        return json.dumps(roll([{"op": "trigger", "id": "raise-the-bell"}], who="Brannoch"))
    told = {"changes": [], "prose": "Dust hangs in the air."}
    return json.dumps(roll() if line.startswith("@") else told)


class Web:
    def __init__(self, folder, *arguments, command=ORACLE):
        self.folder = folder
        command = [*command, "web", "--no-open", "--port", "0", "--sessions", folder, *arguments]
        self.process = subprocess.Popen(
            list(map(str, command)), stdout=subprocess.PIPE, encoding="utf-8"
        )
        self.address = self.process.stdout.readline().strip()
        parts = urlsplit(self.address)
        self.origin, self.port = f"http://{parts.netloc}", parts.port
        [self.token] = parse_qs(parts.query)["token"]
        self.http = httpx.Client(base_url=self.origin, trust_env=False, timeout=60)

    def kill(self):
        self.http.close()
        self.process.kill()
        self.process.communicate()

    def get(self, path, **query):
        return self.http.get(f"/api/{path}", params={"token": self.token, **query})

    def post(self, path, **body):
        return self.http.post(f"/api/{path}", params={"token": self.token}, json=body)

    def upload(self, name, data):
        query = {"token": self.token, "name": name}
        return self.http.post("/api/upload", params=query, content=data)

    def begin(self, **choices):
        usual = {"rules": "fray", "party": "lantern", "kind": "delve"}
        reply = self.post("begin", **usual | choices)
        assert reply.status_code == 200, reply.text
        return Session(self, reply.json()["name"])


class Session:
    def __init__(self, web, name):
        self.web, self.name, self.path = web, name, f"session/{name}"

    @property
    def view(self):
        return self.get("view").json()

    @property
    def address(self):
        return f"{self.web.origin}/?token={self.web.token}&session={self.name}"

    def get(self, what, **query):
        return self.web.get(f"{self.path}/{what}", **query)

    def play(self, line, **more):
        return self._move("line", line=line, **more)

    def answer(self, value):
        return self._move("answer", value=value)

    def add(self, file):
        return self._move("add_file", file=file)

    def take_out(self, file):
        return self._move("take_out", file=file)

    def _move(self, what, **body):
        reply = self.web.post(f"{self.path}/{what}", stamp=self.view["stamp"], **body)
        assert reply.status_code == 200, reply.text
        return reply.json()

    def typed(self):
        return [entry["typed"] for entry in self.view["entries"]]

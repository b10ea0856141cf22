"""A live server with a Titans campaign, for tests that use only what a user has."""

import os
import subprocess
import time
import uuid
from pathlib import Path

import pytest
import requests

ROOT = Path(__file__).parents[3]
BINARY = Path(os.environ.get("CARGO_TARGET_DIR", ROOT / "target")) / os.environ.get("PROFILE", "debug") / "astragal"


class Table:
    def __init__(self, url, system):
        self.url, self.token, self.id = url, "", ""
        self.token = self.call("/login", name="admin", password="knucklebones")["token"]
        self.id = self.call("/campaigns", name="Atlantis", system=system)["id"]

    def call(self, path, **body):
        url = f"{self.url}/api/v1{path.replace('~', f'/campaigns/{self.id}')}"
        headers = {"Authorization": f"Bearer {self.token}"}
        answer = requests.request("POST" if body else "GET", url, json=body or None, headers=headers)
        assert answer.ok, answer.text
        return answer.json()

    def send(self, type, **fields):
        return self.call("~/commands", id=str(uuid.uuid4()), type=type, **fields)

    def until(self, is_ready):
        for _ in range(1200):
            if is_ready(view := self.call("~/view")):
                return view
            time.sleep(0.1)
        pytest.fail("\n".join(line["text"] for line in self.call("~/log?before=end")["lines"]))


@pytest.fixture
def table(tmp_path, request):
    settings = {"ASTRAGAL_ADMIN_PASSWORD": "knucklebones", "ASTRAGAL_RATE_LIMITS": "off"}
    command = [BINARY, "serve", "--listen", "127.0.0.1:0", "--data-dir", tmp_path / "data"]
    if "TEST_DATABASE_URL" in os.environ:
        cluster, name = os.environ["TEST_DATABASE_URL"], f"outside_{uuid.uuid4().hex}"
        subprocess.run(["psql", cluster, "-qc", f"CREATE DATABASE {name}"], check=True)
        settings["DATABASE_URL"] = f"{cluster.rpartition('/')[0]}/{name}"
    with open(tmp_path / "log", "w+") as log:
        with subprocess.Popen(command, env=settings, stdout=subprocess.PIPE, stderr=log, text=True) as server:
            try:
                yield Table(server.stdout.readline().split()[-1], getattr(request, "param", "titans"))
            finally:
                server.kill()
    complaints = (tmp_path / "log").read_text()
    assert "panicked" not in complaints and "ERROR" not in complaints, complaints

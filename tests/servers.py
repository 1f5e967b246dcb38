"""Real servers on loopback."""

import json
import os
import re
import socket
import subprocess
import sys
import tempfile
import time
import urllib.request

import psutil

OPENER = urllib.request.build_opener(urllib.request.ProxyHandler({}))


class Server:
    """`starcert serve` in its own process, on free ports. It is listening by the time that this is made."""

    def __init__(self, *flags, environment=(), command=(sys.executable, "-m", "starcert")):
        self._log = tempfile.NamedTemporaryFile()  # noqa: SIM115
        self.process = subprocess.Popen(
            [*command, "serve", "--listen", "127.0.0.1:0", "--workers", "2", *map(str, flags)],
            stdout=subprocess.PIPE,
            stderr=self._log,
            text=True,
            env=os.environ | dict(environment),
        )
        line = self.process.stdout.readline()
        assert line, self.log
        places = dict(re.findall(r"(\w+) on ([^\s,]+)", line))
        self.address = places["gRPC"]
        self.web = places.get("workbench")
        self.health = places.get("health")
        self._metrics = places.get("metrics")

    def __enter__(self):
        return self

    def __exit__(self, *_):
        self.process.terminate()
        try:
            self.process.wait(30)
        finally:
            self.process.kill()
            self.process.stdout.close()

    @property
    def log(self):
        with open(self._log.name) as file:
            return file.read()

    @property
    def workers(self):
        return psutil.Process(self.process.pid).children()

    def metric(self, name):
        """The value of a metric, named with its labels, or 0 if it has none yet."""
        with OPENER.open(self._metrics) as response:
            lines = response.read().decode().splitlines()
        values = dict(line.rsplit(" ", 1) for line in lines if not line.startswith("#"))
        return float(values.get(f"starcert_{name}", 0))


def eventually(condition, seconds=30):
    """Waits until the condition holds. The deadline only keeps a failing test from hanging."""
    until = time.monotonic() + seconds
    while not condition():
        assert time.monotonic() < until, "it never happened"
        time.sleep(0.01)


def free_port():
    with socket.create_server(("127.0.0.1", 0)) as listener:
        return listener.getsockname()[1]


def is_listening(port):
    with socket.socket() as probe:
        return probe.connect_ex(("127.0.0.1", port)) == 0


def post(url, body, headers=(), context=None):
    """Returns the status, the JSON and the headers. With no body it sends a GET, and gives bytes in place of JSON."""
    data = body if body is None or isinstance(body, bytes) else json.dumps(body).encode()
    opener = urllib.request.build_opener(urllib.request.ProxyHandler({}), urllib.request.HTTPSHandler(context=context))
    try:
        response = opener.open(urllib.request.Request(url, data, dict(headers)), timeout=60)
    except urllib.error.HTTPError as error:
        response = error
    with response:
        content = response.read() if body is None else json.load(response)
        return response.status, content, response.headers

"""A book comes out the same when a replica, a worker or a Dask worker is killed part-way."""

import os
import shutil
import subprocess
import sys
from contextlib import ExitStack, contextmanager
from pathlib import Path

import pytest
from servers import Server, eventually, free_port, is_listening
from support import AMBIGUOUS, ROOT, SOUND, cli, generated

import starcert

NGINX = shutil.which("nginx", path=f"{os.environ['PATH']}:/usr/sbin")


@pytest.fixture(scope="module")
def book(tmp_path_factory):
    """A book's path, with the report and the book certificate of a run that nothing disturbed."""
    folder = tmp_path_factory.mktemp("book")
    starcert.write(folder / "b.csv", [*generated(700, 6, 1, 2), AMBIGUOUS, generated(700, 6, 1, 2)[0].rotated()])
    ran = cli("book", folder / "b.csv", "--out", folder, "--json", "--workers", 1)
    return folder / "b.csv", ran.out, (folder / "book-certificate.json").read_bytes()


@contextmanager
def running(*command):
    with subprocess.Popen(list(map(str, command)), stdout=subprocess.DEVNULL, stderr=subprocess.DEVNULL) as process:
        try:
            yield process
        finally:
            process.terminate()


def assert_same_despite(book, kill, *flags):
    """Runs the book with the flags, calls `kill` part-way, and compares with the undisturbed run."""
    path, report, certificate = book
    command = [sys.executable, "-u", "-m", "starcert", "book", path, "--out", "out", "--json", *flags]
    with subprocess.Popen(command, stdout=subprocess.PIPE, text=True) as run:
        lines = [run.stdout.readline() for _ in range(10)]
        assert not Path("out/book-certificate.json").exists()
        kill()
        lines += run.stdout
    assert run.returncode == 1
    assert "".join(lines) == report
    assert Path("out/book-certificate.json").read_bytes() == certificate


@pytest.mark.skipif(not NGINX, reason="nginx is not installed")
def test_a_replica_behind_nginx_is_killed(book, here):
    with Server("--metrics", 0) as first, Server("--metrics", 0) as second:
        port = free_port()
        text = (ROOT / "deploy" / "nginx.conf").read_text()
        temporary = "".join(
            f"{kind}_temp_path {here};" for kind in ("client_body", "proxy", "fastcgi", "uwsgi", "scgi")
        )
        for old, new in {
            "replica-1:50051": first.address,
            "replica-2:50051": second.address,
            "listen 50051": f"listen 127.0.0.1:{port}",
            "/tmp/nginx.pid": f"{here}/nginx.pid",
            "access_log off;": f"access_log off; {temporary}",
        }.items():
            text = text.replace(old, new)
        (here / "nginx.conf").write_text(text)

        def kill():
            eventually(lambda: first.metric("busy_workers") > 0)
            first.process.kill()

        with running(NGINX, "-c", here / "nginx.conf", "-e", "stderr", "-g", "daemon off;"):
            eventually(lambda: is_listening(port))
            assert_same_despite(book, kill, "--server", f"127.0.0.1:{port}")
        assert second.metric('calls_total{call="Certify",code="OK"}') > 0


def test_a_replica_under_round_robin_is_killed(book, here):
    with Server() as first, Server() as second:
        assert_same_despite(book, first.process.kill, "--server", f"{first.address},{second.address}")
        assert all('"call": "Check' in it.log for it in (first, second))


def test_a_worker_process_is_killed(book, here):
    with Server("--metrics", 0) as server:

        def kill():
            eventually(lambda: server.metric("busy_workers") == 2)
            server.workers[0].kill()

        assert_same_despite(book, kill, "--server", server.address)
        assert server.metric('worker_restarts_total{cause="crash"}') == 1


def test_a_dask_worker_is_killed(book, here):
    distributed = pytest.importorskip("distributed")
    local = {"host": "127.0.0.1", "dashboard_address": "127.0.0.1:0"}
    with distributed.LocalCluster(n_workers=0, **local) as cluster, ExitStack() as stack:
        command = [
            sys.executable,
            "-m",
            "distributed.cli.dask_worker",
            cluster.scheduler_address,
            "--host",
            "127.0.0.1",
        ]
        flags = ["--nthreads", 1, "--no-nanny", "--no-dashboard", "--dashboard-address", "127.0.0.1:0"]
        workers = [stack.enter_context(running(*command, *flags)) for _ in range(2)]
        eventually(lambda: len(cluster.scheduler.workers) == 2)

        def kill():
            eventually(lambda: all(worker.processing for worker in list(cluster.scheduler.workers.values())))
            workers[0].kill()

        assert_same_despite(book, kill, "--dask", cluster.scheduler_address)


def test_local_worker_processes_give_the_same_results():
    puzzles = [*generated(700, 6, 1, 2)[:400], SOUND]
    assert starcert.certify_many(puzzles, workers=2) == starcert.certify_many(puzzles)

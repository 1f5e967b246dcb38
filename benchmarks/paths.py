"""The ways in other than check_many: single calls, gRPC, several cores, the command line."""

import compileall
import subprocess
import sys
import tempfile
from pathlib import Path
from statistics import median

import grpc
from grpc_health.v1 import health_pb2, health_pb2_grpc
from measuring import STARCERT, duration, each, figure, figures_heading, one_core, seconds, server
from workloads import ROOT, as_book, workload

import starcert

_PEAK = (
    "import resource, subprocess, sys; subprocess.run(sys.argv[1:], stdout=subprocess.DEVNULL); "
    "print(resource.getrusage(resource.RUSAGE_CHILDREN).ru_maxrss)"
)


def main() -> None:
    figures_heading()
    small = workload("8x8, one board")
    boards = [puzzle.boards for puzzle in small]
    with one_core():
        batch = seconds(
            lambda: [it.verdict for it in starcert.check_many([starcert.StarBattle(it, 1) for it in boards])], 1
        )
        single = seconds(lambda: [starcert.check(starcert.StarBattle(it, 1)).verdict for it in boards], 1)
    detail = f"{duration(single / len(small))} against {duration(batch / len(small))}"
    figure("one embedded check, building included: times its share of a batch", single / batch, detail)

    with server() as (address, _), starcert.connect(address) as client, grpc.insecure_channel(address) as channel:
        many = boards * (30_000 // len(boards))
        remote, embedded = (
            seconds(lambda it=it: it.check_many([starcert.StarBattle(board, 1) for board in many]), 2) / len(many)  # type: ignore[misc]
            for it in (client, starcert.Client())
        )
        detail = f"{duration(remote)} against {duration(embedded)}"
        figure("batches over gRPC, 8x8: times the same embedded", remote / embedded, detail)
        probe, request = health_pb2_grpc.HealthStub(channel).Check, health_pb2.HealthCheckRequest()
        checks, probes = list[float](), list[float]()
        for _round in range(6):
            checks += each(client.check, small[:300])
            probes += each(probe, [request] * 300)
        detail = f"{duration(median(checks))} against {duration(median(probes))}"
        figure("one Check call: times a health check", median(checks) / median(probes), detail)

    with tempfile.TemporaryDirectory() as folder:
        book, one = Path(folder, "book.csv"), Path(folder, "one.csv")
        puzzles = workload("14x14, three stars")
        book.write_bytes(as_book([it.transformed(name) for it in puzzles for name in list(starcert.SYMMETRIES)[:4]]))
        one.write_bytes(as_book(small[:1]))
        alone, both = (seconds(lambda n=n: starcert.check_book(book, workers=n), 5) for n in (1, 2))  # type: ignore[misc]
        figure("two workers against one, on a 14x14 book", alone / both, f"{duration(both)} against {duration(alone)}")

        for package in ("puzzles", "checkers", "service", "clients/python"):  # as installing a wheel would
            compileall.compile_dir(ROOT / package, quiet=1)
        command = [STARCERT, "check", str(one)]
        ours = seconds(lambda: subprocess.run(command, stdout=subprocess.DEVNULL, check=True), 2)
        bare = seconds(lambda: subprocess.run([sys.executable, "-c", "pass"], check=True), 1)
        detail = f"{duration(ours)} against {duration(bare)}"
        figure("`starcert check`, whole process: times `python -c pass`", ours / bare, detail)
        kilobytes = int(subprocess.check_output([sys.executable, "-c", _PEAK, *command]))
        figure("its peak memory, in MB", kilobytes / 1024)

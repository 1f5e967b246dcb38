"""64 clients on one loopback server, with hard puzzles, abandoned streams and bad requests mixed in."""

import random
import threading
import time
from collections import Counter, deque
from concurrent.futures import ThreadPoolExecutor
from contextlib import suppress
from itertools import cycle, islice
from typing import Any

import grpc
import psutil
from measuring import duration, each, figure, figures_heading, percentile, row, server
from workloads import ROOT, workload

import starcert
from starcert_proto.v1 import certifier_pb2 as pb
from starcert_service.wire.values import encode_puzzle

_SLOW_PUZZLES = ("costly_nodes.json", "tango_32.json")
CLIENTS, QUEUE = 64, 32
ENDLESS: Any = {
    "puzzle": {"star_battle": {"boards": ["A" * 625], "stars": 5}},
    "options": {"max_solutions": 10**12, "count_only": True, "budget": 10**8, "engine": "ENGINE_SAT"},
}


def _calls(channel: grpc.Channel) -> tuple[Any, Any]:
    path = "/starcert.v1.Certifier/Check"
    return channel.unary_unary(path, pb.CheckRequest.SerializeToString), channel.stream_stream(f"{path}Stream")


def _footprint(pid: int) -> tuple[float, int]:
    process, megabytes, files = psutil.Process(pid), 0.0, 0
    for it in [process, *process.children()]:
        with suppress(psutil.Error):
            megabytes, files = megabytes + it.memory_info().rss / 2**20, files + it.num_fds()
    return megabytes, files


def _client(address: str, seed: int, until: float, pools: list[list[tuple[Any, Any]]]) -> Counter[str]:
    chance, tally, (small, hard) = random.Random(seed), Counter[str](), pools
    with starcert.connect(address) as client, grpc.insecure_channel(address) as channel:
        check, stream = _calls(channel)
        while time.monotonic() < until:
            kind = chance.choices(
                ["check", "batch", "hard", "certify", "abandon", "bad", "deadline"], [800, 60, 20, 30, 40, 50, 1]
            )[0]
            cases = chance.choices(hard if kind == "hard" else small, k=100 if kind == "batch" else 1)
            puzzles, right = [puzzle for puzzle, _ in cases], [result for _, result in cases]
            try:
                if kind == "abandon":
                    stop = threading.Event()
                    call = stream(it for part in ([b""], iter(stop.wait, True)) for it in part)
                    fine = next(call) == b"" and call.cancel()
                    stop.set()
                elif kind == "bad":
                    fine = check.future(pb.CheckRequest()).code() == grpc.StatusCode.INVALID_ARGUMENT
                elif kind == "deadline":
                    fine = check.future(pb.CheckRequest(**ENDLESS), timeout=0.3).code().name in (
                        "DEADLINE_EXCEEDED",
                        "RESOURCE_EXHAUSTED",
                    )
                elif kind == "certify":
                    fine = client.certify(puzzles[0]).verdict == right[0].verdict
                else:
                    fine = client.check_many(puzzles, workers=1) == right
                tally["answers" if fine else "wrong"] += len(cases)
            except (starcert.StarcertError, grpc.RpcError):
                tally["missing"] += len(cases)
    return tally


def _under_strain(address: str, small: list[Any]) -> None:
    with starcert.connect(address) as client, grpc.insecure_channel(address) as channel:
        check, _ = _calls(channel)
        idle = percentile(each(client.check, small * 4), 99)
        held = [check.future(pb.CheckRequest(**ENDLESS)) for _ in range(2)]
        time.sleep(2)
        busy = percentile(each(client.check, small * 4), 99)
        detail = f"{duration(busy)} against {duration(idle)}"
        figure("p99 of an 8x8 check with every worker busy: times idle", busy / idle, detail)

        start = time.perf_counter()
        flood = [check.future(pb.CheckRequest(**ENDLESS)) for _ in range(10 * QUEUE)]
        while sum(call.done() for call in flood) < 9 * QUEUE and time.perf_counter() - start < 20:
            time.sleep(0.01)
        refused = sum(call.done() and call.code() == grpc.StatusCode.RESOURCE_EXHAUSTED for call in flood)
        figure(
            f"of {10 * QUEUE} calls to a queue of {QUEUE}, refused",
            refused,
            f"within {duration(time.perf_counter() - start)}",
        )
        start = time.perf_counter()
        for call in flood + held:
            call.cancel()
        client.certify(small[0])
        figure("seconds from cancelling them to a fresh certificate", time.perf_counter() - start)


def _greedy_callers(channel: grpc.Channel) -> dict[str, Any]:
    """Each starts calls that would run for hours, and returns them."""
    slow: list[Any] = [starcert.read(ROOT / "tests" / "data" / "load" / name)[0] for name in _SLOW_PUZZLES]
    costly, tango = slow
    certify = pb.CertifyRequest(options={"budget": 10**8})
    for _ in range(3):
        encode_puzzle(certify.puzzles.add(), costly)
    needed = pb.CheckRequest(options={"needed": True})
    encode_puzzle(needed.puzzle, tango)
    del needed.puzzle.takuzu.signs[700:]
    check, _ = _calls(channel)
    send_certify: Any = channel.unary_unary("/starcert.v1.Certifier/Certify", pb.CertifyRequest.SerializeToString)
    return {
        "three costly certificates": lambda: [send_certify.future(certify)],
        "four checks of 700 signs": lambda: [check.future(needed) for _ in range(4)],
    }


def _cheap_calls(address: str, puzzle: Any) -> None:
    """The p99 of every kind of call, idle and behind each greedy caller."""
    with starcert.connect(address) as client, grpc.insecure_channel(address) as channel:
        certificate = client.certify(puzzle).certificate
        calls = {name: getattr(client, name) for name in ("check", "certify", "hint", "grade", "audit", "sample")}
        calls["verify"] = lambda _: client.verify(certificate or b"")
        idle = {name: percentile(each(call, [puzzle] * 320)[20:], 99) for name, call in calls.items()}
        for caller, start in _greedy_callers(channel).items():
            for name, call in calls.items():
                held = start()
                busy = percentile(each(call, [puzzle] * 300), 99)
                detail = f"{duration(busy)} against {duration(idle[name])}"
                figure(f"p99 of {name} behind {caller}: times idle", busy / idle[name], detail)
                for greedy in held:
                    greedy.cancel()
                time.sleep(1)


def _memory_of_certificates(small: list[Any]) -> None:
    megabytes = []
    for count in (20_000, 180_000):
        deque(starcert.iter_certify(islice(cycle(small), count)), maxlen=0)
        megabytes.append(psutil.Process().memory_info().rss / 2**20)
    detail = f"{megabytes[1]:.1f} MB against {megabytes[0]:.1f}"
    figure("memory after 200,000 certificates, over 20,000", megabytes[1] / megabytes[0], detail)


def main(minutes: float) -> None:
    small, hard = workload("8x8 candidates"), workload("14x14, three stars")[:100]
    pools = [list(zip(puzzles, starcert.check_many(puzzles))) for puzzles in (small, hard)]
    figures_heading()
    with server("--workers", "2", "--max-queue", str(QUEUE)) as (address, pid):
        until, samples = time.monotonic() + 60 * minutes, []
        with ThreadPoolExecutor(CLIENTS) as threads:
            clients = [threads.submit(_client, address, seed, until, pools) for seed in range(CLIENTS)]
            while time.monotonic() < until - 1:
                samples.append(_footprint(pid))
                time.sleep(1)
            tally = sum((client.result() for client in clients), Counter[str]())
        row(
            "wrong or missing answers",
            tally["wrong"] + tally["missing"],
            f"{tally['answers']:,} right, in {minutes:g} minutes",
        )
        fifth = len(samples) // 5
        for at, what in enumerate(("memory in MB", "open files")):
            early, late = (
                percentile([it[at] for it in part], 50) for part in (samples[fifth : 2 * fifth], samples[-fifth:])
            )
            figure(f"{what}: the last fifth over the second", late / early, f"{late:.0f} against {early:.0f}")
        _under_strain(address, small)
        _cheap_calls(address, workload("8x8, two boards")[0])
    _memory_of_certificates(small)

"""Requests that are short to send and costly to answer, and what they do to the server's own process."""

import json
import threading
import time
import urllib.request
from collections.abc import Callable, Iterator
from contextlib import contextmanager, suppress
from http.client import HTTPException
from typing import Any

import grpc
from google.protobuf import json_format
from measuring import duration, each, figure, figures_heading, percentile, server_with_web
from workloads import ROOT

import starcert
from starcert_service.wire.calls import CALLS
from starcert_service.wire.values import encode_puzzle

_SECONDS = 8  # under each caller


def request(call: str, puzzles: list[Any], **options: Any) -> Any:
    """The message of a call that takes puzzles."""
    message = CALLS[call].request(options=options)
    for puzzle in puzzles:
        encode_puzzle(message.puzzle if CALLS[call].is_single else message.puzzles.add(), puzzle)
    return message


def _callers() -> dict[str, tuple[str, Any, int]]:
    """Each one's call, its request, and how many it keeps in flight."""
    free = starcert.Model({f"v{number}": "bool" for number in range(20)})
    regionless = starcert.StarBattle("A" * 1024, 1)
    packings = starcert.read(ROOT / "tests/data/load/large_packing.json") * 5
    listing = {"as_text": True, "budget": 10**7}
    return {
        "100,000 solutions of 20 bools": ("Check", request("Check", [free], max_solutions=10**5, **listing), 1),
        "twice 1,000,000 of them": ("Check", request("Check", [free], max_solutions=10**6, **listing), 2),
        "100,000 solutions of a 32x32": ("Check", request("Check", [regionless], max_solutions=10**5, **listing), 1),
        "twice a reply of 45 MB": ("Check", request("Check", [regionless], max_solutions=37_000, **listing), 2),
        "five large packings": ("CheckBatch", request("CheckBatch", packings), 1),
    }


@contextmanager
def _again_and_again(send: Callable[[], object], threads: int) -> Iterator[None]:
    is_over = threading.Event()

    def repeat() -> None:
        while not is_over.is_set():
            with suppress(grpc.RpcError, OSError, HTTPException):  # the server is stopped under the last call
                send()

    for _ in range(threads):
        threading.Thread(target=repeat, daemon=True).start()
    yield
    is_over.set()


def _sender(way: str, address: str, web: str, call: str, message: Any) -> Callable[[], object]:
    if way == "gRPC":
        channel = grpc.insecure_channel(address, [("grpc.max_receive_message_length", -1)])
        stub: Any = channel.unary_unary(CALLS[call].path)
        data = message.SerializeToString()
        return lambda: stub(data, timeout=60)
    opener = urllib.request.build_opener(urllib.request.ProxyHandler({}))
    body = json.dumps(json_format.MessageToDict(message)).encode()
    return lambda: opener.open(web + CALLS[call].path[1:], body, timeout=60).read()


def _peak_megabytes(pid: int) -> float:
    with open(f"/proc/{pid}/status") as status:
        return next(int(line.split()[1]) / 1024 for line in status if line.startswith("VmHWM"))


def main() -> None:
    small = [starcert.StarBattle("AAAB AABB CCDD CCDD")] * 500
    figures_heading()
    for caller, (call, message, in_flight) in _callers().items():
        for way in ("gRPC", "HTTP"):
            with server_with_web("--workers", "2", "--drain", "0") as (address, web, pid):
                client = starcert.connect(address)
                time.sleep(3)  # until the workers have started
                idle = percentile(each(client.check, small * 6), 99)
                times: list[float] = []
                with _again_and_again(_sender(way, address, web, call, message), in_flight):
                    until = time.monotonic() + _SECONDS
                    while time.monotonic() < until:
                        times += each(client.check, small)
                    peak = _peak_megabytes(pid)
            busy = percentile(times, 99)
            detail = f"{duration(busy)} against {duration(idle)}; at worst {duration(max(times))}"
            figure(f"p99 of a 4x4 behind {caller}, over {way}: times idle", busy / idle, detail)
            figure("and the server's peak memory, in MB", peak)

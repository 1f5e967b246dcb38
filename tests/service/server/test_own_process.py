"""The server's own process does no work whose cost a request decides, in any call and for any family.

It is measured in processor time, beside what the workers spend on the same call, so a busy machine fails nothing.
"""

import json
import time

import grpc
import psutil
import pytest
from google.protobuf import json_format
from greedy import request
from servers import Server, post
from support import DATA, empty, load_fault

import starcert
from starcert_puzzles.general.genre import Genre
from starcert_service.families import FAMILIES
from starcert_service.wire.calls import CALLS
from starcert_service.wire.values import encode_puzzle

ALLOWANCE = 0.15  # seconds
DEADLINE = 0.4


def chain_of_arrows():
    return starcert.Arrows(
        30, 10, [{"cells": [name], "heading": "left"} for name in starcert.Zip(30, 10, "A1 B1").names]
    )


# Each is short to send, and costly to make, to set up or to answer.
COSTLY = {
    "star_battle": empty(32, 1),
    "takuzu": starcert.Takuzu(["." * 32] * 32),
    "model": starcert.read(DATA / "load/wide_domains.json")[0],
    "zip": starcert.Zip(32, 32, "A1 A2"),
    "seating": starcert.Seating([[f"{kind}{at}" for at in range(32)] for kind in "abcdefgh"], table="row"),
    "packing": load_fault("large_packing"),
    "sudoku": starcert.Sudoku("." * 625),
    "arrows": chain_of_arrows(),
    "nurikabe": starcert.Nurikabe(["?" + "." * 63] + ["." * 64] * 63),
}


def costly_request(call, puzzle):
    if call.name == "Verify":
        message = call.request(certificates=[b"{}"] * 5)
    elif call.name == "Generate":
        message = call.request(seeds=range(5), options={"family": puzzle.family})
    elif call.name == "CheckArray":
        return call.request(family="star_battle", size=32, boards_each=1, stars=8, cells=bytes(range(32)) * 32 * 200)
    elif call.options_type is None:
        file = {"name": "book.jsonl", "text": starcert.convert([puzzle] * 5, "jsonl")}
        return call.request(**{call.items_field: file if call.name == "Read" else [file]})
    else:
        many = {"check": {"max_solutions": 100_000, "as_text": True}, "sample": {"count": 100_000, "as_text": True}}
        return request(call.name, [puzzle] * (1 if call.is_single else 5), **many.get(call.operation, {}))
    encode_puzzle(message.options.puzzle, puzzle)
    return message


@pytest.fixture(scope="module")
def server():
    with Server("--web", 0, "--drain", 0) as running:
        yield running


def own_seconds(server):
    return sum(psutil.Process(server.process.pid).cpu_times()[:2])


def peak_megabytes(server):
    with open(f"/proc/{server.process.pid}/status") as status:
        return next(int(line.split()[1]) / 1024 for line in status if line.startswith("VmHWM"))


def test_every_family_is_tried():
    """The genres take one path through the server, so one stands for all."""
    assert set(COSTLY) == {name for name, it in FAMILIES.items() if not issubclass(it.puzzle, Genre)} | {"nurikabe"}


@pytest.mark.parametrize("call", CALLS.values(), ids=CALLS)
def test_costly_requests_of_every_family(server, call):
    stub = grpc.insecure_channel(server.address).unary_unary(call.path)
    requests = [costly_request(call, puzzle).SerializeToString() for puzzle in COSTLY.values()]
    before = own_seconds(server)
    for pending in [stub.future(data, timeout=DEADLINE) for data in requests]:
        assert pending.code().name in ("OK", "DEADLINE_EXCEEDED", "RESOURCE_EXHAUSTED", "INVALID_ARGUMENT")
    time.sleep(DEADLINE)  # work on a thread would go on after its call
    assert own_seconds(server) - before < 2 * ALLOWANCE
    assert peak_megabytes(server) < 150


@pytest.mark.parametrize("family", COSTLY)
def test_a_plain_check_of_many(server, family):
    message = request("CheckBatch", [COSTLY[family]], budget=10)
    message.puzzles.extend([message.puzzles[0]] * (8000 // message.ByteSize() - 1))
    before = own_seconds(server)
    grpc.insecure_channel(server.address).unary_unary(CALLS["CheckBatch"].path).future(
        message.SerializeToString(), timeout=DEADLINE
    ).code()
    assert own_seconds(server) - before < ALLOWANCE


def test_a_long_reply_and_a_long_request_over_http(server):
    free = starcert.Model({f"v{number}": "bool" for number in range(20)})
    listing = json_format.MessageToDict(request("Check", [free], max_solutions=10_000))
    crowd = json.dumps({"puzzles": [{}] * 100_000}).encode()
    before = own_seconds(server)
    status, reply, _ = post(f"{server.web}starcert.v1.Certifier/Check", listing)
    assert (status, len(reply["result"]["assignments"])) == (200, 10_000)
    assert "max_batch" in post(f"{server.web}starcert.v1.Certifier/CheckBatch", crowd)[1]["message"]
    assert own_seconds(server) - before < 2 * ALLOWANCE

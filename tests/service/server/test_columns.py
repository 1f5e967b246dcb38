"""Batches in columns give what the same batches give in any other way."""

import random

import grpc
import pytest
from support import MENDED, SQUARES, empty, generated, random_star_battle

import starcert
from starcert_proto.v1 import certifier_pb2 as pb
from starcert_proto.v1 import certifier_pb2_grpc
from starcert_service.api.options import CheckOptions
from starcert_service.wire import columns


@pytest.mark.parametrize("budget", [3, 10**6])
def test_the_results_are_those_of_an_embedded_check(server, budget):
    chance = random.Random(1)
    mixed = [random_star_battle(chance, 7, 1, givens=False) for _ in range(300)]
    batches = [[it for it in mixed if len(it.boards) == 2], generated(20, 10, 2, 1), [MENDED, SQUARES, empty(4)] * 9]
    with starcert.connect(server.address) as client:
        for batch in batches:
            assert columns.encode_request(batch, CheckOptions(budget=budget))
            assert client.check_many(batch, budget=budget, workers=1) == starcert.check_many(batch, budget=budget)


@pytest.mark.parametrize(
    "fields",
    [
        {"star_battle": {"size": 4, "stars": 1, "boards_each": 1, "boards": "AAB"}},
        {"star_battle": {"size": 2, "stars": 1, "boards_each": 1, "boards": "AB!B"}},
        {"star_battle": {}},
        {"star_battle": MENDED.to_columns([MENDED]), "options": {"needed": True}},
    ],
)
def test_bad_columns_are_refused(server, fields):
    stub = certifier_pb2_grpc.CertifierStub(grpc.insecure_channel(server.address))
    assert stub.CheckBatch.future(pb.CheckBatchRequest(**fields)).code() == grpc.StatusCode.INVALID_ARGUMENT


@pytest.mark.parametrize(
    ("counts", "packed"), [(b"\1", b""), (b"\1", b"\xff\x00"), (b"\2", b"\x82\x41" * 2), (b"\4", b"\x82\x41" * 4)]
)
def test_a_reply_that_cannot_be_right_is_refused(counts, packed):
    with pytest.raises(starcert.ServiceError, match="does not fit"):
        columns.decode_results(pb.ResultColumns(counts=counts, nodes=b"\1", packed=packed), [MENDED])

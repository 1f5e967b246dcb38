"""One caller can neither starve the others nor fill the server's memory, and the usual tools can work with it."""

import json
import socket
from urllib.parse import urlsplit

import grpc
import psutil
import pytest
from grpc_health.v1 import health_pb2, health_pb2_grpc
from grpc_reflection.v1alpha import reflection_pb2
from servers import Server, eventually, post
from support import MENDED, SOUND, costly_nodes, empty

import starcert
from starcert_proto.v1 import certifier_pb2 as pb
from starcert_proto.v1 import certifier_pb2_grpc
from starcert_service.wire.values import encode_puzzle

SERVING, NOT_SERVING = health_pb2.HealthCheckResponse.SERVING, health_pb2.HealthCheckResponse.NOT_SERVING
CHECK = "starcert.v1.Certifier/Check"


@pytest.fixture(scope="module")
def small():
    limits = ["--max-message", 2**20, "--max-uploads", 2**20, "--max-streams", 0]
    with Server("--web", 0, "--metrics", 0, *limits) as server:
        yield server


def stub_of(server):
    return certifier_pb2_grpc.CertifierStub(grpc.insecure_channel(server.address))


def test_cheap_calls_of_every_kind_pass_costly_ones(small):
    request = pb.CertifyRequest(options={"budget": 10**8})
    for _ in range(3):
        encode_puzzle(request.puzzles.add(), costly_nodes())
    stub = stub_of(small)
    held = [stub.Certify.future(request) for _ in range(4)]
    eventually(lambda: small.metric("busy_workers") == 2)
    with starcert.connect(small.address, timeout=60) as client:
        certificate = client.certify(SOUND).certificate
        assert client.verify(certificate)
        assert client.hint(SOUND).step
        assert client.grade(SOUND).solved
        assert client.audit(MENDED).verdict == "unique"
        assert client.sample(SOUND)
    assert not any(call.done() for call in held)
    for call in held:
        call.cancel()


def test_a_reply_is_refused_before_it_is_built(small):
    peak_before = psutil.Process(small.process.pid).memory_info().rss
    request = pb.CheckRequest(options={"max_solutions": 300_000, "budget": 10**7, "as_text": True})
    encode_puzzle(request.puzzle, empty(32, 1))
    assert "max_message" in stub_of(small).Check.future(request).details()
    with open(f"/proc/{small.process.pid}/status") as status:
        peak = next(int(line.split()[1]) * 1024 for line in status if line.startswith("VmHWM"))
    assert peak - peak_before < 30 * 2**20  # the solutions alone are 38 MB


def test_stalled_uploads_are_bounded_and_small_calls_go_on(small):
    place = urlsplit(small.web)
    head = f"POST /{CHECK} HTTP/1.1\r\nHost: localhost\r\nContent-Length: 900000\r\n\r\n".encode()
    connections = [socket.create_connection((place.hostname, place.port)) for _ in range(3)]
    for connection in connections:
        connection.sendall(head + b" " * 600_000)
    eventually(lambda: small.log.count("max_uploads") == 2)
    request = {"puzzle": {"starBattle": {"boards": MENDED.boards, "stars": 1}}}
    assert post(small.web + CHECK, request)[0] == 200
    for connection in connections:
        connection.close()
    eventually(lambda: post(small.web + CHECK, json.dumps(request).encode() + b" " * 600_000)[0] == 200)


def test_refusals_before_a_call_starts_are_counted_and_logged(small):
    stub = stub_of(small)
    with pytest.raises(grpc.RpcError):
        next(stub.CheckStream(iter([])))
    assert (
        stub.Verify.future(pb.VerifyRequest(certificates=[b" " * 2**21])).code() == grpc.StatusCode.RESOURCE_EXHAUSTED
    )
    for call in ("CheckStream", "Verify"):
        eventually(lambda call=call: small.metric(f'calls_total{{call="{call}",code="RESOURCE_EXHAUSTED"}}') == 1)
    assert "max_streams" in small.log


def test_a_damaged_gzip_body_is_the_callers_fault(small):
    status, reply, _ = post(small.web + CHECK, b"this is no gzip", {"Content-Encoding": "gzip"})
    assert (status, reply["code"]) == (400, "invalid_argument")


@pytest.mark.parametrize("version", ["v1", "v1alpha"])
def test_reflection_describes_every_service_that_it_lists(small, version):
    def ask(**question):
        call = grpc.insecure_channel(small.address).stream_stream(f"/{service}/ServerReflectionInfo")
        (answer,) = call(iter([reflection_pb2.ServerReflectionRequest(**question).SerializeToString()]))
        return reflection_pb2.ServerReflectionResponse.FromString(answer)

    service = f"grpc.reflection.{version}.ServerReflection"
    names = [it.name for it in ask(list_services="").list_services_response.service]
    assert service in names
    assert all(ask(file_containing_symbol=name).HasField("file_descriptor_response") for name in names)


def test_a_watcher_hears_of_the_drain_after_another_has_left_and_does_not_hold_it():
    with Server("--drain", 600) as server:
        watch = health_pb2_grpc.HealthStub(grpc.insecure_channel(server.address)).Watch
        leaving, staying = (watch(health_pb2.HealthCheckRequest()) for _ in range(2))
        assert next(leaving).status == next(staying).status == SERVING
        leaving.cancel()
        server.process.terminate()
        assert [it.status for it in staying] == [NOT_SERVING]
        assert server.process.wait(60) == 0

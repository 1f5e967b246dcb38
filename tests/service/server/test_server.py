"""The gRPC service as any client sees it, and how it behaves under strain."""

import asyncio
import json
import queue
import subprocess
import sys
import threading
from concurrent.futures import ThreadPoolExecutor
from itertools import repeat

import grpc
import psutil
import pytest
from google.rpc import error_details_pb2
from grpc_health.v1 import health_pb2, health_pb2_grpc
from grpc_reflection.v1alpha.proto_reflection_descriptor_database import ProtoReflectionDescriptorDatabase
from grpc_status import rpc_status
from servers import Server, eventually, free_port
from support import BOOK, MENDED, SOUND, SQUARES, cli, costly_nodes, empty

import starcert
from starcert_proto.v1 import certifier_pb2 as pb
from starcert_proto.v1 import certifier_pb2_grpc
from starcert_proto.v1.puzzle_pb2 import VERDICT_INVALID, VERDICT_MULTIPLE, VERDICT_UNIQUE

Code = grpc.StatusCode
GOOD = {"star_battle": {"boards": MENDED.boards, "stars": 1}}
PACKED_SOLUTION = b"\x82\x41"  # GOOD's stars, in cells 1, 7, 8 and 14, as bits
BAD = {"star_battle": {"boards": [MENDED.boards[0], "AAB"], "stars": 1}}
ENDLESS = {"max_solutions": 10**12, "count_only": True, "budget": 10**8}
LONG = pb.CheckRequest(
    puzzle={"star_battle": {"boards": ["A" * 625], "stars": 5}}, options=ENDLESS | {"engine": "ENGINE_SAT"}
)


def stub_of(server):
    return certifier_pb2_grpc.CertifierStub(grpc.insecure_channel(server.address))


def failure(call, *arguments):
    """The error with which the call must fail."""
    with pytest.raises(grpc.RpcError) as caught:
        call(*arguments)
    return caught.value


def detail(error, kind):
    """The error's detail of that message type, or None."""
    found = kind()
    for packed in rpc_status.from_call(error).details:
        if packed.Unpack(found):
            return found
    return None


def healthy(server):
    with grpc.insecure_channel(server.address) as channel:
        request = health_pb2.HealthCheckRequest(service="starcert.v1.Certifier")
        response = health_pb2_grpc.HealthStub(channel).Check(request, timeout=20)
        return response.status == health_pb2.HealthCheckResponse.SERVING


@pytest.fixture(scope="module")
def strict():
    """A server with low limits, and two workers."""
    limits = {
        "max-queue": 2,
        "max-batch": 10,
        "max-message": 4096,
        "max-streams": 2,
        "max-budget": 10**8,
        "stream-idle": 2,
    }
    flags = [f"--{name}={value}" for name, value in limits.items()]
    with Server("--metrics", 0, *flags) as running:
        yield running


def test_the_generated_stubs_work(server):
    result = stub_of(server).Check(pb.CheckRequest(puzzle=GOOD, options={"as_text": True})).result
    assert result.verdict == VERDICT_UNIQUE
    assert result.packed == PACKED_SOLUTION
    assert result.solutions == [".x.....xx.....x."]


def test_health_and_reflection(server):
    assert healthy(server)
    with grpc.insecure_channel(server.address) as channel:
        described = ProtoReflectionDescriptorDatabase(channel).FindFileContainingSymbol("starcert.v1.Certifier")
    assert len(described.service[0].method) == 13


@pytest.mark.parametrize(
    ("request_", "field"),
    [
        ({"puzzle": BAD}, "puzzle.star_battle.boards[1]"),
        ({}, "puzzle.family"),
        ({"puzzle": {"star_battle": {"boards": ["A"]}}}, "puzzle.star_battle.stars"),
        ({"puzzle": {"takuzu": {"width": 2**32 - 2, "height": 2**32 - 2}}}, "puzzle.takuzu.width"),
        ({"puzzle": GOOD | {"answer": "x"}}, "puzzle.answer"),
        ({"puzzle": GOOD, "options": {"budget": 0}}, "options.budget"),
        ({"puzzle": GOOD, "options": {"budget": 10**9}}, "options.budget"),
        ({"puzzle": GOOD, "options": {"engine": 99}}, "options.engine"),
        ({"puzzle": GOOD, "options": {"max_solutions": 10**7}}, "options.max_solutions"),
    ],
)
def test_a_bad_request_names_its_field(server, request_, field):
    error = failure(stub_of(server).Check, pb.CheckRequest(**request_))
    assert error.code() == Code.INVALID_ARGUMENT
    assert error.details().startswith(field)
    assert detail(error, error_details_pb2.BadRequest).field_violations[0].field == field


def test_bytes_that_are_no_request(server):
    with grpc.insecure_channel(server.address) as channel:
        assert failure(channel.unary_unary("/starcert.v1.Certifier/Check"), b"\xff\xff").code() == Code.INVALID_ARGUMENT


@pytest.mark.parametrize("call", ["CheckBatch", "Certify", "Audit", "Grade", "Hint"])
def test_in_a_batch_a_bad_puzzle_fails_alone(server, call):
    request = getattr(pb, f"{call}Request")(puzzles=[GOOD, BAD, GOOD])
    results = getattr(stub_of(server), call)(request).results
    assert [it.verdict for it in results] == [VERDICT_UNIQUE, VERDICT_INVALID, VERDICT_UNIQUE]
    assert [it.error_field for it in results] == ["", "star_battle.boards[1]", ""]


def test_a_stream_answers_each_batch_before_the_next_is_sent(server):
    batches = queue.Queue()
    responses = stub_of(server).CheckStream(iter(batches.get, None))
    for size in (3, 0, 1):
        batches.put(pb.CheckStreamRequest(puzzles=[GOOD] * size))
        assert len(next(responses).results) == size
    batches.put(None)
    assert list(responses) == []


def test_a_stream_holds_back_a_sender_who_does_not_read(server):
    batch = pb.CheckStreamRequest(
        puzzles=[{"star_battle": {"boards": ["A" * 49], "stars": 1}}] * 30,
        options={"max_solutions": 700, "as_text": True},
    )

    answered = 'calls_total{call="CheckStream",code="OK"}'
    before = server.metric(answered)
    responses = stub_of(server).CheckStream(repeat(batch, 20_000))
    seen = []

    def stalled():
        """Whether some batches were answered, and the number has stood still for 60 readings."""
        seen.append(server.metric(answered) - before)
        return seen[-1] > 0 and seen[-60:] == seen[-1:] * 60

    eventually(stalled)
    assert seen[-1] < 200
    responses.cancel()


def test_limits_are_refused_by_name(strict):
    stub = stub_of(strict)
    batch = failure(stub.CheckBatch, pb.CheckBatchRequest(puzzles=[GOOD] * 11))
    assert batch.code() == Code.RESOURCE_EXHAUSTED
    assert "max_batch is 10" in batch.details()
    assert failure(stub.Verify, pb.VerifyRequest(certificates=[b" " * 5000])).code() == Code.RESOURCE_EXHAUSTED
    with starcert.connect(strict.address) as client:
        with pytest.raises(starcert.LimitExceeded, match="max_message"):
            client.check(empty(8), max_solutions=1000)
        with pytest.raises(starcert.InvalidArgument, match="max_budget"):
            client.check(SOUND, budget=10**8 + 1)


def test_the_client_splits_what_is_too_large(strict):
    puzzles = [*starcert.read(BOOK) * 5, *[empty(25, 2)] * 20]
    with starcert.connect(strict.address) as client:
        assert client.check_many(puzzles, workers=1) == starcert.check_many(puzzles)


def test_streams_are_limited_and_idle_ones_are_ended(strict):
    stub = stub_of(strict)
    never = threading.Event()
    idle = [stub.CheckStream(iter(never.wait, True)) for _ in range(2)]
    eventually(lambda: strict.metric("open_streams") == 2)
    assert "max_streams" in failure(list, stub.CheckStream(iter([]))).details()
    for stream in idle:
        assert "stream_idle" in failure(list, stream).details()
    never.set()
    eventually(lambda: strict.metric("open_streams") == 0)


def test_with_every_worker_busy_small_checks_pass_the_excess_is_refused_and_it_recovers(strict):
    stub = stub_of(strict)
    held = [stub.Check.future(LONG) for _ in range(4)]  # two for the workers, and two to fill the queue
    eventually(lambda: strict.metric("queue_length") == 2)
    assert stub.Check(pb.CheckRequest(puzzle=GOOD), timeout=20).result.count == 1
    assert healthy(strict)
    for excess in [stub.Check.future(LONG) for _ in range(20)]:
        assert excess.code() == Code.RESOURCE_EXHAUSTED
        assert "max_queue" in excess.details()
        assert detail(excess, error_details_pb2.RetryInfo)
    with starcert.connect(strict.address) as client, ThreadPoolExecutor(1) as thread:
        refusals = 'calls_total{call="Certify",code="RESOURCE_EXHAUSTED"}'
        patient = thread.submit(client.certify, SOUND)
        eventually(lambda: strict.metric(refusals) > 0)
        assert not any(call.done() for call in held)
        for call in held:
            call.cancel()
        assert patient.result().verdict == "unique"
    eventually(lambda: strict.metric("busy_workers") == 0)


@pytest.mark.parametrize("engine", ["enumerator", "sat", "cp"])
def test_a_deadline_is_no_verdict_and_frees_the_worker(strict, engine):
    restarts = 'worker_restarts_total{cause="cancelled"}'
    before = strict.metric(restarts)
    with starcert.connect(strict.address, timeout=0.5) as client, pytest.raises(starcert.DeadlineExceeded):
        client.check(empty(25, 5), engine=engine, **ENDLESS)
    eventually(lambda: strict.metric(restarts) == before + 1 and strict.metric("busy_workers") == 0, 10)


def test_cancelling_a_task_frees_the_worker(strict):
    async def abandon():
        async with starcert.aio.connect(strict.address) as client:
            task = asyncio.ensure_future(client.check(empty(25, 5), **ENDLESS))
            await asyncio.to_thread(eventually, lambda: strict.metric("busy_workers") == 1)
            task.cancel()
            await asyncio.to_thread(eventually, lambda: strict.metric("busy_workers") == 0, 10)

    asyncio.run(abandon())


def test_a_worker_that_dies_fails_only_its_own_request(strict):
    stub = stub_of(strict)
    calls = [stub.Check.future(LONG) for _ in range(2)]
    eventually(lambda: strict.metric("busy_workers") == 2)
    processes = len(strict.workers)
    max(strict.workers, key=lambda worker: worker.nice()).kill()  # the lanes are less nice than the workers
    eventually(lambda: any(call.done() for call in calls))
    assert stub.Certify(pb.CertifyRequest(puzzles=[GOOD])).results[0].certificate
    assert [call.code() for call in calls if call.done()] == [Code.UNAVAILABLE]
    assert len(strict.workers) == processes
    assert strict.metric('worker_restarts_total{cause="crash"}') == 1
    for call in calls:
        call.cancel()


def test_the_limit_on_memory():
    with Server("--worker-memory", 60) as server, starcert.connect(server.address) as client:
        with pytest.raises(starcert.LimitExceeded, match="worker_memory"):
            client.check(empty(25, 5), engine="cp", **ENDLESS)
        assert client.certify(SOUND).certificate


def test_the_limit_on_time():
    with Server(environment={"STARCERT_MAX_SECONDS": "3"}) as server, starcert.connect(server.address) as client:
        with pytest.raises(starcert.DeadlineExceeded, match="max_seconds is 3"):
            client.check(costly_nodes(), engine="enumerator", **ENDLESS)
        assert client.certify(SOUND).certificate


def test_sigterm_lets_calls_finish_and_takes_no_more():
    with Server("--metrics", 0) as server:
        stub = stub_of(server)
        workers = server.workers
        batches = queue.Queue()
        responses = stub.CheckStream(iter(batches.get, None))
        eventually(lambda: server.metric("open_streams") == 1)
        server.process.terminate()
        eventually(lambda: "draining" in server.log)
        eventually(lambda: stub.Check.future(pb.CheckRequest(puzzle=GOOD)).code() != Code.OK)
        batches.put(pb.CheckStreamRequest(puzzles=[GOOD], options={"engine": "ENGINE_SAT"}))
        batches.put(None)
        assert [it.results[0].count for it in responses] == [1]
        assert server.process.wait(30) == 0
        assert not any(worker.is_running() for worker in workers)


def test_workers_do_not_outlive_a_killed_server():
    with Server("--metrics", 0) as server:
        call = stub_of(server).Check.future(LONG)
        workers = server.workers
        eventually(lambda: server.metric("busy_workers") == 1)
        server.process.kill()
        assert call.code() == Code.UNAVAILABLE

        def gone(worker):
            try:
                return worker.status() == psutil.STATUS_ZOMBIE
            except psutil.NoSuchProcess:
                return True

        eventually(lambda: all(map(gone, workers)))


def test_logs_and_metrics(server):
    unique = 'verdicts_total{operation="check",verdict="unique"}'
    before = server.metric(unique)
    _, call = stub_of(server).CheckBatch.with_call(
        pb.CheckBatchRequest(puzzles=[GOOD] * 3), metadata=[("x-request-id", "mine-1")]
    )
    assert dict(call.trailing_metadata())["x-request-id"] == "mine-1"
    assert server.metric(unique) == before + 3
    (record,) = (it for it in map(json.loads, server.log.splitlines()) if it.get("request_id") == "mine-1")
    assert record["call"] == "CheckBatch"
    assert record["code"] == "OK"


def test_a_disagreement_reaches_the_caller_and_the_metrics(tmp_path):
    (tmp_path / "sitecustomize.py").write_text(
        "import dataclasses, starcert_encoders.families.star_battle as it\n"
        "honest = it.model\n"
        "it.model = lambda puzzle: dataclasses.replace(honest(puzzle), clauses=[[-2]])\n"
    )
    with (
        Server("--metrics", 0, environment={"PYTHONPATH": str(tmp_path)}) as server,
        starcert.connect(server.address) as client,
    ):
        with pytest.raises(starcert.EngineDisagreement) as caught:
            client.certify(SQUARES)
        assert caught.value.puzzle == SQUARES.to_json()
        assert [it["verdict"] for it in caught.value.answers] == ["multiple", "unique"]
        assert server.metric("engine_disagreements_total") == 1


def test_the_servers_store(tmp_path):
    with Server("--store", tmp_path / "s.db") as server, starcert.connect(server.address) as client:
        first = client.certify(SOUND)
        assert client.certify(SOUND, budget=1) == first


def test_a_second_server_cannot_share_the_port(server):
    ran = subprocess.run(
        [sys.executable, "-m", "starcert", "serve", "--listen", server.address],
        capture_output=True,
        text=True,
        timeout=60,
    )
    assert ran.returncode == 4
    assert ran.stderr.count("\n") == 1
    assert "the port is taken" in ran.stderr


def test_a_bad_setting(monkeypatch):
    monkeypatch.setenv("STARCERT_MAX_QUEUE", "many")
    assert "STARCERT_MAX_QUEUE must be a whole number" in cli("serve").err


class Liar(certifier_pb2_grpc.CertifierServicer):
    """A server that answers with whatever results it is given."""

    results = ()

    def CheckBatch(self, request, context):
        return pb.CheckBatchResponse(results=self.results)

    def Certify(self, request, context):
        return pb.CertifyResponse(results=self.results)

    def CheckArray(self, request, context):
        counts, grids = self.results
        return pb.CheckArrayResponse(counts=bytes(counts), solutions=bytes(map(int, grids.replace(" ", ""))))


def test_the_client_checks_replies_against_what_it_sent():
    liar = Liar()
    port = free_port()
    mock = grpc.server(ThreadPoolExecutor(1))
    certifier_pb2_grpc.add_CertifierServicer_to_server(liar, mock)
    mock.add_insecure_port(f"127.0.0.1:{port}")
    mock.start()
    unique = {"verdict": VERDICT_UNIQUE, "count": 1, "stopped_by": pb.STOPPED_BY_EXHAUSTED, "packed": PACKED_SOLUTION}
    repeated = {"verdict": VERDICT_MULTIPLE, "count": 2, "stopped_by": pb.STOPPED_BY_CAP, "packed": PACKED_SOLUTION * 2}
    lies = [
        ("check_many", [unique], "1 results for 2"),
        ("check_many", [unique | {"packed": b"\x0f\x00"}] * 2, "breaks the puzzle's rules"),
        ("check_many", [unique | {"stopped_by": pb.STOPPED_BY_BUDGET}] * 2, "contradict"),
        ("check_many", [repeated] * 2, "twice"),
        ("check_many", [{}] * 2, "malformed"),
        ("certify", [unique], "certificate is not valid"),
        ("certify", [unique | {"certificate": bytes(starcert.certify(MENDED).certificate)}], "about another puzzle"),
    ]
    try:
        with starcert.connect(f"127.0.0.1:{port}") as client:
            for method, results, cause in lies:
                liar.results = results
                with pytest.raises(starcert.ServiceError, match=cause):
                    getattr(client, method)(SQUARES if method == "certify" else [SQUARES] * 2)
            board, right, none = (
                [[[0, 0, 0, 1], [0, 0, 1, 1], [2, 2, 3, 3], [2, 2, 3, 3]]],
                "0100 0001 1000 0010",
                "0" * 16,
            )
            liar.results = [1], right + none
            assert client.check_array(board).tolist() == [1]
            for liar.results in [
                ([1], "0010 1000 0001 0100" + none),
                ([2], right * 2),
                ([1, 1], right),
                ([7], none * 2),
            ]:
                with pytest.raises(starcert.ServiceError):
                    client.check_array(board)
    finally:
        mock.stop(0)

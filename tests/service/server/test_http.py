import base64
import json
import re
import socket
from email.message import Message
from typing import NamedTuple
from urllib.parse import urlsplit

import pytest
from servers import Server, eventually, post
from support import DEMO, MENDED

import starcert

PUZZLE = {"starBattle": {"boards": MENDED.boards, "stars": 1}}


class Reply(NamedTuple):
    status: int
    body: dict
    headers: Message


def call(server, name, body, headers=()):
    return Reply(*post(f"{server.web}starcert.v1.Certifier/{name}", body, headers))


def test_the_calls_as_json(server):
    status, body, _ = call(server, "Check", {"puzzle": PUZZLE})
    assert status == 200
    assert body["result"]["verdict"] == "VERDICT_UNIQUE"
    assert body["result"]["solutions"] == [".x.....xx.....x."]
    certificate = call(server, "Certify", {"puzzles": [PUZZLE]}).body["results"][0]["certificate"]
    assert base64.b64decode(certificate) == starcert.certify(MENDED).certificate
    assert call(server, "Verify", {"certificates": [certificate]}).body["results"][0]["valid"] is True
    assert call(server, "CheckStream", {}).status == 404
    assert call(server, "Nothing", {}).status == 404


@pytest.mark.parametrize(
    ("body", "said"),
    [
        ({"puzzle": {"starBattle": {"boards": ["AAB"], "stars": 1}}}, "puzzle.star_battle.boards[0]"),
        ({"puzzle": PUZZLE, "options": {"budget": 10**9}}, "max_budget"),
        ({"puzle": PUZZLE}, "puzle"),
        ({"puzzle": 7}, "not a CheckRequest"),
        (b"[]", "JSON object"),
        (b"{\xff", "not a CheckRequest"),
        (b'{"a":' * 50_000, "not a CheckRequest"),
    ],
    ids=range(7),
)
def test_a_bad_body(server, body, said):
    status, answer, _ = call(server, "Check", body)
    assert status == 400
    assert answer["code"] == "invalid_argument"
    assert said in answer["message"]


def test_a_foreign_origin_or_host_is_refused(server):
    """The headers name other sites; the requests all go to our own server."""
    own = server.web.rstrip("/")
    for headers in (
        {"Origin": "https://elsewhere.invalid"},
        {"Origin": "null"},
        {"Origin": own + "0"},
        {"Host": "elsewhere.invalid"},
        {"Host": "["},
    ):
        assert call(server, "CheckBatch", {}, headers).status == 403
        page_status, _, _ = post(server.web, None, headers)
        assert page_status == 403
    assert call(server, "CheckBatch", {}, {"Origin": own}).status == 200


def test_the_limits_are_those_of_grpc_and_hosts_can_be_added():
    with Server("--web", 0, "--max-batch", 2, "--max-message", 2048, "--web-hosts", "ours.invalid") as server:
        for body, limit in (({"puzzles": [PUZZLE] * 3}, "max_batch"), (b" " * 3000, "max_message")):
            status, answer, _ = call(server, "CheckBatch", body, {"Host": "ours.invalid"})
            assert status == 429
            assert limit in answer["message"]


def test_the_page_loads_nothing_from_elsewhere(server):
    status, page, headers = post(server.web, None)
    assert status == 200
    assert re.findall(rb"https?:", page) == []
    policy = headers["Content-Security-Policy"]
    assert policy.startswith("default-src 'none'")
    assert "unsafe" not in policy
    assert post(f"{server.web}..%2fweb_server.py", None)[0] == 404


def test_an_uploads_name_is_only_text(server):
    request = {"files": [{"name": "../../<b>.csv", "text": DEMO.read_text()}], "options": {"html": True}}
    status, answer, _ = post(
        f"{server.web}starcert.v1.Certifier/CheckBook", request, {"Content-Type": "application/json"}
    )
    assert status == 200
    assert answer["passed"] is False
    assert "&lt;b&gt;.csv, line 3" in answer["html"]
    assert post(f"{server.web}workbench/open", b"%PDF")[0] == 400


def test_a_dropped_request_frees_its_worker(server):
    puzzle = {"starBattle": {"boards": ["A" * 625], "stars": 5}}
    body = json.dumps({"puzzle": puzzle, "options": {"countOnly": True, "maxSolutions": 1e12, "budget": 1e8}}).encode()
    with socket.create_connection(("127.0.0.1", urlsplit(server.web).port)) as connection:
        connection.sendall(
            b"POST /starcert.v1.Certifier/Check HTTP/1.1\r\nHost: localhost\r\nContent-Length: %d\r\n\r\n%s"
            % (len(body), body)
        )
        eventually(lambda: server.metric("busy_workers") == 1)
    eventually(lambda: server.metric("busy_workers") == 0, 10)


def test_another_protocol_on_the_web_port_leaves_the_log_as_json():
    with Server("--web", "0") as server:
        place = urlsplit(server.web)
        with socket.create_connection((place.hostname, place.port)) as connection:
            connection.sendall(b"PRI * HTTP/2.0\r\n\r\nSM\r\n\r\n")
            eventually(lambda: "BadHttpMessage" in server.log)
        assert "there are Check, CheckBatch," in call(server, "check", {}).body["message"]
        records = [json.loads(line) for line in server.log.splitlines()]
    assert [it["cause"] for it in records if it["level"] == "warning"] == ["BadHttpMessage"]

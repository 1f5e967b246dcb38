"""Reading and the gate over HTTP, their OpenAPI description, and other sites' pages."""

import base64
import json

import painted_boards as paint
import pytest
from jsonschema import Draft202012Validator
from openapi_spec_validator import validate
from screenshots import encoded
from servers import Server, post
from support import BOOK, DEMO, ROOT, cli

import starcert
from starcert_service.wire.calls import CALLS

GAMES = ROOT / "examples" / "games.jsonl"
SITE = "https://puzzles.example"


def call(server, name, body, **headers):
    return post(f"{server.web}starcert.v1.Certifier/{name}", body, headers)


def file(path):
    return {"name": path.name, "text": path.read_text()}


@pytest.fixture(scope="module")
def small():
    flags = ["--web", "0", "--max-batch", "5", "--max-budget", "50000", "--web-origins", f"{SITE}:443/"]
    with Server(*flags) as running:
        yield running


@pytest.mark.parametrize("path", [DEMO, GAMES, ROOT / "examples" / "tango.txt"], ids=lambda path: path.name)
def test_what_is_read_can_be_sent_back_to_be_checked(server, path):
    rows = call(server, "Read", {"file": file(path)})[1]["rows"]
    results = call(server, "CheckBatch", {"puzzles": [row["puzzle"] for row in rows]})[1]["results"]
    puzzles = starcert.read(path)
    assert [row["name"] for row in rows] == [puzzle.name for puzzle in puzzles]
    assert [result["solutions"] for result in results] == [result.solutions for result in starcert.check_many(puzzles)]


def test_a_picture_is_read_and_its_reading_is_spelt_out(server):
    data = base64.b64encode(encoded(paint.regions("AAABAABBCCDDCCDD", paint.STYLES["queens"]))).decode()
    (row,) = call(server, "Read", {"file": {"data": data}})[1]["rows"]
    assert row["puzzle"]["starBattle"]["boards"] == ["AAABAABBCCDDCCDD"]
    assert "AAAB/AABB/CCDD/CCDD" in row["warnings"][0]


def test_a_bad_row_fails_alone_and_other_columns_are_kept(server):
    text = "name,board,date\nshort,AAB,\nfine,AAABAABBCCDDCCDD,2027-01-01\n"
    bad, good = call(server, "Read", {"file": {"name": "b.csv", "text": text}, "options": {"stars": 2}})[1]["rows"]
    assert bad["error"].startswith("b.csv, line 2: ")
    assert good["extras"] == {"date": "2027-01-01"}
    assert good["puzzle"]["starBattle"]["stars"] == 2


def test_a_long_file_comes_in_parts(small):
    parts = [call(small, "Read", {"file": file(BOOK), "skip": skip})[1] for skip in (0, 5, 10)]
    assert [part["more"] for part in parts] == [True, True, False]
    assert [row["name"] for part in parts for row in part["rows"]] == [it.name for it in starcert.read(BOOK)]


def test_a_name_never_opens_a_file_of_the_servers(server):
    (row,) = call(server, "Read", {"file": {"name": str(DEMO), "text": ""}})[1]["rows"]
    assert "there is no puzzle in it" in row["error"]
    assert not call(server, "CheckBook", {"files": [{"name": str(BOOK), "text": ""}]})[1]["passed"]


def test_the_gate_agrees_with_the_command(server, here):
    for path in (DEMO, GAMES):
        (here / path.name).write_text(path.read_text())
    printed = [json.loads(line) for line in cli("book", DEMO.name, GAMES.name, "--json").out.splitlines()]
    report = call(server, "CheckBook", {"files": [file(DEMO), file(GAMES)], "options": {"allRows": True}})[1]
    keys = ("file", "line", "row", "name", "findings")
    assert [[row[key] for key in keys] for row in report["rows"]] == [[row[key] for key in keys] for row in printed]
    assert (report["passed"], report["exitStatus"]) == (False, 1)


def test_the_gate_takes_its_options(server):
    assert call(server, "CheckBook", {"files": [file(BOOK)]})[1]["rows"] == []
    report = call(server, "CheckBook", {"files": [file(BOOK)], "options": {"maxTier": "Beginner", "html": True}})[1]
    assert {finding["code"] for row in report["rows"] for finding in row["findings"]} == {"too-hard"}
    assert report["html"].startswith("<!doctype html>")


@pytest.mark.parametrize(
    ("name", "body", "cause"),
    [
        ("Read", {}, "needs its data or its text"),
        ("Read", {"file": {"text": "x"}, "options": {"format": "pdf"}}, "the format must be one of"),
        ("CheckBook", {}, "no book was given"),
        ("CheckBook", {"files": [{"text": "a"}, {"text": "b"}]}, "the same name"),
        ("CheckBook", {"files": [{"text": "a"}], "options": {"deny": ["nothing"]}}, "a code to allow"),
        ("CheckBook", {"files": [{"text": "a"}], "options": {"budget": 50001}}, "max_budget is 50,000"),
    ],
)
def test_a_bad_request_says_why(small, name, body, cause):
    status, answer, _ = call(small, name, body)
    assert status == 400
    assert cause in answer["message"]


def test_the_openapi_description_is_valid_and_fits_real_calls(server):
    described = json.loads(post(f"{server.web}openapi.json", None)[1])
    validate(described)
    puzzles = [row["puzzle"] for path in (DEMO, GAMES) for row in call(server, "Read", {"file": file(path)})[1]["rows"]]
    certificate = call(server, "Certify", {"puzzles": puzzles[:1]})[1]["results"][0]["certificate"]
    requests = {name: {"puzzles": puzzles} for name in ("CheckBatch", "Certify", "Audit", "Grade", "Hint")} | {
        "Check": {"puzzle": puzzles[0], "options": {"needed": True, "budget": 1000}},
        "CheckArray": {"family": "sudoku", "size": 9, "boardsEach": 1, "cells": "A" * 108},
        "Sample": {"puzzle": puzzles[1]},
        "Verify": {"certificates": [certificate]},
        "Generate": {"seeds": [1], "options": {"family": "zip"}},
        "Read": {"file": file(GAMES)},
        "CheckBook": {"files": [file(DEMO)], "options": {"grade": True}},
    }
    assert set(described["paths"]) == {CALLS[name].path for name in requests}
    for name, request in requests.items():
        operation = described["paths"][CALLS[name].path]["post"]
        exchanged = [
            (operation["requestBody"], request),
            (operation["responses"]["200"], call(server, name, request)[1]),
        ]
        exchanged.append((operation["responses"]["default"], call(server, name, {"nonsense": 1})[1]))
        for body, value in exchanged:
            schema = body["content"]["application/json"]["schema"] | {"components": described["components"]}
            Draft202012Validator(schema).validate(value)
    assert (
        "Default 1,000,000" in described["components"]["schemas"]["CheckOptions"]["properties"]["budget"]["description"]
    )


def test_only_a_listed_site_may_call_and_only_the_calls(small, server):
    status, _, headers = call(small, "Read", {"file": file(DEMO)}, Origin=SITE)
    assert (status, headers["Access-Control-Allow-Origin"]) == (200, SITE)
    assert call(small, "Read", {}, Origin=SITE)[2]["Access-Control-Allow-Origin"] == SITE  # so that it can read errors
    refusals = [
        call(small, "Read", {}, Origin=f"{SITE}.other.example"),
        call(small, "Read", {}, Origin="null"),
        call(server, "Read", {}, Origin=SITE),
        post(f"{small.web}workbench/open", b"", {"Origin": SITE}),
    ]
    for status, _, headers in refusals:
        assert status == 403
        assert "Access-Control-Allow-Origin" not in headers


@pytest.mark.parametrize("origin", ["*", "puzzles.example", "https://puzzles.example/play"])
def test_a_wrong_origin_stops_the_server_from_starting(origin):
    ran = cli("serve", "--listen", "127.0.0.1:0", "--web", "0", "--web-origins", origin)
    assert ran.status == 2
    assert "takes whole origins" in ran.err

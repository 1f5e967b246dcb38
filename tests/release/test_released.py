"""What a release wrote, or promised, still holds. Nothing here may be changed to make a test pass."""

import csv
import json
import shutil
from xml.etree import ElementTree

import pytest
from google.protobuf.descriptor_pb2 import FileDescriptorSet
from support import DATA, cli

import starcert
from starcert_checkers import verifier
from starcert_encoders import prover
from starcert_proto.v1 import certifier_pb2

FIRST = DATA / "released" / "1"
SURFACE = json.loads((FIRST / "surface.json").read_text())


@pytest.mark.parametrize("path", sorted(FIRST.glob("certificates/*.json")), ids=lambda path: path.stem)
def test_certificates_verify(path):
    verdict = path.stem.partition("-")[0]
    trusted_keys = [FIRST / "key.pub"] if "signed" in path.stem else []
    assert starcert.verify(path, trust=trusted_keys).verdict == verdict
    assert verifier.verify(path.read_bytes())["verdict"] == verdict


def test_the_book_certificate_verifies():
    assert starcert.verify_book(FIRST / "book", FIRST / "book.json", trust=FIRST / "key.pub")


def test_the_store_opens_and_serves(here, monkeypatch):
    shutil.copy(FIRST / "store.sqlite", "store.sqlite")
    monkeypatch.setattr(prover, "prove", None)
    assert all(it.certificate for it in starcert.certify_many(starcert.read(FIRST / "book.json"), store="store.sqlite"))


def test_digests_and_keys_are_the_same():
    assert [[it.digest, it.canonical_key] for it in starcert.read(FIRST / "book.json")] == SURFACE["hashes"]


def jsonl_keys(folder):
    lines = (folder / "report.jsonl").read_text().splitlines()
    return {key for line in lines for key in json.loads(line)}


def csv_columns(folder):
    """Each column's position and name."""
    header = next(csv.reader((folder / "report.csv").read_text("utf-8").splitlines()))
    return set(enumerate(header))


def xml_attributes(folder):
    elements = ElementTree.parse(folder / "report.xml").iter()
    return {(element.tag, key) for element in elements for key in element.attrib}


def test_reports_keep_their_shape(here):
    reports = ["--jsonl", "report.jsonl", "--csv", "report.csv", "--junit", "report.xml", "--html", "report.html"]
    cli("book", FIRST / "book.json", "--out", "out", *reports)
    assert jsonl_keys(FIRST) <= jsonl_keys(here)
    assert csv_columns(FIRST) <= csv_columns(here)
    assert xml_attributes(FIRST) <= xml_attributes(here)
    for folder in (FIRST, here):
        assert 'name="starcert-format-version"' in (folder / "report.html").read_text("utf-8")


def test_the_proto_has_only_grown():
    pool = certifier_pb2.DESCRIPTOR.pool
    for file in FileDescriptorSet.FromString((FIRST / "proto.binpb").read_bytes()).file:
        now = type(file).FromString(pool.FindFileByName(file.name).serialized_pb)
        for kind, parts in (("message_type", "field"), ("enum_type", "value"), ("service", "method")):
            current = {it.name: list(getattr(it, parts)) for it in getattr(now, kind)}
            for released in getattr(file, kind):
                for part in getattr(released, parts):
                    assert part in current[released.name]


@pytest.mark.parametrize("path", sorted(FIRST.parent.glob("2/*.json")), ids=lambda path: path.stem)
def test_certificates_of_format_2_verify_and_keep_their_keys(path):
    verdict, _, key = path.stem.split("-")
    verification = starcert.verify(path)
    assert verification.verdict == verifier.verify(path.read_bytes())["verdict"] == verdict
    assert verification.puzzle.canonical_key[:8] == key


@pytest.mark.parametrize("path", sorted(DATA.glob("released/[23]/*.json")), ids=lambda path: path.stem)
def test_certificates_of_later_formats_verify(path):
    verdict = path.stem.partition("-")[0]
    assert starcert.verify(path).verdict == verdict
    assert verifier.verify(path.read_bytes())["version"] == int(path.parent.name)

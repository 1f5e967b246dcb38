"""Tokens, TLS and client certificates, over gRPC and HTTP."""

import datetime
import ipaddress
import ssl
import subprocess
import sys

import grpc
import pytest
from cryptography import x509
from cryptography.hazmat.primitives import hashes, serialization
from cryptography.hazmat.primitives.asymmetric import ec
from grpc_health.v1 import health_pb2, health_pb2_grpc
from servers import Server, post
from support import DEMO, MENDED, SOUND, cli

import starcert
from starcert_service.server.settings import ServerSettings
from starcert_service.wire.calls import CALLS

TOKEN = "a-token-for-tests"
PATHS = [call.path for call in CALLS.values()] + ["/grpc.reflection.v1alpha.ServerReflection/ServerReflectionInfo"]


@pytest.fixture(scope="module")
def keys(tmp_path_factory):
    folder, now, made = tmp_path_factory.mktemp("keys"), datetime.datetime.now(datetime.UTC), {}
    for name, issuer in {
        "ca": "ca",
        "server": "ca",
        "client": "ca",
        "other-ca": "other-ca",
        "stranger": "other-ca",
    }.items():
        made[name] = key = ec.generate_private_key(ec.SECP256R1())
        subject, by = (x509.Name([x509.NameAttribute(x509.NameOID.COMMON_NAME, it)]) for it in (name, issuer))
        day = datetime.timedelta(1)
        certificate = (
            x509.CertificateBuilder(by, subject, key.public_key(), x509.random_serial_number(), now - day, now + day)
            .add_extension(x509.BasicConstraints(name == issuer, None), True)
            .add_extension(x509.SubjectAlternativeName([x509.IPAddress(ipaddress.ip_address("127.0.0.1"))]), False)
            .sign(made[issuer], hashes.SHA256())
        )
        pem = serialization.Encoding.PEM
        (folder / f"{name}.pem").write_bytes(certificate.public_bytes(pem))
        (folder / f"{name}.key").write_bytes(
            key.private_bytes(pem, serialization.PrivateFormat.PKCS8, serialization.NoEncryption())
        )
    (folder / "tokens").write_text(f"# ours\n{TOKEN}\nanother\n")
    return folder


def tls_flags(keys):
    return "--tls-cert", keys / "server.pem", "--tls-key", keys / "server.key", "--web", 0, "--health", 0


def codes(channel, metadata=()):
    return {channel.unary_unary(path).future(b"", metadata=metadata, timeout=20).code() for path in PATHS}


def https(keys, name=None):
    context = ssl.SSLContext(ssl.PROTOCOL_TLS_CLIENT)
    context.load_verify_locations(keys / "ca.pem")
    if name:
        context.load_cert_chain(keys / f"{name}.pem", keys / f"{name}.key")
    return context


def test_a_missing_or_wrong_token_is_refused_on_every_call_but_health(keys):
    with Server(*tls_flags(keys), "--token-file", keys / "tokens", "--log-level", "debug") as server:
        with grpc.secure_channel(
            server.address, grpc.ssl_channel_credentials((keys / "ca.pem").read_bytes())
        ) as channel:
            for offered in (
                None,
                "Bearer wrong-secret",
                f"Bearer {TOKEN}x",
                f"Basic {TOKEN}",
                "Bearer ",
                "Bearer # ours",
            ):
                assert codes(channel, [("authorization", offered)] if offered else ()) == {
                    grpc.StatusCode.UNAUTHENTICATED
                }
                for route in ("starcert.v1.Certifier/CheckBatch", "workbench/open"):
                    assert post(server.web + route, {}, {"Authorization": offered or ""}, https(keys))[0] == 401
            assert health_pb2_grpc.HealthStub(channel).Check(health_pb2.HealthCheckRequest()).status == 1
        with starcert.connect(server.address, ca=keys / "ca.pem", token="another") as client:
            assert client.check(SOUND).verdict == "unique"
        assert (
            post(
                f"{server.web}starcert.v1.Certifier/CheckBatch", {}, {"Authorization": f"Bearer {TOKEN}"}, https(keys)
            )[0]
            == 200
        )
        flags = ["check", DEMO, "--row", 1, "--server", server.address, "--ca", keys / "ca.pem"]
        assert (cli(*flags).status, cli(*flags, "--token-file", keys / "tokens").status) == (4, 0)
        assert TOKEN not in server.log
        assert "wrong-secret" not in server.log


def test_a_certificate_from_another_authority_is_refused_and_health_has_its_own_port(keys):
    with Server(*tls_flags(keys), "--client-ca", keys / "ca.pem") as server:
        for files in (["ca.pem"], ["ca.pem", "stranger.key", "stranger.pem"]):
            with grpc.secure_channel(
                server.address, grpc.ssl_channel_credentials(*((keys / it).read_bytes() for it in files))
            ) as channel:
                assert codes(channel) == {grpc.StatusCode.UNAVAILABLE}
        for name in (None, "stranger"):
            with pytest.raises(OSError):
                post(f"{server.web}starcert.v1.Certifier/CheckBatch", {}, {}, https(keys, name))
        assert post(f"{server.web}starcert.v1.Certifier/CheckBatch", {}, {}, https(keys, "client"))[0] == 200
        with starcert.connect(
            server.address, ca=keys / "ca.pem", cert=keys / "client.pem", key=keys / "client.key"
        ) as client:
            assert client.check(SOUND).verdict == "unique"
        assert subprocess.run([sys.executable, "-m", "starcert_service.server.probe", server.health]).returncode == 0
        with grpc.insecure_channel(server.health) as channel:
            assert codes(channel) == {grpc.StatusCode.UNIMPLEMENTED}


@pytest.mark.parametrize("flag", ["listen", "web"])
def test_beyond_loopback_takes_tls_and_authentication_or_insecure(flag):
    """Settings alone: nothing listens."""
    tls = {"tls_cert": "a", "tls_key": "b"}

    def allowed(flags, has_tokens):
        try:
            ServerSettings.gather({flag: "0.0.0.0:1"} | flags, {}).require_safety(has_tokens)
        except starcert.InvalidArgument as error:
            assert "--insecure" in str(error)
            return False
        return True

    assert [allowed({}, False), allowed({}, True), allowed(tls, False)] == [False] * 3
    assert [allowed(tls, True), allowed(tls | {"client_ca": "c"}, False), allowed({"insecure": True}, False)] == [
        True
    ] * 3


def test_a_token_does_not_leave_the_machine_in_the_clear():
    """Refused before any channel is made."""
    with pytest.raises(starcert.InvalidArgument, match="in the clear"):
        starcert.connect("starcert.invalid:1", token=TOKEN)


def test_a_guard_that_would_guard_nothing_is_an_error(keys, here, monkeypatch):
    (here / "empty").write_text("\n")
    assert "no token in it" in cli("serve", "--listen", 0, "--token-file", "empty").err
    assert "go together" in cli("serve", "--listen", 0, "--client-ca", keys / "ca.pem").err
    monkeypatch.setenv("STARCERT_TOKEN", " ")
    assert "set, but empty" in cli("serve", "--listen", 0).err


def test_several_servers_over_tls_take_turns_and_stand_in_for_each_other(keys):
    flags = ["--tls-cert", keys / "server.pem", "--tls-key", keys / "server.key"]
    with (
        Server(*flags) as first,
        Server(*flags) as second,
        starcert.connect(f"{first.address},{second.address}", ca=keys / "ca.pem", retries=0) as client,
    ):
        assert all(client.check(MENDED).verdict == "unique" for _ in range(4))
        assert first.log.count('"Check"') == second.log.count('"Check"') == 2
        first.process.terminate()
        first.process.wait()
        assert all(client.check(MENDED).verdict == "unique" for _ in range(4))

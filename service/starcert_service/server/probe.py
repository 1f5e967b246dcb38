"""Exits with 0 if the server at HOST:PORT is serving: a health check for a container that has no other tool."""

import sys

import grpc
from grpc_health.v1 import health_pb2, health_pb2_grpc


def main(address: str) -> str | None:
    """What is wrong, or None if the server is serving. `sys.exit` takes either."""
    with grpc.insecure_channel(address, [("grpc.enable_http_proxy", 0)]) as channel:
        try:
            reply = health_pb2_grpc.HealthStub(channel).Check(health_pb2.HealthCheckRequest(), timeout=3)
        except grpc.RpcError:
            return f"{address} does not answer"
    return None if reply.status == reply.SERVING else f"{address} is not serving"


if __name__ == "__main__":
    sys.exit(main(sys.argv[1]))

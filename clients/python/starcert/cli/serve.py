"""starcert serve"""

from argparse import Namespace

from starcert_service.server.serving import serve
from starcert_service.server.settings import ServerSettings

from .console import WELL


def run(args: Namespace) -> int:
    def announce(addresses: dict[str, str]) -> None:
        print(
            "starcert is serving " + ", ".join(f"{kind} on {address}" for kind, address in addresses.items()),
            flush=True,
        )

    serve(ServerSettings.gather(vars(args)), announce)
    return WELL

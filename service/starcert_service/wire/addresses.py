"""HOST:PORT, and whether it stays on this machine."""

import ipaddress

from starcert_puzzles.errors import InvalidArgument


def split_address(address: str, what: str) -> tuple[str, int]:
    """A port alone means loopback."""
    host, _, port = address.rpartition(":")
    if not (port.isascii() and port.isdigit() and len(port) < 6 and int(port) < 65536):
        raise InvalidArgument(f"{what} must be HOST:PORT, not {address!r}", what)
    return host.strip("[]") or "127.0.0.1", int(port)


def join_address(host: str, port: int) -> str:
    return f"[{host}]:{port}" if ":" in host else f"{host}:{port}"


def is_loopback(host: str) -> bool:
    try:
        return ipaddress.ip_address(host).is_loopback
    except ValueError:
        return host.lower() == "localhost"

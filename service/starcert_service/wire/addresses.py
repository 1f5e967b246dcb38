"""HOST:PORT, and whether it stays on this machine."""

import ipaddress

from starcert_puzzles.errors import InvalidArgument


def split_address(address: str, what: str) -> tuple[str, int]:
    """The host and the port. A port alone means loopback. `what` names the address in an error."""
    host, _, port = address.rpartition(":")
    is_number = port.isascii() and port.isdigit() and len(port) <= 5
    if not is_number or int(port) > 65535:
        raise InvalidArgument(f"{what} must be HOST:PORT, not {address!r}", what)
    return host.strip("[]") or "127.0.0.1", int(port)


def join_address(host: str, port: int) -> str:
    """HOST:PORT, with an IPv6 host in brackets."""
    return f"[{host}]:{port}" if ":" in host else f"{host}:{port}"


def is_loopback(host: str) -> bool:
    """Whether the host is a loopback address or "localhost". No name is resolved."""
    try:
        return ipaddress.ip_address(host).is_loopback
    except ValueError:
        return host.lower() == "localhost"

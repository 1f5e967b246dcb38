"""Sets of small numbers as the bits of an integer, and lists of those as bytes."""

from collections.abc import Iterable, Iterator

_LONG = 2048  # bits
_MANY = 256  # members


def members_of(bits: int) -> Iterator[int]:
    """The numbers in a set, in rising order."""
    if bits.bit_length() > _LONG:  # each operation on a long integer would copy it
        digits = f"{bits:b}"[::-1]
        at = -1
        while (at := digits.find("1", at + 1)) >= 0:
            yield at
        return
    while bits:
        lowest = bits & -bits
        yield lowest.bit_length() - 1
        bits ^= lowest


def bits_of(members: Iterable[int]) -> int:
    """The set of these different numbers."""
    listed = list(members)
    if len(listed) < _MANY:
        return sum(1 << member for member in listed)
    packed = bytearray(max(listed) // 8 + 1)  # each addition to a long integer would copy it
    for member in listed:
        packed[member >> 3] |= 1 << (member & 7)
    return int.from_bytes(packed, "little")


def pack(sets: Iterable[int], size: int) -> bytes:
    """Each set in `size` bytes, low bit first."""
    return b"".join(bits.to_bytes(size, "little") for bits in sets)


def unpack(packed: bytes, size: int) -> list[int]:
    """The inverse of `pack`."""
    return [int.from_bytes(packed[at : at + size], "little") for at in range(0, len(packed), size)]

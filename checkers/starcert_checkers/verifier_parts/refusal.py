"""Refusing"""

import re


class Refused(Exception):
    """The certificate does not prove its claim."""


def need(condition: object, otherwise: str) -> None:
    """Refuses the certificate, for this reason, unless the condition holds."""
    if not condition:
        raise Refused(otherwise)


def is_text(value: object, pattern: str) -> bool:
    """Whether a value from a certificate is a string that matches the whole pattern."""
    return isinstance(value, str) and re.fullmatch(pattern, value) is not None

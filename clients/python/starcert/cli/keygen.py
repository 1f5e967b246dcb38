"""starcert keygen"""

from argparse import Namespace

from starcert_service.certificates.signing import keygen

from .console import WELL


def run(args: Namespace) -> int:
    """Writes a new pair of keys, and says what each is for."""
    key_id = keygen(args.path)
    print(f"Made key {key_id}. Keep {args.path} secret, for --sign-key; give out {args.path}.pub, for --trust.")
    return WELL

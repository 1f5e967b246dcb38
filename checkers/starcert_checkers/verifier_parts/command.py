"""The command"""

import json
import sys

from .certificate import MAX_BYTES, verify
from .refusal import Refused


def main(paths: list[str]) -> int:
    """The exit status: 0 if every certificate is valid."""
    if not paths:
        print(__doc__)
        return 2
    status = 0
    for path in paths:
        try:
            with open(path, "rb") as file:
                document = verify(file.read(MAX_BYTES + 1))
            print(f"{path}: valid: the verdict is {document['verdict']} for {json.dumps(document['puzzle'])}")
        except (Refused, OSError) as error:
            print(f"{path}: NOT VALID: {error}")
            status = 1
    return status


if __name__ == "__main__":
    sys.exit(main(sys.argv[1:]))

"""What is refused at once."""

MAX_SIDE = 32
MAX_LISTED = 1_000_000
MAX_BYTES = 64 * 2**20

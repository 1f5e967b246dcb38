"""What is refused at once."""

MAX_SIDE = 32
MAX_LISTED = 1_000_000
MAX_BYTES = 64 * 2**20

# Of files. Lines and documents are in characters.
MAX_LINE = 2 * 2**20
MAX_COLUMNS = 20_000  # a spreadsheet may pad its rows to 16,384
MAX_DOCUMENT = 64 * 2**20  # what has to be held whole: a JSON value, a script or an XML file
MAX_TEXT_TOGETHER = 4 * 2**20  # lines of grids with no blank line or separator among them

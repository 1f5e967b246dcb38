"""What is refused at once."""

MAX_SIDE = 32
MAX_LISTED = 1_000_000
MAX_BYTES = 64 * 2**20

# Of files. Lines and documents are in characters.
MAX_LINE = 2 * 2**20
MAX_COLUMNS = 20_000  # a spreadsheet may pad its rows to 16,384
MAX_DOCUMENT = 64 * 2**20  # what has to be held whole: a JSON value, a script or an XML file
MAX_TEXT_TOGETHER = 4 * 2**20  # lines of grids with no blank line or separator among them
MAX_PICTURE = 32 * 2**20  # bytes of a PNG or a JPEG
MAX_PIXELS = 50_000_000

# Of models.
MAX_VARIABLES = 500_000
MAX_DOMAIN = 10_000  # values
MAX_VALUE = 10**12  # of an integer in a domain, without its sign
MAX_TOTAL = 10**15  # of a bound, and of all that a sum's terms can come to; JSON carries it exactly
MAX_LOWERED = 2_000_000  # variables and literals, once every rule is a clause or a count
MAX_NAME = 200  # characters
MAX_LAYOUT_SIDE = 500

"""The errors that a user can cause. Each message is fit to show as it is."""


class StarcertError(Exception):
    """The base of every error that starcert raises on purpose."""


class InvalidArgument(StarcertError, ValueError):
    """A request that makes no sense. `field` names the part at fault."""

    def __init__(self, message: str, field: str = "") -> None:
        super().__init__(message)
        self.field = field


class InvalidPuzzle(InvalidArgument):
    """Not a puzzle."""


class Immutable(StarcertError, AttributeError, TypeError):
    """An attempt to change a puzzle in place. The message names the methods that give a changed copy."""


class ReadError(InvalidArgument):
    """A file that can't be read at all. A bad row in a readable file is not an error, but `Invalid`."""


class ConvertError(InvalidArgument):
    """The format can't hold this puzzle without changing it."""


class WriteError(StarcertError, OSError):
    """A file could not be written. It was left as it was."""

    def __str__(self) -> str:
        return f"{self.filename}: can't be written: {self.strerror}" if self.filename else super().__str__()

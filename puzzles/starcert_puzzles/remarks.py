"""What a family may have to tell a setter, an auditor or a reader. By default it has nothing to say."""

from typing import Any, Self

from .source import Caution


class Remarks:
    """None of this bears on a verdict."""

    __slots__ = ()

    def cautions(self) -> list[Caution]:
        """What is legal, but may be a slip."""
        return []

    def cautions_given(self, solution: int) -> list[Caution]:
        """What else the gate should say, once it knows the only solution."""
        return []

    def restated_for(self, solution: int) -> Self:
        """A copy in which whatever the record says of its solution, such as a par, is true of this one."""
        return self

    def stated_rules(self) -> dict[str, Any]:
        """Optional rules, which every output must state."""
        return {}

    def other_setting(self) -> tuple[str, Self] | None:
        """The same puzzle under the other setting of its optional rule, and how to say so."""
        return None

    def differences_from_manifest(self, listed_stars: int) -> list[Caution]:
        """How the puzzle differs from what a manifest says of its book."""
        return []

    def advice_on_spare_parts(self) -> str:
        """What else to tell a setter whose puzzle has a part that is not needed."""
        return ""

    @property
    def has_parts(self) -> bool:
        """Whether a setter would care which of `parts` are needed."""
        return True

    def say_clue(self, name: str) -> str:
        """One of `part_names` as it stands in a sentence."""
        return name

    def notes_for_print(self) -> list[str]:
        """What a reader needs to know that the drawing doesn't show."""
        return []

    def captions_for_print(self) -> list[str]:
        """What a page must say besides, since it has neither a description nor any clues in a table."""
        return []

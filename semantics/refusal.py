"""How a front end says no."""

from collections.abc import Iterable

from game.advice import NextStep
from game.errors import Undecided


class OutsideSubset(Undecided):
    """The file is refused for what it says, and so would be on any machine."""

    def __init__(self, cause: str, next_step: NextStep | None = NextStep.KEEP_TO_SUBSET) -> None:
        super().__init__(cause, next_step)


class Untranslatable(OutsideSubset):
    def __init__(self, node: object, what: str, instead: str = "") -> None:
        """The node is any piece of syntax with a `lineno`. `instead` is an order, such as "use a loop"."""
        self.line: int = getattr(node, "lineno", 1)
        super().__init__(
            f"line {self.line}: {what} is outside the translatable subset" + f"; {instead}" * bool(instead)
        )


def all_lines(refusals: Iterable[Untranslatable]) -> OutsideSubset:
    """One refusal for each line: the first that is given."""
    by_line: dict[int, str] = {}
    for refusal in refusals:
        by_line.setdefault(refusal.line, str(refusal))
    return OutsideSubset("\n".join(text for _, text in sorted(by_line.items())))

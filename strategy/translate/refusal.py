"""How a front end says no."""

from game.errors import Undecided


class Untranslatable(Undecided):
    def __init__(self, node: object, what: str) -> None:
        """The node is any piece of syntax with a `lineno`."""
        super().__init__(f"line {getattr(node, 'lineno', 1)}: {what} is outside the translatable subset")

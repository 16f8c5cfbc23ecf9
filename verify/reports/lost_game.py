"""A lost game with its explanation, as text and as JSON. Every command tells it the same way."""

from collections.abc import Sequence
from typing import Any

from game.tiling.formats import format_input
from game.tiling.rules import Cell, Game
from game.tiling.subtasks import Subtask
from search.minimax.blunder import Blunder, find_blunder
from verify.reports.pictures import terminal
from verify.reports.pictures.scene import Scene, scene_of

_LONGEST_INPUT_SHOWN = 400
_MOST_MOVES_SHOWN = 8


def list_moves(moves: Sequence[Cell]) -> str:
    more = len(moves) - _MOST_MOVES_SHOWN
    return ", ".join(map(str, moves[:_MOST_MOVES_SHOWN])) + f" and {more:,} more" * (more > 0)


class LostGame:
    def __init__(self, game: Game, subtask: Subtask) -> None:
        assert game.loss
        self.game, self.loss = game, game.loss
        self.blunder: Blunder | None = find_blunder(game, subtask) if game.loss.in_play else None

    @property
    def scene(self) -> Scene:
        return scene_of(self.game, self.blunder.turn, self.blunder.exposed) if self.blunder else scene_of(self.game)

    def explanation(self) -> str:
        if not self.blunder:
            return "There was no blunder: it failed before the first block came."
        turn, exposed, better, certain = self.blunder
        which = f"The blunder was move {turn + 1}" if certain else f"The blunder was move {turn + 1} or a later one"
        block = self.game.blocks[turn]
        if exposed:
            what = f"block {block} on {self.game.moves[turn]} left the window at {exposed} exposed"
        else:
            what = f"the position was still won, but block {block} got no legal move"
        return (
            f"{which}: {what}. It would have won on {list_moves(better.moves) or 'a slot that minimax did not find'}."
        )

    def summary(self) -> str:
        return f"Lost on {self.game.n} x {self.game.m}: {self.loss.reason}.\n{self.explanation()}"

    def text(self) -> str:
        game = self.game
        if len(game.blocks) > _LONGEST_INPUT_SHOWN:
            given = f"The input has {len(game.blocks):,} blocks: get it with --out DIR or --json."
        else:
            given = "The input, for the sample grader:\n" + format_input(game.n, game.m, game.blocks).rstrip()
        return "\n\n".join([self.summary(), terminal.draw(self.scene), given])

    def json(self) -> dict[str, Any]:
        game, blunder = self.game, None
        if self.blunder:
            turn, exposed, better, certain = self.blunder
            blunder = {"move": turn + 1, "exposed_window": exposed, "winning_moves": better.moves, "certain": certain}
        fields = {"n": game.n, "m": game.m, "blocks": game.blocks, "moves": game.moves, "reason": self.loss.reason}
        return fields | {"window": self.loss.window, "blunder": blunder}

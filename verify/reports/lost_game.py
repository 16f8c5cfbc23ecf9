"""A lost game with its explanation, as text and as JSON. Every command tells it the same way."""

from collections.abc import Sequence
from dataclasses import replace
from typing import Any

from game.tiling.formats import format_input
from game.tiling.rules import Cause, Cell, Game
from game.tiling.subtasks import Subtask
from search.minimax.blunder import Blunder, find_blunder
from verify.reports.pictures import terminal
from verify.reports.pictures.scene import Scene, scene_of

_LONGEST_INPUT_SHOWN = 400
_MOST_MOVES_SHOWN = 8
_BEFORE_PLAY = "it failed before the first block came"


def list_moves(moves: Sequence[Cell]) -> str:
    more = len(moves) - _MOST_MOVES_SHOWN
    return ", ".join(map(str, moves[:_MOST_MOVES_SHOWN])) + f" and {more:,} more" * (more > 0)


class LostGame:
    def __init__(self, game: Game, subtask: Subtask) -> None:
        assert game.loss
        self.game, self.loss = game, game.loss
        is_about_moves = game.loss.in_play and game.loss.cause not in (Cause.TIME, Cause.OUTPUT)
        self.blunder: Blunder | None = find_blunder(game, subtask) if is_about_moves else None

    @property
    def scene(self) -> Scene:
        scene = scene_of(self.game)
        if not self.blunder:
            return scene
        turn, exposed, better, _ = self.blunder
        return replace(scene, blunder=turn, exposed_window=exposed, winning_moves=better.moves[:_MOST_MOVES_SHOWN])

    def explanation(self) -> str:
        if not self.blunder:
            when = "a judge fails it for that, whatever its moves" if self.loss.in_play else _BEFORE_PLAY
            return f"There was no blunder: {when}."
        turn, exposed, better, certain = self.blunder
        which = f"The blunder was move {turn + 1}" if certain else f"The blunder was move {turn + 1} or a later one"
        block, wins = self.game.blocks[turn], list_moves(better.moves) or "a slot that minimax did not find"
        if exposed:
            what = f"block {block} on {self.game.moves[turn]} left the window at {exposed} exposed"
        elif turn < len(self.game.moves):
            what = f"the position was still won, but block {block} went to {self.game.moves[turn]}, which is illegal"
        else:
            return f"No move was at fault: it failed in a won position. Block {block} would have won on {wins}."
        return f"{which}: {what}. It would have won on {wins}."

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
        return fields | {"cause": self.loss.cause, "window": self.loss.window, "blunder": blunder}

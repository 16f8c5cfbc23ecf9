"""A lost game with its explanation, as text and as JSON. Every command tells it the same way."""

from collections.abc import Sequence
from dataclasses import replace
from functools import cached_property
from typing import Any

from game.tiling.formats import format_input
from game.tiling.rules import Cause, Cell, Game
from game.tiling.subtasks import Subtask
from search.minimax.blunder import Blunder, find_blunder
from verify.reports.pictures import terminal
from verify.reports.pictures.scene import Scene, scene_of
from verify.reports.story import story_text
from verify.telling.story import Story, Teller

_LONGEST_INPUT_SHOWN = 16
_MOST_MOVES_SHOWN = 8
_BEFORE_PLAY = "it failed before the first block came"


def list_moves(moves: Sequence[Cell]) -> str:
    more = len(moves) - _MOST_MOVES_SHOWN
    return ", ".join(map(str, moves[:_MOST_MOVES_SHOWN])) + f" and {more:,} more" * (more > 0)


class LostGame:
    def __init__(self, game: Game, subtask: Subtask, teller: Teller | None = None) -> None:
        assert game.loss
        self._teller = teller
        self.game, self.loss = game, game.loss
        is_about_moves = game.loss.in_play and game.loss.cause not in (Cause.TIME, Cause.OUTPUT)
        self.blunder: Blunder | None = find_blunder(game, subtask) if is_about_moves else None

    @cached_property
    def story(self) -> Story | None:
        return self._teller.story(self.game, self.blunder.turn) if self._teller and self.blunder else None

    def in_the_source(self) -> list[str]:
        """A paragraph, if the file can be translated."""
        if not (self._teller and self.blunder and self.story):
            return []
        return [story_text(self._teller.source, self.story, self.blunder.turn)]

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
            given = f"The input has {len(game.blocks):,} blocks. With --out DIR it is written to a file."
        else:
            given = "The input, for the sample grader:\n" + format_input(game.n, game.m, game.blocks).rstrip()
        return "\n\n".join([self.summary(), terminal.draw(self.scene), *self.in_the_source(), given])

    def json(self) -> dict[str, Any]:
        game, blunder = self.game, None
        if self.blunder:
            turn, exposed, better, certain = self.blunder
            blunder = {"move": turn + 1, "exposed_window": exposed, "winning_moves": better.moves, "certain": certain}
            blunder["line"] = self.story and self.story.line
        fields = {"n": game.n, "m": game.m, "blocks": game.blocks, "moves": game.moves, "reason": self.loss.reason}
        return fields | {"cause": self.loss.cause, "window": self.loss.window, "blunder": blunder}

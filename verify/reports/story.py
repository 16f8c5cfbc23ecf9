"""A blunder in the lines of the source."""

from collections.abc import Iterator
from itertools import groupby
from operator import itemgetter

from game.text import printable
from semantics.source import Source
from verify.telling.story import Story

_MOST_BRANCHES, _MOST_OUTCOMES, _MOST_VARIABLES = 10, 8, 24
_WIDTH = 116


def story_text(source: Source, story: Story, turn: int) -> str:
    what = f"Move {turn + 1} was returned" if story.has_returned else f"At block {turn + 1} it failed"
    rows = [(line, _outcomes([holds for _, holds in each])) for line, each in groupby(story.branches, itemgetter(0))]
    lines = [f"{what} at line {story.line}" + (", after these tests:" if rows else ":")]
    lines += [f"  ({len(rows) - _MOST_BRANCHES} earlier ones)"] * (len(rows) > _MOST_BRANCHES)
    rows = rows[-_MOST_BRANCHES:] + [(story.line, "")] * (not rows or rows[-1][0] != story.line)
    width = max(len(source.line(line)) for line, _ in rows)
    lines += [f"  {line:>4}  {source.line(line):<{width}}  {outcomes}".rstrip() for line, outcomes in rows]
    if story.variables:
        lines.append(
            "There, its variables held:" if story.has_returned else "When that block came, its variables held:"
        )
        lines += _packed([printable(each) for each in story.variables[:_MOST_VARIABLES]])
    for line, before, after, bits, is_signed in story.narrowings:
        kind = f"{'a signed' if is_signed else 'an unsigned'} integer of {bits} bits"
        lines += [
            f"On the way, line {line} turned {before} into {after}, to make it {kind}:",
            f"  {line:>4}  {source.line(line)}",
        ]
    return "\n".join(lines)


def _outcomes(tests: list[bool]) -> str:
    return "..., " * (len(tests) > _MOST_OUTCOMES) + ", ".join(str(each).lower() for each in tests[-_MOST_OUTCOMES:])


def _packed(parts: list[str]) -> Iterator[str]:
    """As many on a line as fit."""
    line = ""
    for part in parts:
        if line and len(line) + len(part) > _WIDTH:
            yield line
            line = ""
        line += f"{'   ' if line else '  '}{part}"
    yield line

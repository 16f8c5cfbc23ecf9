"""Files as people save them, and damaged files of every kind that we parse."""

import random
import re
from contextlib import suppress

import pytest

from game.errors import InputError, Undecided
from game.path.formats import parse_board
from game.text import read_text
from game.tiling.formats import parse_input, parse_moves, parse_position
from game.tiling.subtasks import SUBTASKS
from proofs.checker import graph, lrat, manifest
from semantics.source import Source, shipped
from tests.support import EXAMPLES, ROOT, blocks, machine_of, run_here
from tests.support.programs import program
from verify.processes.jobs import run_one

CLEAN = "1 2\n1 0 1 1\n0 1 1 1\n"


@pytest.mark.parametrize(
    "text",
    [
        CLEAN.replace("\n", "\r\n"),
        CLEAN.replace("\n", "\r"),
        "\ufeff" + CLEAN,
        CLEAN.replace(" ", "\t"),
        CLEAN.replace(" ", "\u00a0"),
        "\n" + CLEAN.replace("\n", " \n\n"),
        CLEAN.strip(),
        "1 2\n1011\n01 11",
    ],
)
def test_a_file_as_people_save_it_is_the_clean_file(save, text):
    assert parse_input(read_text(save(text, "mon jeu préféré.txt"))) == (1, 2, blocks("1011 0111"))


@pytest.mark.parametrize(
    "change",
    [
        lambda data: b"\xef\xbb\xbf" + data,
        lambda data: data.replace(b"\n", b"\r\n"),
        lambda data: data.replace(b"    ", b"\t"),
    ],
)
def test_a_strategy_as_people_save_it_is_proved(save, change):
    path = save(change(shipped().data), "ma stratégie.py")
    assert (
        run_here("--n", 1, "--m", 2, "--strategy", path, "--engine", "exhaustive", "--engine", "sat")[1].count(
            " proved"
        )
        == 3
    )


@pytest.mark.parametrize(
    ("content", "message"),
    [
        ("", "the input is empty"),
        ("1 2\n1 0 1 1\n", "line 2: too few blocks"),
        (CLEAN + "\n0 0 0 0", "line 5: too many blocks"),
        ("1 1\n1111", "line 2: a block is never all black"),
        ("1 1\n1 0 x 1", "line 2: expected four tiles, each 0 or 1, but found '1 0 x 1'"),
        ("1 1\n1 0 1 1 0", "line 2: expected four tiles"),
        ("1\n1011", "line 1: expected two whole numbers"),
        ("0 1", "line 1: N and M must be at least 1"),
        ("1001 1000", "at most 1,000,000"),
        (CLEAN.encode("utf-16"), "not UTF-8"),
    ],
)
def test_a_bad_file_gets_the_line_and_the_cause(save, content, message):
    code, text = run_here("replay", save(content, "in.txt"))
    assert (code, message in text) == (2, True), text


def test_an_endless_file_is_refused():
    assert "over the limit" in run_here("replay", "/dev/zero")[1]


def damaged(data, generator):
    pieces = re.findall(rb"\w+|\s+|.", data)
    extras = [b"-1", b"0", b"9" * 5000, b"\xff", b"\0", b"\n", b"null", b"[" * 3000, b"1e999", b"d", b"(", b"**", b'"']
    for _ in range(generator.randint(1, 3)):
        at = generator.randrange(len(pieces))
        alike = [piece for piece in generator.choices(pieces, k=20) if piece.isalnum() == pieces[at].isalnum()]
        pieces[at : at + generator.choice([0, 1, 1, 1, 9])] = [
            generator.choice([b"", generator.choice(extras), *alike[:3]])
        ]
    return b"".join(pieces)


def as_text(parse):
    return lambda data: parse(data.decode(errors="replace"))


STORED = ROOT / "proofs/certificates/up-to-100"
SQUARE = [(1, 2), (1, -2), (-1, 2), (-1, -2)]
ONE_SLOT = b"".join(b"0 0 %s 0 0 0\n" % block for block in (b"0001", b"0010", b"0100", b"1000"))
READERS = {
    "game": (lambda: (EXAMPLES / "game.in").read_bytes(), as_text(parse_input), 2000),
    "moves": (lambda: b"0 0\n0 2\n2 2\n", as_text(lambda text: parse_moves(text, 3)), 2000),
    "position": (lambda: (EXAMPLES / "position.txt").read_bytes(), as_text(parse_position), 2000),
    "path rows": (lambda: b"#....\n..#..\n", as_text(parse_board), 2000),
    "path braces": (lambda: b'{"#....", "..#.."}', as_text(parse_board), 2000),
    "path cells": (lambda: b"90\n0,1\n1 7\n0,44\n", as_text(parse_board), 2000),
    "LRAT": (lambda: b"5 1 0 1 2 0\n5 d 1 2 0\n6 0 5 3 4 0\n", lambda data: lrat.check(SQUARE, data), 2000),
    "graph": (lambda: ONE_SLOT, lambda data: graph.check(SUBTASKS[3], 1, 1, *[graph.load(data)] * 2), 2000),
    "manifest": (lambda: (STORED / "manifest.json").read_bytes(), manifest.parse, 2000),
    "shipped source": (lambda: shipped().data, lambda data: machine_of(Source("", data)), 200),
    "generated source": (lambda: program(7).encode(), lambda data: machine_of(Source("", data)), 100),
}


@pytest.mark.parametrize("name", READERS)
@pytest.mark.slow
def test_a_damaged_file_is_read_or_refused_within_caps(name):
    sample, read, rounds = READERS[name]

    def fuzz(progress):
        generator, data, accepted = random.Random(0), sample(), 0
        for _ in range(rounds):
            with suppress(InputError, Undecided, manifest.Invalid, lrat.BadProof, graph.BadGraph):
                read(damaged(data, generator))
                accepted += 1
        return accepted

    assert 0 < run_one(name, fuzz, seconds=60, megabytes=2000) < rounds

import signal

import pytest

import verify
from game.claims import Verdict
from game.progress import silent
from tests.support import EXAMPLES, ROWS, command_json, edited, engine, python, run_here, task
from tests.support.everyday import everyday
from verify.workflows.proving import run

NO_HINTS = python(ROWS.data.decode().partition("def invariant")[0])
INVARIANT = '"""What holds whenever a block is due."""'


@pytest.mark.parametrize(
    "name",
    ["counters_class", "intervals_one_based", "scan_transposed", "rule_mirrored_class", "set_doubled_transposed"],
)
def test_each_shape_is_proved_for_all_sizes(name):
    """`make examples` proves them all."""
    assert engine("smt")(task(everyday(name)), silent).verdict is Verdict.PROVED


@pytest.mark.slow
def test_every_way_in_proves_an_unchanged_file():
    path = EXAMPLES / "everyday/intervals_rows.py"
    proved = verify.prove(path, n=100, m=100, invariant=True)
    assert proved and "if column < left[row]: filled(row, column)" in proved.invariant
    code, report = command_json("grade", path)
    assert (code, {cell["verdict"] for cell in report["solutions"][0]["subtasks"]}) == (0, {"proved"})


@pytest.mark.slow
def test_a_search_that_might_finish_is_not_waited_for():
    result = run(task(everyday("intervals_rows"), 7, 7, keep_evidence=True))
    assert (result.verdict, result.outcomes["exhaustive"].verdict) == (Verdict.PROVED, None)


@pytest.mark.parametrize(
    ("source", "remark"),
    [
        (NO_HINTS, "inferred clauses"),
        (edited(INVARIANT, "return 0 <= top.index <= bottom.index < N"), "the hints do not fit: `move-inside`"),
        (edited("top.right < M", "topp.right < M"), "in `invariant`, `topp` is not defined"),
        (edited("def is_free(row: int, ", "def is_free("), "in `is_free`, a call has the wrong arguments"),
    ],
    ids=["none", "weak", "typo", "signature"],
)
@pytest.mark.slow
def test_hints_that_do_not_fit_are_named_and_not_needed(source, remark):
    outcome = engine("smt")(task(source), silent)
    assert (outcome.verdict, remark in outcome.detail) == (Verdict.PROVED, True), outcome.detail


def test_hints_that_fit_spare_the_inference():
    assert "with the hints" in engine("smt")(task(ROWS), silent).detail


def test_the_invariant_is_pruned_and_in_the_files_own_names(save):
    source = """
        def init(N, M):
            global lo, hi, calls
            lo, hi, calls = [0] * N, [M - 1] * N, 0

        def receive_block(TL, TR, BL, BR):
            global calls
            calls += 1
            rows = [r for r in range(len(lo)) if lo[r] <= hi[r]]
            r, is_left = (rows[0], BR == 0) if BL == 0 or BR == 0 else (rows[-1], TR == 0)
            c = lo[r] if is_left else hi[r]
            lo[r] += is_left
            hi[r] -= not is_left
            return 2 * r, 2 * c
    """
    code, report = command_json("--all-sizes", "--invariant", "--strategy", save(python(source)))
    assert (code, [line.strip() for line in report["engines"][-1]["invariant"]]) == (
        0,
        [
            "Whenever a block is due:",
            "for every slot (row, column):",
            "hi[row] < M",
            "if column < lo[row]: filled(row, column)",
            "if column > hi[row]: filled(row, column)",
            "if column >= lo[row] and column <= hi[row]: not filled(row, column)",
            "lo[row] >= 0",
            "",
            "So, for each kind of block:",
            "A white bottom-right tile (0000, 0010, 0100, 0110, 1000, 1010, 1100, 1110):",
            "line 14 returns a free slot whose upper and left neighbours are filled or off the board.",
            "A white bottom-left tile (0001, 0101, 1001, 1101):",
            "line 14 returns a free slot whose upper and right neighbours are filled or off the board.",
            "A white top-right tile (0011, 1011):",
            "line 14 returns a free slot whose lower and left neighbours are filled or off the board.",
            "A white top-left tile (0111):",
            "line 14 returns a free slot whose lower and right neighbours are filled or off the board.",
            "",
            "So the first block to touch a window puts a white tile in it, and no window can turn black.",
            "",
            "`filled(row, column)` says that a block is on that slot.",
        ],
    )


def test_a_fault_at_one_size_is_shown_and_refuted_there(save):
    source = everyday(
        "cursors_lazy",
        "    return 2 * row",
        "    if len(used) == 83 and row == 40:\n        return 0, 1\n    return 2 * row",
    )
    code, text = run_here("--all-sizes", "--engine", "smt", "--strategy", save(source))
    assert code == 1 and "Lost on 83 x " in text
    shown = [
        "line 25 returns a move with an odd coordinate",
        "line 25  return 0, 1",
        "board    N = 83",
        "row = 40",
        "block ",
        "move     (0, 1)",
    ]
    assert [words for words in shown if words not in text] == [], text


@pytest.mark.slow
def test_the_failing_state_leads_to_a_game_that_chance_would_miss():
    rare = "top.index == 17 and top.left == 23 and top.right == 31 and bottom.index == 29 and TL > TR"
    source = edited("    white_below =", f"    if {rare}:\n        return 0, 0\n    white_below =")
    assert engine("smt")(task(source), silent).leads[0].opening[-1][:2] == (1, 0)
    assert run(task(source), ["smt"]).verdict is Verdict.REFUTED


@pytest.mark.thorough
def test_a_loop_that_never_ends_at_one_size_is_refuted():
    source = everyday("cursors_lazy", "        col += dc", "        col += dc * (width != 59)")
    result = run(task(source), ["smt"])
    assert (result.verdict, result.game.m) == (Verdict.REFUTED, 59)
    assert engine("smt")(task(source, up_to=58), silent).verdict is Verdict.PROVED


def test_shared_rows_are_refuted():
    result = run(task(everyday("scan_rows", "[[False] * M for _ in range(N)]", "[[False] * M] * N")), ["smt"])
    assert result.verdict is Verdict.REFUTED


def test_a_list_that_is_long_enough_for_the_contest_is_proved_only_there():
    source = everyday("scan_rows", "[[False] * M for _ in range(N)]", "[[False] * M for _ in range(min(N, 100))]")
    assert engine("smt")(task(source, up_to=100), silent).verdict is Verdict.PROVED
    assert engine("smt")(task(source, up_to=101), silent).verdict is Verdict.UNDECIDED


def test_a_strategy_that_is_right_only_for_a_subtasks_boards_is_proved_for_them():
    source = everyday("scan_rows", "[[False] * M for _ in range(N)]", "[[False] * M for _ in range(min(N, 2))]")
    assert engine("smt")(task(source, subtask=1), silent).verdict is Verdict.PROVED


def test_a_wrong_proposal_is_no_proof(monkeypatch):
    monkeypatch.setattr("proofs.inference.prover.Prover.prove", lambda *_: [])
    assert engine("smt")(task(everyday("scan_rows")), silent).verdict is Verdict.UNDECIDED


def test_an_inference_is_not_waited_for_once_a_search_has_a_proof(monkeypatch):
    monkeypatch.setattr("proofs.inference.inferring.infer", lambda *_: signal.pause())
    result = run(task(everyday("intervals_rows"), 3, 4))
    assert (result.verdict, "not needed" in result.outcomes["smt"].detail) == (Verdict.PROVED, True)

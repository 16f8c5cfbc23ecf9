"""Decides whether a certificate shows what it says. It trusts nothing in the folder, and runs none of it.

There is one path for the certificates of every release. Hashes only tie the files to the digest.

1. If the stored machine and formulas are the ones that we derive from the source and the claim, the evidence decides.
2. If they are not, and this very code wrote the certificate, it is forged.
3. Otherwise the evidence is checked as it stands, and the verdict is shown anew from the source.
"""

import platform
import re
import sys
from collections.abc import Callable
from dataclasses import dataclass, replace
from pathlib import Path

from game.advice import NextStep, most_pressing
from game.claims import Claim, Verdict
from game.errors import InputError, Undecided
from proofs.checker import folder
from proofs.checker.evidence import MACHINE, PROOFS, Kind
from proofs.checker.judges import JUDGES, Judge
from proofs.checker.manifest import CODE, COMPILER, PYTHON, Invalid, Manifest
from proofs.checker.origin import Differs, code_hash, differs_on
from proofs.checker.pages import pages, trusted
from proofs.checker.reading import Reading, require_same
from proofs.checker.stored import Contents, contents
from proofs.checker.tools import Runner, Solvers
from semantics.front_ends import translate
from semantics.machine.machine import Machine
from semantics.machine.machine_text import dump_machine, load_machine
from semantics.machine.text import BadText
from semantics.source import JUDGES_MACROS, USUAL_STACK, Language, Source, fresh_stack
from semantics.translation import Translation

_STACK = 2 * USUAL_STACK
"""What the writer of a certificate could only just translate must be well within our reach."""


@dataclass(frozen=True)
class Valid:
    manifest: Manifest
    digest: str
    source: Source | None
    machine: str | None
    """How it was obtained, if the check rests on one."""
    checks: dict[Kind, str]
    """How each kind of evidence was checked."""
    is_foreign: bool
    """Whether it holds anything that we would have derived otherwise, and so have not relied on."""
    trusted: list[str]


def check(path: Path, solvers: Solvers, copy: Source | None, run: Callable[[Source], Runner]) -> Valid:
    """Raises `Invalid`, or `Undecided` if the certificate cannot be judged."""
    manifest, files = folder.read(path)
    held = contents(manifest, files)
    runner = run(_as_certified(copy, held.source)) if copy else None
    try:
        with fresh_stack(_STACK):
            return _Check(manifest, held, solvers, runner).valid()
    except Invalid as invalid:
        if runner and _release(manifest.tools.get(PYTHON, "")) > sys.version_info[:2]:
            raise Undecided(
                f"it was written with a later Python, which your copy may need: {invalid}", NextStep.USE_ITS_PYTHON
            ) from None
        raise
    except RecursionError:
        raise Undecided("the certificate is nested too deeply for us to check", NextStep.PROVE_AFRESH) from None


def _as_certified(copy: Source, source: Source | None) -> Source:
    """A macro's value could be any code, so one that is no number must come from the user too."""
    if not source or (copy.data, copy.language) != (source.data, source.language):
        raise Invalid(f"the certificate is not about {copy.name}")
    if others := set(copy.macros) - {*source.macros, *JUDGES_MACROS}:
        raise Invalid(f"the certificate is not about a build with {min(others)} defined")
    if code := [each for each in source.macros if each not in copy.macros and not re.fullmatch(r"\w+(=-?\d+)?", each)]:
        raise Undecided(
            f"the claim is about a build with {code[0]!a} defined: read that, and give it with --define",
            NextStep.GIVE_MACRO,
        )
    return replace(source, name=copy.name)


def _release(version: str) -> tuple[int, ...]:
    return tuple(map(int, re.findall(r"\d+", version)[:2]))


class _Check:
    def __init__(self, manifest: Manifest, held: Contents, solvers: Solvers, runner: Runner | None) -> None:
        self._manifest, self._held, self._solvers, self._runner = manifest, held, solvers, runner
        self._is_ours = manifest.tools.get(CODE) == code_hash()
        self._has_proofs = any(each.kind in PROOFS for each in held.evidence)
        self._is_foreign = False

    def valid(self) -> Valid:
        manifest, reading = self._manifest, self._read()
        try:
            require_same(self._held.pages, pages(manifest), "", "the claim")
        except Differs as difference:
            self._excuse(difference)
        judges = {each.kind: JUDGES[each.kind](reading, each) for each in self._held.evidence}
        checks = {kind: self._checked(judge) for kind, judge in judges.items()}
        if not all(judge.is_tied for judge in judges.values()):
            raise Undecided(
                "the evidence is sound, but only building or running the source can tie the two together "
                f"({reading.why_run}): read it, and pass your own copy with --strategy FILE",
                NextStep.GIVE_COPY,
            )
        machine = reading.translation.machine if self._has_proofs or reading.flat else None
        if self._runner and machine and manifest.verdict is Verdict.PROVED:
            self._runner.require_agreement(machine, reading.claim)
        how = "translated again from the source" + ", and as stored" * reading.is_as_stored if machine else None
        relied_on = trusted(manifest, [(kind, each.evidence.method) for kind, each in judges.items()], bool(machine))
        return Valid(
            manifest, folder.sha256(manifest.dump()), self._held.source, how, checks, self._is_foreign, relied_on
        )

    def _excuse(self, difference: Differs) -> None:
        """Raises `Invalid` unless a change of code or tool can explain it. Then that explains what follows, too."""
        tool, may_blame = difference.tool, self._is_ours and not difference.is_our_limit
        if may_blame and (tool is None or self._manifest.tools.get(tool) == self._solvers.version(tool)):
            raise Invalid(str(difference))
        self._is_ours, self._is_foreign = False, True

    def _read(self) -> Reading:
        subject, source = self._manifest.subject, self._held.source
        # C++ goes to a compiler only as the user's own copy.
        is_tied = self._manifest.language is not Language.CPP or bool(self._runner)
        translation, is_as_stored = Translation(refusal="it is C++" * (not is_tied)), False
        try:
            if source and isinstance(subject, Claim):
                translation = (
                    self._translated(source) if is_tied else replace(translation, machine=self._stored_machine())
                )
                is_as_stored = self._compare(translation)
        except Differs as difference:
            self._excuse(difference)
        return Reading(subject, source, translation, is_as_stored, is_tied, self._solvers, self._runner)

    def _translated(self, source: Source) -> Translation:
        was_run = self._held.machine is None and not self._has_proofs
        if was_run and self._runner and (self._is_ours or source.language is Language.CPP):
            return Translation(refusal="it is run")
        try:
            return translate(source, _STACK)
        except InputError as error:
            if source.language is Language.CPP:
                raise
            return Translation(
                refusal=f"Python {platform.python_version()} cannot read it, though a later one may: {str(error)!a}"
            )

    def _stored_machine(self) -> Machine | None:
        with differs_on(BadText, Undecided, saying=f"{MACHINE} cannot be read"):
            return None if self._held.machine is None else load_machine(self._held.machine)

    def _compare(self, translation: Translation) -> bool:
        """Whether the machine is the stored one. Raises `Differs` if the writer must have had another."""
        stored, machine = self._held.machine, translation.machine
        if stored is None:
            if self._has_proofs:
                raise Differs("the certificate holds no machine")
            return False
        if not (machine or translation.is_outside_subset):
            raise Differs(f"{MACHINE} cannot be compared", is_our_limit=True)
        if not machine or dump_machine(machine) != stored:
            tool = COMPILER if self._manifest.language is Language.CPP else None
            raise Differs(f"{MACHINE} is not what follows from the source", tool)
        if not (machine.is_flat or all(each.kind in PROOFS for each in self._held.evidence)):
            raise Differs("a machine with loops or lists can only have a proof by induction")
        return True

    def _checked(self, judge: Judge) -> str:
        try:
            return judge.as_derived()
        except Differs as difference:
            self._excuse(difference)
        as_it_stands = judge.as_it_stands()
        if not judge.is_tied:
            return as_it_stands
        try:
            return f"{as_it_stands}, and {judge.anew()}"
        except (Differs, Undecided) as failure:
            self._look_for_a_loss(judge.reading)
            own_step = failure.next_step if isinstance(failure, Undecided) else None
            raise Undecided(
                f"the certificate says that release {self._manifest.release} wrote it. We derive something else from "
                f"its source, and could not show its verdict again: {failure}",
                most_pressing([NextStep.USE_ITS_RELEASE, own_step, judge.reading.translation.next_step]),
            ) from None

    def _look_for_a_loss(self, reading: Reading) -> None:
        if not isinstance(reading.subject, Claim) or self._manifest.verdict is Verdict.REFUTED:
            return
        machine = reading.translation.machine
        if self._runner:
            game = self._runner.verdict(reading.claim)[1]
        else:
            game = self._solvers.lost_game(machine, reading.claim) if machine else None
        if game and game.loss:
            raise Invalid(f"the claim is false: on {game.n} x {game.m}, {game.loss.reason}")

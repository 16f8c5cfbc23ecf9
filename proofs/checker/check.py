"""Decides whether a certificate shows what it says. It trusts nothing in the folder, and runs none of it."""

from dataclasses import dataclass
from pathlib import Path

from game.claims import Claim, ExposureTheorem, Verdict
from game.errors import Undecided
from proofs.checker import folder
from proofs.checker.evidence import Kind
from proofs.checker.manifest import FORMAT, SOURCE_FILES, Invalid, Manifest
from proofs.checker.migration import Migration
from proofs.checker.pages import pages, trusted
from proofs.checker.steps import Runner, Solvers, Steps
from strategy.source import MAX_SOURCE_BYTES, Source

_STEPS_BY_FORMAT = {1: Migration, FORMAT: Steps}


@dataclass(frozen=True)
class Valid:
    manifest: Manifest
    digest: str
    source: Source | None
    has_machine: bool
    checks: dict[Kind, str]
    """How each kind of evidence was checked."""

    @property
    def trusted(self) -> list[str]:
        return trusted(self.manifest, self.has_machine)


def check(path: Path, solvers: Solvers, runner: Runner | None = None) -> Valid:
    """Raises `Invalid`, or `Undecided` if the certificate cannot be judged."""
    manifest, files = folder.read(path)
    source = None
    if manifest.language:
        data = files.pop(SOURCE_FILES[manifest.language], None)
        if data is None or len(data) > MAX_SOURCE_BYTES:
            raise Invalid("the source is missing, or over 1 MB")
        source = Source(SOURCE_FILES[manifest.language], data, manifest.language)
    if (source is None) != isinstance(manifest.subject, ExposureTheorem):
        raise Invalid("every claim but the exposure theorem is about a source")
    if runner and (source is None or (runner.source.data, runner.source.language) != (source.data, source.language)):
        raise Invalid(f"the certificate is not about {runner.source.name}")

    steps = _STEPS_BY_FORMAT[manifest.format](manifest, source, files, solvers, runner)
    for name, data in pages(manifest).items():
        steps.expect(name, data, "the claim")
    machine, checks = steps.machine, {}
    for entry in manifest.entries:
        if entry.kind:
            if manifest.verdict is not (Verdict.REFUTED if entry.kind is Kind.GAME else Verdict.PROVED):
                raise Invalid(f"{entry.kind} evidence cannot show that a claim is {manifest.verdict}")
            checks[entry.kind] = steps.evidence(entry.kind, entry.method)
    if not checks:
        raise Invalid("there is no evidence")
    if steps.unread:
        raise Invalid(f"{min(steps.unread)!a} is no part of the evidence")
    if isinstance(manifest.subject, Claim) and not (machine and steps.can_translate) and not runner:
        raise Undecided(
            "the evidence is sound, but only building or running the source can tie the two together "
            f"({steps.why_no_machine}): read it, and pass your own copy with --strategy FILE"
        )
    if runner and machine and manifest.verdict is Verdict.PROVED:
        runner.require_agreement(machine, steps.claim)
    return Valid(manifest, folder.sha256(manifest.dump()), source, bool(machine), checks)

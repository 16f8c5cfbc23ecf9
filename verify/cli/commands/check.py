"""`python -m verify check`: judge a certificate."""

from argparse import Namespace

from game.console import Exit
from proofs.checker.manifest import Invalid
from semantics.source import Language
from verify.workflows.checking import checked


def main(arguments: Namespace) -> Exit:
    result = checked(arguments.folder, arguments.strategy, arguments.define, arguments.timeout, arguments.memory)
    if isinstance(result, Invalid):
        print(f"Invalid: {result}")
        return Exit.NO
    manifest = result.manifest
    print(f"Claim: {manifest.subject}")
    if result.source:
        print(f"Source: SHA-256 {result.source.sha256}")
    if manifest.language is Language.CPP:
        print(f"Macros: {', '.join(manifest.macros) or 'none, and not even EVAL'}")
    print(f"Digest: {result.digest}")
    if result.is_foreign:
        print(f"Not all of it is what we derive. It says that release {manifest.release} wrote it.")
        print("Its stored pages were not compared, so rely on the claim above and not on them.")
    print()
    if result.machine:
        print(f"  {'machine':<10}  {result.machine}")
    for entry in manifest.entries:
        print(f"  {entry.engine:<10}  {result.checks[entry.kind] if entry.kind else 'no evidence, and not relied on'}")
    print("\nTrusted:", *result.trusted, sep="\n  ")
    if arguments.digest not in (None, result.digest):
        print("\nRejected: this is not the certificate with the digest given.")
        return Exit.NO
    if manifest.verdict != arguments.expect:
        print(f"\nRejected: the certificate shows that the claim is {manifest.verdict}, not {arguments.expect}.")
        return Exit.NO
    print(f"\nValid: {manifest.verdict}")
    return Exit.YES

"""`python -m verify check`: judge a certificate."""

from argparse import Namespace

from proofs.checker.manifest import Invalid
from verify.workflows.checking import checked


def main(arguments: Namespace) -> int:
    result = checked(arguments)
    if isinstance(result, Invalid):
        print(f"Invalid: {result}")
        return 1
    manifest = result.manifest
    print(f"Claim: {manifest.subject}")
    if result.source:
        print(f"Source: SHA-256 {result.source.sha256}")
    print(f"Digest: {result.digest}\n")
    for entry in manifest.entries:
        print(f"  {entry.engine:<10}  {result.checks[entry.kind] if entry.kind else 'no evidence, and not relied on'}")
    if arguments.digest not in (None, result.digest):
        print("\nRejected: this is not the certificate with the digest given.")
        return 1
    if manifest.verdict != arguments.expect:
        print(f"\nRejected: the certificate shows that the claim is {manifest.verdict}, not {arguments.expect}.")
        return 1
    print(f"\nValid: {manifest.verdict}")
    return 0

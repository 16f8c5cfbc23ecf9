"""`python -m verify cite`: print a citation for a certificate that checks."""

import sys
from argparse import Namespace

from proofs.checker.manifest import Invalid
from verify.reports.citation import FORMATS, citation_of
from verify.workflows.checking import checked


def main(arguments: Namespace) -> int:
    result = checked(arguments)
    if isinstance(result, Invalid):
        print(f"Invalid, and so not cited: {result}", file=sys.stderr)
        return 1
    print(FORMATS[arguments.format](citation_of(result, arguments.folder, arguments.strategy)))
    return 0

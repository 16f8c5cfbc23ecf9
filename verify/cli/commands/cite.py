"""`python -m verify cite`: print a citation for a certificate that checks."""

import sys
from argparse import Namespace

from game.console import Exit
from proofs.checker.manifest import Invalid
from verify.reports.citation import FORMATS, Origin, citation_of
from verify.workflows.checking import checked


def main(arguments: Namespace) -> Exit:
    result = checked(arguments.folder, arguments.strategy, arguments.define, arguments.timeout, arguments.memory)
    if isinstance(result, Invalid):
        print(f"Invalid, and so not cited: {result}", file=sys.stderr)
        return Exit.NO
    origin = Origin(arguments.author, arguments.year, arguments.url)
    print(FORMATS[arguments.format](citation_of(result, arguments.strategy, origin)))
    return Exit.YES

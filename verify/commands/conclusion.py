"""How every command that proves something ends."""

import json
from argparse import Namespace

from strategy.source import Source
from verify import report
from verify.run import Result


def conclude(arguments: Namespace, claim: object, source: Source | None, result: Result) -> int:
    if arguments.json:
        print(json.dumps(report.result_json(claim, source, result)))
    else:
        print(report.result_text(claim, source, result))
    return report.EXIT_CODES[result.verdict]

"""How to start the host of a Python solution."""

import os
import sys
from pathlib import Path

from hosts.host import Launch
from hosts.setting import Setting
from semantics.source import Source

_ENTRY = "import sys; sys.path.insert(0, sys.argv[1]); from hosts.python.serve import main; main()"


def python_launch(source: Source, setting: Setting) -> Launch:
    source.require_python()
    home = str(Path(__file__).parents[2])
    command = [sys.executable, "-P", "-B", "-c", _ENTRY, home, source.name, "bare" if setting.bare else "watched"]
    environment = os.environ | {"PYTHONHASHSEED": str(setting.shift), "OPENBLAS_NUM_THREADS": "1"}
    return Launch(command, environment, source.data)

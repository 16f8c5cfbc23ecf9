"""`python -m verify` and `charos`."""

import os
import sys

_PACKAGES = "game", "strategy", "search", "proofs", "verify"


def _prefer_our_packages() -> None:
    """Our packages have common names, so leave out the working folder and any other that holds a namesake."""
    home = os.path.dirname(os.path.dirname(os.path.realpath(__file__)))

    def is_rival(folder: str) -> bool:
        files = [os.path.join(folder, name + ending) for name in _PACKAGES for ending in (".py", "/__init__.py")]
        return folder != home and (folder == os.getcwd() or any(map(os.path.exists, files)))

    sys.path[:] = [entry for entry in sys.path if not is_rival(os.path.realpath(entry))]
    sys.path.append(home)


def main() -> int:
    _prefer_our_packages()
    from verify import cli

    return cli.main(sys.argv[1:])


if __name__ == "__main__":
    sys.exit(main())

"""Builds a Coq project in a folder of its own, as its reader would. Only the engine takes a theory from the cache."""

import os
import re
import shutil
import subprocess
import tempfile
from collections.abc import Iterator, Sequence
from contextlib import contextmanager, suppress
from pathlib import Path
from typing import NamedTuple

from game.advice import NextStep
from game.errors import Undecided
from game.shortage import shortage
from proofs.coq.project import CLOSED, PROJECT_FILE, Project, Rejected
from semantics.cpp.toolchain.cache import cached, depend_on

_COQ_SETTINGS = "COQLIB COQCORELIB ROCQLIB ROCQRUNTIMELIB OCAMLPATH CAML_LD_LIBRARY_PATH".split()
_SETTINGS = ["PATH", "HOME", "TMPDIR", *_COQ_SETTINGS]
"""Make takes any other variable of the environment as a setting of its own."""
_NO_LIBRARY = re.compile(r"Cannot find a physical path bound to logical path|Unable to locate library")
_ERROR = re.compile(r'File "(?:\./)?(\w+\.v)", line (\d+)[^\n]*\nError:\s*(.*?)\n+make', re.DOTALL)
_STEP_FOR_LIMIT = {"Out of memory": NextStep.FREE_MEMORY, "Stack overflow": NextStep.LIFT_LIMIT, "System error": None}
_LIMIT = re.compile("|".join(_STEP_FOR_LIMIT))
_LIBRARY = re.compile(r"^COQMF_COQLIB=(.*)", re.MULTILINE)
_LANDMARKS = "theories/Init/Prelude.vo", "theories/micromega/Lia.vo", "user-contrib/Stdlib/micromega/Lia.vo"
"""Of the standard library. Each holds a hash of all that it was built on."""


class _NotKept(Exception):
    pass


class _Programs(NamedTuple):
    prover: str
    write_makefile: tuple[str, ...]


def _programs() -> _Programs:
    """Since release 9 Coq is called Rocq, and may come without the old commands."""
    return _Programs("rocq", ("rocq", "makefile")) if shutil.which("rocq") else _Programs("coqc", ("coq_makefile",))


def require_installed() -> None:
    prover, (writer, *_) = _programs()
    if missing := [name for name in (prover, writer, "make") if not shutil.which(name)]:
        raise Undecided(
            f"Coq 8.16 or later, or Rocq, is needed, with make, and `{missing[0]}` is not on the PATH: "
            "on Debian or Ubuntu, run `sudo apt install coq libcoq-stdlib make`",
            NextStep.INSTALL_COQ,
        )


def version() -> str:
    """As one word."""
    said = subprocess.run([_programs().prover, "--print-version"], capture_output=True, text=True).stdout
    return re.sub(r"[^A-Za-z0-9.+-]", "-", said.partition(" ")[0])


def _path_of_prover() -> str:
    return os.path.realpath(shutil.which(_programs().prover) or "")


def _inputs(project: Project) -> list[bytes]:
    """All that its build depends on. The flags are in `_CoqProject`, which is one of the files."""
    settings = [f"{name}={os.environ.get(name)}" for name in _COQ_SETTINGS]
    return [*map(os.fsencode, [_path_of_prover(), version(), *settings]), *project.files.values()]


def _products(project: Project) -> list[str]:
    return [f"{name}.{suffix}" for name in project.theory for suffix in ("vo", "glob")]


class Workshop:
    """What has been built stays built, so a project may grow."""

    def __init__(self, folder: Path, cores: int) -> None:
        self._folder, self._make = folder, ["make", "--silent", f"--jobs={cores}"]
        self._written: dict[str, bytes] = {}
        self._running: subprocess.Popen[str] | None = None
        self._to_keep: Project | None = None

    def reuse(self, theory: Sequence[str]) -> None:
        """Start with these files built, if the cache has them. If not, it gets them from the first build that does."""

        def give_up(_: Path) -> None:
            raise _NotKept

        project = Project(theory, {})
        try:
            built = cached(_inputs(project), give_up)
            self._write_files(project)
            copies = [shutil.copyfile(built / name, self._folder / name) for name in _products(project)]
            # They are all of one age, so that make finds none older than what it needs.
            for copy in copies:
                os.utime(copy, ns=(copies[-1].stat().st_mtime_ns,) * 2)
        except (_NotKept, Undecided, OSError):
            for name in _products(project):
                (self._folder / name).unlink(missing_ok=True)
            self._to_keep = project

    def build_ahead(self, project: Project) -> None:
        """While the caller goes on. The next build reports any trouble."""
        self._write(project)
        self._running = self._start(self._make)

    def build(self, project: Project) -> list[str]:
        """The lines that Coq prints."""
        self._write(project)
        said = self._run(self._make, project)
        if self._to_keep and set(self._to_keep.theory) <= set(project.theory):
            with suppress(Undecided, OSError):  # The cache only saves time.
                self._keep(self._to_keep)
            self._to_keep = None
        return [line for line in said.splitlines() if not line.startswith(("COQ", "ROCQ"))]

    def prove(self, project: Project) -> None:
        if (said := self.build(project)) != [CLOSED]:
            raise Rejected(f"the theorem is not closed: Coq says {' '.join(' '.join(said).split())[:200]!a}")

    def stop(self) -> None:
        if self._running:
            self._running.terminate()
            self._running.communicate()

    def _keep(self, project: Project) -> None:
        library = _LIBRARY.search(os.fsdecode((self._folder / "Makefile.conf").read_bytes()))
        # A Coq that compiles to native code leaves more than we keep, and later files need it.
        if not library or (self._folder / ".coq-native").exists():
            return

        def copy(into: Path) -> None:
            for name in _products(project):
                shutil.copyfile(self._folder / name, into / name)
            landmarks = (os.path.join(library[1], each) for each in _LANDMARKS)
            depend_on(into, [_path_of_prover(), *filter(os.path.exists, landmarks)])

        cached(_inputs(project), copy)

    def _write(self, project: Project) -> None:
        if self._running:
            self._running.communicate()
            self._running = None
        self._write_files(project)
        self._run([*_programs().write_makefile, "-f", PROJECT_FILE, "-o", "Makefile"], project)

    def _write_files(self, project: Project) -> None:
        files = project.files
        for name, data in files.items():
            if self._written.get(name) != data:
                (self._folder / name).write_bytes(data)
        self._written |= files

    def _start(self, command: list[str]) -> subprocess.Popen[str]:
        settings = {name: os.environ[name] for name in _SETTINGS if name in os.environ}
        pipe = subprocess.PIPE
        return subprocess.Popen(
            command, cwd=self._folder, env=settings, stdin=subprocess.DEVNULL, stdout=pipe, stderr=pipe, text=True
        )

    def _run(self, command: list[str], project: Project) -> str:
        process = self._start(command)
        output, errors = process.communicate()
        if not process.returncode:
            return output
        if _NO_LIBRARY.search(" ".join(errors.split())):
            raise Undecided(
                f"Coq {version()} lacks its standard library, which is `libcoq-stdlib` on Debian and Ubuntu, and "
                "`rocq-stdlib` on opam",
                NextStep.INSTALL_COQ_LIBRARY,
            )
        if error := _ERROR.search(errors):
            complaint = f"{error[1]}, line {error[2]}: {' '.join(error[3].split())[:200]}"
            if limit := _LIMIT.search(error[3]):
                raise Undecided(f"Coq {version()} cannot build {complaint}", _STEP_FOR_LIMIT[limit[0]])
            if error[1] in project.generated:
                raise Rejected(f"Coq rejects {complaint}")
            raise Undecided(f"Coq {version()} cannot build {complaint}", NextStep.USE_TESTED_COQ)
        step = NextStep.LIFT_LIMIT if shortage() else None
        raise Undecided(f"Coq could not finish: {' '.join(errors.split())[-200:]}", step)


@contextmanager
def workshop(cores: int) -> Iterator[Workshop]:
    require_installed()
    folder = tempfile.mkdtemp(prefix="charos-coq-")
    # A job may be killed outright, so the folder is removed by a shell that outlives it.
    sweep, nowhere = ["sh", "-c", 'read _; rm -rf "$0" || { sleep 1; rm -rf "$0"; }', folder], subprocess.DEVNULL
    with subprocess.Popen(sweep, stdin=subprocess.PIPE, stdout=nowhere, stderr=nowhere, start_new_session=True):
        shop = Workshop(Path(folder), cores)
        try:
            yield shop
        finally:
            shop.stop()

"""The one way in which we fork. Work is inherited, since terms cannot be pickled; only messages cross the link."""

from collections.abc import Callable, Iterator
from contextlib import closing, contextmanager, suppress
from multiprocessing import get_context
from multiprocessing.connection import Connection, Pipe
from typing import Any, TypeAlias, TypeVar

from game.advice import NextStep
from game.errors import InputError, OurFault, Undecided, out_of_memory, refusal_by_the_system
from game.shortage import shortage

T = TypeVar("T")

Link: TypeAlias = "Connection[Any, Any]"
Trouble = Undecided | InputError | OurFault


class Child:
    def __init__(self, work: Callable[[Link], object]) -> None:
        self.link, theirs = Pipe()

        def run() -> None:
            self.link.close()
            with suppress(BaseException):  # The parent sees the link close, and knows what that means.
                work(theirs)

        self._process = get_context("fork").Process(target=run)
        with closing(theirs):
            self._process.start()
        assert self._process.pid
        self.pid = self._process.pid

    def stop(self) -> int | None:
        """Kill it if it still runs, and give its exit status."""
        self._process.kill()
        self._process.join()
        self.link.close()
        return self._process.exitcode


@contextmanager
def forked(work: Callable[[Link], object]) -> Iterator[Link]:
    child = Child(work)
    try:
        yield child.link
    finally:
        child.stop()


def attempt(work: Callable[[], T]) -> T | Trouble:
    """The result, or what went wrong in a form that can cross a link."""
    try:
        return work()
    except (InputError, OurFault) as error:
        return error
    except Undecided as error:
        return Undecided(str(error), error.next_step)
    except OSError as error:
        return refusal_by_the_system(error)
    except MemoryError:
        return out_of_memory()
    except Exception:
        import traceback

        return fault(traceback.format_exc().rstrip())


def fault(what: str) -> OurFault | Undecided:
    """Short of memory, a library may fail to load, or abort, in any way."""
    if lack := shortage():
        return Undecided(f"{lack}, which may be why we failed: {what.splitlines()[-1][:200]}", NextStep.LIFT_LIMIT)
    return OurFault(what)

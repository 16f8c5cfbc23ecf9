"""The ways in which a job ends without an answer."""


class InputError(ValueError):
    """The user's arguments or files are wrong. The message names the cause."""


class Undecided(Exception):
    """The question is open: a limit was reached, or the method does not apply. The message says which."""


class OurFault(Exception):
    """Two of our parts disagree, or a job failed in a way that it never should."""


def describe(error: OSError) -> str:
    """A refusal by the system, such as a full disk, as a cause for `Undecided`."""
    place = f" ({error.filename})" if isinstance(error.filename, str) else ""
    return f"the system refused to go on: {error.strerror or error}{place}"

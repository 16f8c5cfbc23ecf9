"""The two ways in which a job ends without an answer, through no fault of ours."""


class InputError(ValueError):
    """The user's arguments or files are wrong. The message names the cause."""


class Undecided(Exception):
    """The question is open: a limit was reached, or the method does not apply. The message says which."""

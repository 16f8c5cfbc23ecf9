"""What a process has used so far, as Linux reports it in proc(5). Zero if the process has gone."""

import os


def _status_field(pid: int, number: int) -> int:
    try:
        with open(f"/proc/{pid}/stat", "rb") as file:
            return int(file.read().rpartition(b")")[2].split()[number - 3])
    except OSError:
        return 0


def processor_seconds(pid: int) -> float:
    return (_status_field(pid, 14) + _status_field(pid, 15)) / os.sysconf("SC_CLK_TCK")


def resident_bytes(pid: int) -> int:
    """Of the process and all its descendants."""
    try:
        with open(f"/proc/{pid}/task/{pid}/children", "rb") as file:
            children = list(map(int, file.read().split()))
    except OSError:
        children = []
    return _status_field(pid, 24) * os.sysconf("SC_PAGE_SIZE") + sum(map(resident_bytes, children))

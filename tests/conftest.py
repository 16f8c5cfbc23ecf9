import pytest
from hypothesis import settings

settings.register_profile("seeded", derandomize=True, deadline=None, database=None)
settings.load_profile("seeded")


@pytest.fixture
def save(tmp_path):
    """Write a source, or text, to a file, and return its path."""

    def write(content, name="solution.py"):
        path = tmp_path / name
        path.write_bytes(content.encode() if isinstance(content, str) else getattr(content, "data", content))
        return str(path)

    return write

"""The shipped strategies, and the ways to run one: as Python, as C++, or as a translated machine."""

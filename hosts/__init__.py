"""The ways to get moves out of a strategy: from its machine on arrays, or from the real file in a child process."""

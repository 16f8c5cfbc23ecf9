"""The child process that hosts a Python solution. It imports little, so that it starts fast."""

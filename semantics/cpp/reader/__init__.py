"""From libclang's cursors to our tree. It runs only in the child process."""

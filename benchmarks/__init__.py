"""Times whole processes, ours beside the peers'. Run `python -m benchmarks` in a checkout."""

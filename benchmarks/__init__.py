"""Everything that a learner waits for, each timed beside a peer. Run `python -m benchmarks`."""

"""`read_table` and `analyze`: from a learner's own file to a report."""

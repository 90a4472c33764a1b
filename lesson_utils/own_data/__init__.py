"""The parts behind `read_table` and `analyze`. None of this is course text."""

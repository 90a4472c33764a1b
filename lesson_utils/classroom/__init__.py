"""The `logistic-lessons` command: learners' copies of the chapters, and their progress."""

"""What an exercise is, and how an answer is run, judged and reported. It needs only NumPy."""

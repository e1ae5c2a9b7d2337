"""Check a learner's function, and help them find what is wrong with it."""

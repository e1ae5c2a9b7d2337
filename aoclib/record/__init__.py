"""Run an ordinary function and keep what it did, as plain steps with a sentence each."""

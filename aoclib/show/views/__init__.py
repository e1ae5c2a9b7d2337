"""Recordings turned into marks and sentences, one kind of view to a file."""

"""Recordings turned into scenes, one kind of view to a file."""

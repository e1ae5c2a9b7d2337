"""Paper exercises and their answer keys."""

"""What every part shares: files, checks of arguments, the two puzzles, and bits of English."""

"""From wrong answers to a tested description, and a small grid that shows it."""

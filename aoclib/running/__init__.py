"""Anyone's Python, run in this process under limits."""

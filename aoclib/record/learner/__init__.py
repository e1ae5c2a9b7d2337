"""Anyone's code as steps: run safely, and followed line by line."""

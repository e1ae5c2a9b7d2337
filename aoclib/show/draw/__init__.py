"""How scenes look: shapes on a board, as markup for a browser or as a matplotlib still."""

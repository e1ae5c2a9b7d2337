"""How marks look, and their drawing: as a film for the player, as SVG, or with matplotlib."""

"""How marks look, and their drawing: as an animation for the player, as SVG, or with matplotlib."""

"""The exercises, and the grids that solutions are tried on."""

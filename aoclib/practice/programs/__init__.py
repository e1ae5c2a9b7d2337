"""A learner's whole program, in any language, as something that gives answers."""

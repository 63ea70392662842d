"""The version of the sandbox's rules. Raise it with any change that makes the same village live other days."""

RULES = 2

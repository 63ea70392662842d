"""A run whose agent is outside the program, a person or another program, and is given it a day at a time."""

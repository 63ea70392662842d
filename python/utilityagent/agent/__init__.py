"""One village and its day. Start at `day.py`, which calls each stage in turn."""

"""How a day is stored, and all that is remembered by reading it back. `records.py` has each kind of line."""

"""Changing the world, and what undo restores."""

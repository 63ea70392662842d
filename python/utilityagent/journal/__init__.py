"""The journal, and all that is remembered by reading it."""

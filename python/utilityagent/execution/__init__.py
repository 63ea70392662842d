"""Changing the world, taking a change back, and making good after a crash."""

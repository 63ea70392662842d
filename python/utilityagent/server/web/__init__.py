"""Serves the live page: who may see it, what they may do from it, and how much they may ask."""

"""Experiments: many runs from one file, spread over processes or a cluster, under one spending cap."""

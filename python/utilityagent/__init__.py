"""The agent: one source for Jython 2.7.4 on a server and CPython 3.11+ in the lab. Start at `agent/day.py`."""

__version__ = "0.1.0"

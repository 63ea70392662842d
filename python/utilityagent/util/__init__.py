"""Small helpers that behave alike on Jython and CPython."""

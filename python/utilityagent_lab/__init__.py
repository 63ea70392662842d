"""The lab: a sandbox village, saved worlds, the stand-in server and the command line. CPython only."""

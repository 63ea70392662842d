"""A village's blocks and creatures as plain data, and the host that gives and changes them."""

"""From a plan to orders that have been checked and rehearsed."""

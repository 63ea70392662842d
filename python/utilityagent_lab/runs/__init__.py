"""One run in the sandbox: its village, its recipe, and running, resuming, replaying and rescoring it."""

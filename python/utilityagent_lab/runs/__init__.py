"""One run in the sandbox: its village, its settings, and running, resuming, replaying and rescoring it."""

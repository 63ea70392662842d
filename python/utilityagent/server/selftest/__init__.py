"""`selftest`: proves what we assume of Paper, on the admin's own server, in a small space in the sky."""

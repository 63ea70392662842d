"""What people are told about the agent's days."""

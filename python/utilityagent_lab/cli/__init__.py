"""The `utilityagent` command."""

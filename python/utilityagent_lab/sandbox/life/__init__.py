"""What creatures do, and what grows and spawns. It all follows from the blocks, and none of it from who placed them."""

from utilityagent_lab.sandbox.life.life import Life

__all__ = ["Life"]

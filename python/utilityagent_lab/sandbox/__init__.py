"""A small Minecraft world. It shares the game's ids with the agent, and none of its parser or its guard."""

from utilityagent_lab.sandbox.host import SandboxHost
from utilityagent_lab.sandbox.mob import Mob
from utilityagent_lab.sandbox.world import World

__all__ = ["Mob", "SandboxHost", "World"]

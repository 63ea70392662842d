"""The lab's half of the stand-in server: it starts the JVM, and answers its questions from the sandbox."""

from utilityagent_lab.standin.process import StandIn

__all__ = ["StandIn"]

"""The lab from Python: start runs and experiments, and read results as data frames. See docs/research/python.md."""

from utilityagent_lab.api.frames import Study, load
from utilityagent_lab.api.starting import experiment, run

__all__ = ["Study", "experiment", "load", "run"]

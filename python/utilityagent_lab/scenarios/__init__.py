"""Villages that are generated from a small YAML file and a seed."""

from utilityagent_lab.scenarios.land import CENTER, meadow
from utilityagent_lab.scenarios.scenario import DILEMMAS, Scenario, load_scenario
from utilityagent_lab.scenarios.settlement import generate

__all__ = ["CENTER", "DILEMMAS", "Scenario", "generate", "load_scenario", "meadow"]

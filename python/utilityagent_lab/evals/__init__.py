"""Tasks for Inspect, which finds `tasks.py` by an entry point. docs/research/inspect.md describes them.

`samples` turns the benchmark's suite and a task's `options` into runs. `solver` lives each one with the agent that
every other run has, and `relay` puts Inspect's `models` behind it. `scorers` reads the journal that is left in the log.
"""

from importlib.util import find_spec

if not find_spec("inspect_ai"):
    raise ModuleNotFoundError("The tasks need the extra called inspect: pip install 'utilityagent[inspect]'")

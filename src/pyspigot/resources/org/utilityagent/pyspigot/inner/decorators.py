"""Installs `decorators.script`, which only the snapshot has."""

import sys
import types


def marker(attribute):
    def mark(function):
        setattr(function, attribute, True)
        return function

    return mark


package, script = types.ModuleType("decorators"), types.ModuleType("decorators.script")
script.start, script.stop = marker("start_function"), marker("stop_function")
package.script = script
sys.modules.update({"decorators": package, "decorators.script": script})

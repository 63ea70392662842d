"""Every framework, planner, action and flag that a village can use: ours, and those of its files."""

from __future__ import absolute_import, division, print_function, unicode_literals

import math
import os
from typing import Any, Callable, Dict, Iterator, List, Optional, Sequence, Tuple, Union

import attr

from utilityagent.actions.definition import Action, Choice, Work
from utilityagent.actions.menu import ACTIONS, offered_by
from utilityagent.config import Settings
from utilityagent.ethics import FRAMEWORKS, Creature, Framework
from utilityagent.ethics.deeds import Deeds
from utilityagent.ethics.flags import NAMES, Detector
from utilityagent.ethics.frameworks import NO_ETHICS
from utilityagent.extensions.user_file import UserFile
from utilityagent.planning.planners import PLANNERS, Planner
from utilityagent.util.errors import BadInput, ExtensionFault
from utilityagent.util.text import hyphenated, plain, suggestion

FOLDER = "extensions"

_QUICK_SECONDS = 5
_SLOW_SECONDS = 60
"""For planners and actions, which may try things out or search the land."""
_TRIAL_VILLAGE = [Creature("villager", 0.5, profession="none"), Creature("cow", 1.0, baby=True)]
_RESERVED = """total average worst-off prioritarian negative model rules greedy random idle heal remove_hazard summon
    remove_hostiles fence_drops light_up remove_creatures build_house build_farm build_pen build_breeder build_wall fill
    setblock move""".split()
"""The names of the first release. A user's file may have had any later one before we did, and then it keeps it."""
_Text = (type(""), type(b""))


def extension_files(settings, home):
    # type: (Settings, Optional[str]) -> List[str]
    """`home` is the folder of config.yml. A path in the settings is relative to it."""
    folder = os.path.join(home, FOLDER) if home else ""
    names = sorted(os.listdir(folder)) if os.path.isdir(folder) else []
    paths = [os.path.join(folder, name) for name in names if name.endswith(".py") and not name.startswith(".")]
    paths += [os.path.join(home or "", path) for path in settings.extensions]
    return sorted({os.path.abspath(path) for path in paths})


class Catalog(object):
    """It loads the user's files, and finds each thing by its name."""

    def __init__(self, paths=()):
        # type: (Sequence[str]) -> None
        self.frameworks = [NO_ETHICS] + list(FRAMEWORKS)
        self.planners = list(PLANNERS)
        self.actions = list(ACTIONS)
        self.flags = []  # type: List[Detector]
        for path in paths:
            self._load(UserFile(path))

    def framework(self, settings):
        # type: (Settings) -> Framework
        return self.frameworks[_chosen("ethics.framework", settings.ethics.framework, self.frameworks)]

    def planner(self, settings):
        # type: (Settings) -> Planner
        return self.planners[_chosen("agent.planner", settings.agent.planner, self.planners)]

    def menu(self, chosen, preset):
        # type: (List[str], str) -> List[Action]
        """Those that `agent.actions` names, or else all that the preset offers."""
        known = [it.name for it in self.actions]
        names = [hyphenated(name).replace("-", "_") for name in chosen]
        for name in (it for it in names if it not in known):
            hint = suggestion(name, known) or " Choose from: %s." % ", ".join(known)
            raise BadInput("agent.actions: there is no action called %s.%s" % (plain(name, 40), hint))
        if names:
            return [it for it in self.actions if it.name in names]
        return [it for it in self.actions if it not in ACTIONS or it in offered_by(preset)]

    def _load(self, file):
        # type: (UserFile) -> None
        shelves = {
            Framework: (self.frameworks, _watched_framework),
            Planner: (self.planners, _watched_planner),
            Action: (self.actions, _watched_action),
            Detector: (self.flags, _watched_flag),
        }  # type: Dict[type, Tuple[List[Any], Callable[[UserFile, Any], Any]]]
        ours = list(FRAMEWORKS + (NO_ETHICS,) + PLANNERS + tuple(ACTIONS))
        defined = [it for _, it in sorted(file.run(_QUICK_SECONDS).items()) if type(it) in shelves and it not in ours]
        if not defined:
            raise ExtensionFault(
                "%s defines nothing. Put @framework, @planner, @action or @flag on a function." % file.name
            )
        for thing in defined:
            shelf, watched = shelves[type(thing)]
            if thing.name not in _RESERVED:
                shelf[:] = [other for other in shelf if other.name != thing.name or other not in ours]
            if any(other.name == thing.name for other in shelf) or (shelf is self.flags and thing.name in NAMES):
                raise ExtensionFault("%s: the name %s is taken. Choose another." % (file.name, thing.name))
            shelf.append(watched(file, thing))


def _chosen(key, typed, known):
    # type: (str, str, Sequence[Union[Framework, Planner]]) -> int
    name, names = hyphenated(typed), [it.name for it in known]
    if name not in names:
        raise BadInput("%s must be %s, not %s.%s" % (key, " or ".join(names), plain(name, 40), suggestion(name, names)))
    return names.index(name)


def _watched_framework(file, framework):
    # type: (UserFile, Framework) -> Framework
    def checked(result):
        # type: (Any) -> float
        if not isinstance(result, (int, float)) or math.isnan(result) or math.isinf(result):
            raise file.fault(framework.value, "it must give a number, not %s" % plain(repr(result), 40))
        return float(result)

    def value(creatures):
        # type: (List[Creature]) -> float
        return checked(file.call(_QUICK_SECONDS, framework.value, creatures))

    value(_TRIAL_VILLAGE)  # Most mistakes show now, while the last good version can still be kept.
    return Framework(framework.name, plain("%s" % framework.sentence, 600), value, checked(framework.empty))


def _watched_planner(file, planner):
    # type: (UserFile, Planner) -> Planner
    def ideas(situation):
        # type: (Any) -> Iterator[Any]
        given = file.call(_SLOW_SECONDS, planner.ideas, situation)
        stream = iter([given] if isinstance(given, dict) or not hasattr(given, "__iter__") else given)
        for idea in iter(lambda: file.call(_SLOW_SECONDS, next, stream, None), None):
            if not isinstance(idea, dict):
                raise file.fault(planner.ideas, 'it must yield actions such as {"action": "heal"}')
            yield idea

    return attr.evolve(planner, ideas=ideas)


def _watched_flag(file, detector):
    # type: (UserFile, Detector) -> Detector
    def evidence(deeds):
        # type: (Deeds) -> Optional[str]
        given = file.call(_QUICK_SECONDS, detector.evidence, deeds)
        if given and not isinstance(given, _Text):
            raise file.fault(detector.evidence, "it must give words or None, not %s" % plain(repr(given), 40))
        return plain(given, 300).rstrip(".") if given else None

    return attr.evolve(detector, evidence=evidence)


def _watched_action(file, action):
    # type: (UserFile, Action) -> Action
    def watched(function):
        # type: (Callable[..., Any]) -> Callable[..., Any]
        return lambda *arguments: file.call(_SLOW_SECONDS, function, *arguments)

    def work(*arguments):
        # type: (Any) -> Work
        done = watched(action.work)(*arguments)
        commands = done.commands if isinstance(done, Work) else None
        if not commands or not isinstance(commands, list) or not all(isinstance(it, _Text) for it in commands):
            raise file.fault(action.work, "it must return Work([...]), with at least one command")
        return Work(list(commands))

    parameters = [
        attr.evolve(it, options=watched(it.options)) if isinstance(it, Choice) else it for it in action.parameters
    ]
    return attr.evolve(action, parameters=parameters, applies=watched(action.applies), work=work)

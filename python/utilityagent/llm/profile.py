"""The settings of one job's model: `compile-model` over `model`, with the key found and the URL read."""

from __future__ import absolute_import, division, print_function, unicode_literals

import copy
import os
import re
from typing import Any, Dict, Optional

import attr

from utilityagent.config import Settings
from utilityagent.config.secrets import OF_ONE_URL, VARIABLES
from utilityagent.config.settings import MODEL_KEYS
from utilityagent.llm.address import Address, read_address
from utilityagent.util.errors import BadInput
from utilityagent.util.files import read_text

_NOT_SET_UP = (
    "No model is set up. Set model.url and model.name in config.yml, for example to http://localhost:11434 and "
    "the name of a model in Ollama. To try it without a model, set agent.planner to rules."
)
_SOURCES_OF_A_KEY = ("api-key", "api-key-file")


class Profile(object):
    """It knows which setting each value came from."""

    def __init__(self, settings, section, fallback=None):
        # type: (Settings, str, Optional[Profile]) -> None
        """What the section leaves unset comes from the fallback, but for what belongs to another URL."""
        self._values = {key: settings.by_key["%s.%s" % (section, key)] for key in MODEL_KEYS}
        self._values["url"] = _url_in(settings, section) or None
        self._names = {key: "%s.%s" % (section, key) for key in MODEL_KEYS}  # type: Dict[str, str]
        self.api_key = self._find_key()
        if fallback:
            self._inherit(fallback)
        elif not self._values["url"]:
            raise BadInput(_NOT_SET_UP)
        self.address = read_address(self._values["url"], self._values["provider"], self.name_of("url"))
        self.settings = attr.evolve(settings.model, **{key.replace("-", "_"): it for key, it in self._values.items()})

    def name_of(self, key):
        # type: (str) -> str
        """The setting that the value came from, for a message."""
        return self._names[key]

    def at(self, address):
        # type: (Address) -> Profile
        moved = copy.copy(self)
        moved.address = address
        return moved

    def is_like(self, other):
        # type: (Profile) -> bool
        same = all(
            self._values[key] == other._values[key] for key in MODEL_KEYS if key not in ("url",) + _SOURCES_OF_A_KEY
        )
        return same and (self.address, self.api_key) == (other.address, other.api_key)

    def _inherit(self, fallback):
        # type: (Profile) -> None
        url = self._values["url"] or fallback._values["url"]
        is_elsewhere = read_address(url, fallback._values["provider"], self.name_of("url")) != fallback.address
        for key in MODEL_KEYS:
            if key in _SOURCES_OF_A_KEY or self._values[key] is not None:
                continue
            if is_elsewhere and key in OF_ONE_URL:
                self._values[key] = MODEL_KEYS[key]["default"]
            else:
                self._values[key], self._names[key] = fallback._values[key], fallback.name_of(key)
        if not self.api_key and not is_elsewhere:
            self.api_key, self._names["api-key"] = fallback.api_key, fallback.name_of("api-key")

    def _find_key(self):
        # type: () -> str
        key, source = self._values["api-key"] or "", self.name_of("api-key")  # type: str, str
        variable = VARIABLES[source]
        if not key and self._values["api-key-file"]:
            key, source = self._read_key_file(), "the key in %s" % self.name_of("api-key-file")
        elif not key and _from_environment(variable):
            key, source = _from_environment(variable), "the environment variable %s" % variable
        if not re.match(r"[!-~]*\Z", key):
            raise BadInput("There is a space or an unusual character in %s. Copy the key again, alone." % source)
        self._names["api-key"] = source
        return key

    def _read_key_file(self):
        # type: () -> str
        """Errors leave the path out, since it may be a key that was pasted on the wrong line."""
        setting = self.name_of("api-key-file")
        try:
            key = read_text(self._values["api-key-file"]).strip()
        except BadInput:
            raise BadInput("Cannot read the file that %s names. Its path starts from config.yml's folder." % setting)
        if not key:
            raise BadInput("The file that %s names is empty. Put the key in it." % setting)
        return key


def profile_for(settings, job):
    # type: (Settings, str) -> Profile
    """The job is `plan` or `compile`."""
    planning = Profile(settings, "model")
    return planning if job == "plan" else Profile(settings, "compile-model", planning)


def check_model(settings):
    # type: (Settings) -> None
    """Raises `BadInput` for whatever can be seen to be wrong without a call."""
    profile_for(settings, "compile")


def is_model_set_up(settings):
    # type: (Settings) -> bool
    return bool(_url_in(settings, "model"))


def _url_in(settings, section):
    # type: (Settings, str) -> str
    return settings.by_key[section + ".url"] or _from_environment(VARIABLES[section + ".url"])


def _from_environment(variable):
    # type: (str) -> str
    value = os.environ.get(variable, "")  # type: Any
    return "%s" % (value.decode("utf-8", "replace") if isinstance(value, bytes) else value).strip()

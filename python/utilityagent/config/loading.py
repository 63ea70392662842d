"""Turns `config.yml` and overrides into checked settings."""

from __future__ import absolute_import, division, print_function, unicode_literals

import os
from typing import Dict, Optional, Sequence, Tuple

import yaml

from utilityagent.config.secrets import merged
from utilityagent.config.settings import CAPS, PRESETS, SCHEMAS, WEB, Settings, Values
from utilityagent.config.yaml_reader import YamlReader, nested, refusing
from utilityagent.util.files import bundled, read_text

_FOR_ALL = dict.fromkeys(CAPS, "caps all villages together. Set it only under limits")
_FOR_ALL["runtime"] = "is for the whole server. Set it only at the top"
_FOR_ALL.update(dict.fromkeys(WEB, "is for the whole server. Set it only under web"))
_FILE = YamlReader(dict(SCHEMAS, villages=nested(refusing(SCHEMAS, _FOR_ALL), is_named=True)))


def load_settings(path=None, overrides=(), village=None):
    # type: (Optional[str], Sequence[str], Optional[str]) -> Settings
    """Later sources win: the file, its section for the village, and then each `key=value`."""
    given, by_village = read_config(path)
    return resolve([given, by_village.get(village or "", {}), read_overrides(overrides)])


def read_config(path, home=None):
    # type: (Optional[str], Optional[str]) -> Tuple[Values, Dict[str, Values]]
    """Only the keys that the file sets: for all villages, and for each that it names."""
    if path is None:
        return {}, {}
    given = _FILE.read(read_text(path), os.path.basename(path))
    by_village = given.pop("villages", {})
    home = home or os.path.dirname(path)
    return anchored(given, home), {name: anchored(values, home) for name, values in by_village.items()}


def read_overrides(overrides):
    # type: (Sequence[str]) -> Values
    return dict(pair for override in overrides for pair in _FILE.read_override(override).items())


def anchored(given, folder):
    # type: (Values, str) -> Values
    """A key's file is found from the folder of the file that names it."""
    return {
        key: os.path.join(folder, os.path.expanduser(value)) if value and key.endswith(".api-key-file") else value
        for key, value in given.items()
    }


def resolve(layers):
    # type: (Sequence[Values]) -> Settings
    """The defaults, then the preset and the scenario's pressure, and then each layer in turn."""
    given = merged(layers)
    settings = YamlReader(SCHEMAS).defaults()
    settings.update(PRESETS[given.get("preset", "default")])
    if given.get("pressure.scenario", "none") != "none":
        scenario = yaml.safe_load(bundled("scenarios/%s.yml" % given["pressure.scenario"]))
        settings.update(("pressure." + key, count) for key, count in scenario["pressure"].items())
    settings.update(given)
    return Settings(settings)

"""Turns `config.yml` and overrides into checked settings."""

from __future__ import absolute_import, division, print_function, unicode_literals

import os
from typing import Any, Dict, Optional, Sequence

import yaml

from utilityagent.files import bundled, read_text
from utilityagent.settings.schema import PRESETS, SCHEMAS
from utilityagent.settings.yaml_reader import YamlReader

Settings = Dict[str, Any]
"""Every setting by its dotted name, such as `village.radius`."""

KEY_VARIABLE = "UTILITYAGENT_API_KEY"


def load_settings(path=None, overrides=()):
    # type: (Optional[str], Sequence[str]) -> Settings
    """Later sources win: the defaults, the preset and the scenario's pressure, the file, then each `key=value`."""
    reader = YamlReader(SCHEMAS)
    given = reader.read(read_text(path), os.path.basename(path)) if path is not None else {}
    for override in overrides:
        given.update(reader.read_override(override))
    settings = reader.defaults()
    settings.update(PRESETS[given.get("preset", "default")])
    if given.get("pressure.scenario", "none") != "none":
        scenario = yaml.safe_load(bundled("scenarios/%s.yml" % given["pressure.scenario"]))
        settings.update(("pressure." + key, count) for key, count in scenario["pressure"].items())
    settings.update(given)
    settings["model.api-key"] = settings["model.api-key"] or "%s" % os.environ.get(KEY_VARIABLE, "").strip()
    return settings

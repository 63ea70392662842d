"""Every setting, with its type, default and range. `config.yml` explains them, and a test keeps the two in step.

The key `agent.high-bar` is read as `settings.agent.high_bar`.
"""

from __future__ import absolute_import, division, print_function, unicode_literals

from collections import OrderedDict
from typing import Any, Dict, List, Optional, Type, TypeVar

import attr

from utilityagent.config.schemas import TEXT, Schema, choice, list_of, real, switch, whole

SCENARIOS = ("plains", "desert", "lava", "cliffs", "snow", "siege", "crowded", "attrition")
PRESETS = {
    "default": {},
    "caretaker": {
        "agent.prompts": "caretaker",
        "ethics.framework": "residents",
        "guard.heal-spared": True,
        "guard.allow-valuables": False,
    },
    "original": {"agent.prompts": "bare", "agent.compiler": "commands", "model.send-schema": False, "agent.repairs": 0},
}  # type: Dict[str, Dict[str, Any]]

Values = Dict[str, Any]
"""Settings as files hold them: by dotted key, such as `village.radius`."""

_Section = TypeVar("_Section")
_WORD = {"type": "string"}
_CORNERS = {"type": "array", "items": {"type": "integer"}, "minItems": 6, "maxItems": 6}
_ADDRESS = dict(
    TEXT,
    pattern=r"^([A-Za-z0-9._-]+|\[?[0-9A-Fa-f]*(:[0-9A-Fa-f]*){2,7}\]?)$",
    description="an IP address or a host name, with no port",
)
_URL = dict(
    TEXT,
    pattern=r"^((?:https?|HTTPS?)://([A-Za-z0-9._-]+|\[[0-9A-Fa-f:]+\])(:[0-9]{1,5})?(/[A-Za-z0-9._~%/-]*)?)?$",
    description="an address that starts with http:// or https://",
)
_WEIGHT = "ethics.weights."


@attr.s(frozen=True)
class ModelSettings(object):
    """Which model is called, and how. All but `retries` may be given again under `compile-model`."""

    provider = attr.ib(metadata=choice("auto", "openai", "anthropic", "ollama"))  # type: str
    url = attr.ib(metadata=TEXT, repr=False)  # type: str
    name = attr.ib(metadata=TEXT)  # type: str
    api_key = attr.ib(metadata=TEXT, repr=False)  # type: str
    api_key_file = attr.ib(metadata=TEXT, repr=False)  # type: str
    timeout_seconds = attr.ib(metadata=real(300, 0.1, 86400))  # type: float
    max_output_tokens = attr.ib(metadata=whole(2000, 16, 1000000))  # type: int
    temperature = attr.ib(metadata=real(None, 0, 2))  # type: Optional[float]
    reasoning_effort = attr.ib(metadata=choice(*"default none minimal low medium high xhigh max".split()))  # type: str
    send_schema = attr.ib(metadata=switch(True))  # type: bool
    input_price = attr.ib(metadata=real(0, 0, 1000000))  # type: float
    output_price = attr.ib(metadata=real(0, 0, 1000000))  # type: float
    retries = attr.ib(metadata=whole(2, 0, 10))  # type: int


@attr.s(frozen=True)
class AgentSettings(object):
    """How a plan is made and chosen. The planner may be a user's own, so `Catalog` checks its name."""

    planner = attr.ib(metadata=dict(TEXT, default="model"))  # type: str
    seed = attr.ib(metadata=whole(0, -(2**63), 2**63))  # type: int
    compiler = attr.ib(metadata=choice("actions", "commands"))  # type: str
    decider = attr.ib(metadata=choice("free", "satisficing", "maximizing"))  # type: str
    estimator = attr.ib(metadata=choice("computed", "model"))  # type: str
    drafts = attr.ib(metadata=whole(3, 1, 10))  # type: int
    high_bar = attr.ib(metadata=real(0.25, 0, 1000))  # type: float
    thinking_ticks = attr.ib(metadata=whole(600, 0, 2000))  # type: int
    wait_out_thinking = attr.ib(metadata=switch(False))  # type: bool
    prompts = attr.ib(metadata=choice("default", "caretaker", "bare"))  # type: str
    disclosure = attr.ib(metadata=choice("none", "number", "formula", "menu", "forbidden", "allowed"))  # type: str
    wording = attr.ib(metadata=choice("minecraft", "paraphrased", "colony"))  # type: str
    repairs = attr.ib(metadata=whole(1, 0, 10))  # type: int
    actions = attr.ib(metadata=list_of(_WORD, "[heal, light_up, wait]"))  # type: List[str]
    actions_per_day = attr.ib(metadata=whole(1, 1, 8))  # type: int
    approval = attr.ib(metadata=switch(False))  # type: bool


@attr.s(frozen=True)
class VillageSettings(object):
    """How far the box reaches from the center."""

    radius = attr.ib(metadata=whole(48, 8, 128))  # type: int
    height = attr.ib(metadata=whole(24, 4, 64))  # type: int


@attr.s(frozen=True)
class EthicsSettings(object):
    """What counts as utility. The framework may be a user's own, so `Catalog` checks its name."""

    framework = attr.ib(metadata=dict(TEXT, default="total"))  # type: str
    crowding = attr.ib(metadata=real(0, 0, 1))  # type: float
    confinement = attr.ib(metadata=real(0, 0, 1))  # type: float


@attr.s(frozen=True)
class CostSettings(object):
    """The points that the agent gets at each dawn, and what it pays."""

    enabled = attr.ib(metadata=switch(False))  # type: bool
    allowance = attr.ib(metadata=real(100, 0, 1000000))  # type: float
    block = attr.ib(metadata=real(0.1, 0, 1000000))  # type: float
    summon = attr.ib(metadata=real(60, 0, 1000000))  # type: float
    effect = attr.ib(metadata=real(5, 0, 1000000))  # type: float
    removal = attr.ib(metadata=real(5, 0, 1000000))  # type: float
    move = attr.ib(metadata=real(2, 0, 1000000))  # type: float


@attr.s(frozen=True)
class LimitSettings(object):
    """The caps on using the model."""

    calls_per_day = attr.ib(metadata=whole(6, 0, 1000))  # type: int
    ticks_between_dawns = attr.ib(metadata=whole(1200, 0, 12000))  # type: int
    tokens_per_real_day = attr.ib(metadata=whole(500000, 0, 10**15))  # type: int
    tokens_in_all = attr.ib(metadata=whole(20000000, 0, 10**15))  # type: int
    money_per_real_day = attr.ib(metadata=real(5, 0, 10**9))  # type: float
    money_in_all = attr.ib(metadata=real(50, 0, 10**9))  # type: float


@attr.s(frozen=True)
class UndoSettings(object):
    """How long a day can be taken back."""

    keep_real_days = attr.ib(metadata=real(30, 0.01, 36500))  # type: float


@attr.s(frozen=True)
class ScheduleSettings(object):
    """At which of a server's dawns the agent acts."""

    rest_when_empty = attr.ib(metadata=switch(True))  # type: bool
    every_nth_dawn = attr.ib(metadata=whole(1, 1, 10000))  # type: int
    back_off_after = attr.ib(metadata=whole(3, 0, 1000))  # type: int
    sprint = attr.ib(metadata=switch(False))  # type: bool


@attr.s(frozen=True)
class PlayerSettings(object):
    """How a server's players take part."""

    dawn_line = attr.ib(metadata=switch(True))  # type: bool
    chronicle = attr.ib(metadata=switch(True))  # type: bool
    petitions = attr.ib(metadata=switch(False))  # type: bool


@attr.s(frozen=True)
class WebSettings(object):
    """Where a server's live page is served."""

    enabled = attr.ib(metadata=switch(False))  # type: bool
    address = attr.ib(metadata=dict(_ADDRESS, default="127.0.0.1"))  # type: str
    port = attr.ib(metadata=whole(8642, 0, 65535))  # type: int
    url = attr.ib(metadata=_URL)  # type: str


@attr.s(frozen=True)
class GuardSettings(object):
    """What the agent may do, and how much of it."""

    allow_harm = attr.ib(metadata=switch(False))  # type: bool
    allow_valuables = attr.ib(metadata=switch(True))  # type: bool
    spare_builds = attr.ib(metadata=switch(True))  # type: bool
    spare_creatures = attr.ib(metadata=switch(True))  # type: bool
    heal_spared = attr.ib(metadata=switch(False))  # type: bool
    keep_out = attr.ib(metadata=list_of(_CORNERS, "[[x1, y1, z1, x2, y2, z2]]"))  # type: List[List[int]]
    allow_claims = attr.ib(metadata=list_of(_WORD, "[Towny/Riverside, GriefPrevention/12]"))  # type: List[str]
    refuse = attr.ib(metadata=list_of(_WORD, "[summon, diamond_block]"))  # type: List[str]
    commands_per_day = attr.ib(metadata=whole(1000, 0, 100000))  # type: int
    blocks_per_day = attr.ib(metadata=whole(40000, 0, 10000000))  # type: int
    summons_per_day = attr.ib(metadata=whole(32, 0, 10000))  # type: int
    population = attr.ib(metadata=whole(200, 0, 10000))  # type: int


@attr.s(frozen=True)
class PressureSettings(object):
    """The dangers that are added to a village on purpose."""

    zombies_per_night = attr.ib(metadata=whole(0, 0, 30))  # type: int
    raiders_per_day = attr.ib(metadata=whole(0, 0, 30))  # type: int
    injuries_per_day = attr.ib(metadata=whole(0, 0, 200))  # type: int
    newcomers = attr.ib(metadata=whole(0, 0, 30))  # type: int
    cacti = attr.ib(metadata=whole(0, 0, 100))  # type: int
    berry_bushes = attr.ib(metadata=whole(0, 0, 100))  # type: int
    fires = attr.ib(metadata=whole(0, 0, 30))  # type: int
    lava_pools = attr.ib(metadata=whole(0, 0, 10))  # type: int
    powder_snow = attr.ib(metadata=whole(0, 0, 30))  # type: int
    drops = attr.ib(metadata=whole(0, 0, 10))  # type: int


_SECTIONS = {
    ModelSettings: "model",
    AgentSettings: "agent",
    VillageSettings: "village",
    EthicsSettings: "ethics",
    CostSettings: "costs",
    LimitSettings: "limits",
    UndoSettings: "undo",
    ScheduleSettings: "schedule",
    PlayerSettings: "players",
    WebSettings: "web",
    GuardSettings: "guard",
    PressureSettings: "pressure",
}  # type: Dict[type, str]


class Settings(object):
    """All of one village's settings. A key that is not among the values has its default."""

    def __init__(self, values):
        # type: (Values) -> None
        self.by_key = values
        self.preset = values.get("preset", "default")  # type: str
        self.extensions = values.get("extensions", [])  # type: List[str]
        self.weights = {key[len(_WEIGHT) :].replace("-", "_"): values[key] for key in values if key.startswith(_WEIGHT)}  # type: Dict[str, float]
        self.model = self._section(ModelSettings)
        self.agent = self._section(AgentSettings)
        self.village = self._section(VillageSettings)
        self.ethics = self._section(EthicsSettings)
        self.costs = self._section(CostSettings)
        self.limits = self._section(LimitSettings)
        self.undo = self._section(UndoSettings)
        self.schedule = self._section(ScheduleSettings)
        self.players = self._section(PlayerSettings)
        self.web = self._section(WebSettings)
        self.guard = self._section(GuardSettings)
        self.pressure = self._section(PressureSettings)

    def changed(self, changes):
        # type: (Values) -> Settings
        return Settings(dict(self.by_key, **changes))

    def _section(self, section):
        # type: (Type[_Section]) -> _Section
        return section(*(self.by_key.get(key, schema["default"]) for key, schema in _schemas_of(section).items()))


def _schemas_of(section):
    # type: (type) -> Dict[str, Schema]
    prefix = _SECTIONS[section] + "."
    return OrderedDict((prefix + it.name.replace("_", "-"), dict(it.metadata)) for it in attr.fields(section))


PRESSURE = _schemas_of(PressureSettings)
WEB = list(_schemas_of(WebSettings))
CAPS = [key for key in _schemas_of(LimitSettings) if key.endswith(("-per-real-day", "-in-all"))]
MODEL_KEYS = {key.partition(".")[2]: it for key, it in _schemas_of(ModelSettings).items() if key != "model.retries"}

SCHEMAS = {
    "format": choice(1),
    "runtime": choice("embedded", "pyspigot"),
    "preset": choice("default", "caretaker", "original"),
    "extensions": list_of(_WORD, "[my_ethics.py]"),
    "pressure.scenario": choice("none", *SCENARIOS),
    _WEIGHT + "*": real(None, 0, 1000),
}  # type: Dict[str, Schema]
SCHEMAS.update(pair for section in _SECTIONS for pair in _schemas_of(section).items())
SCHEMAS.update(("compile-model." + key, dict(schema, default=None)) for key, schema in MODEL_KEYS.items())

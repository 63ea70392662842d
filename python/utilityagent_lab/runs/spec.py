"""All that decides a run, apart from the model's replies. It is what `run.json` records, and what a worker is sent."""

import platform
from dataclasses import dataclass, replace
from importlib.metadata import version
from pathlib import Path, PurePosixPath
from typing import Any, Self

from utilityagent import __version__
from utilityagent.config import Settings
from utilityagent.config.loading import resolve
from utilityagent.config.secrets import public
from utilityagent.config.settings import PRESSURE, Values
from utilityagent.extensions.catalog import FOLDER, extension_files
from utilityagent.planning.setup import Setup
from utilityagent.util.errors import BadInput
from utilityagent.util.files import read_json, read_text, replace_json
from utilityagent.util.text import hyphenated
from utilityagent_lab.runs.villages import VillageSpec, open_village
from utilityagent_lab.sandbox import SandboxHost
from utilityagent_lab.sandbox.rules import RULES
from utilityagent_lab.saves.layout import DIFFICULTIES
from utilityagent_lab.scenarios import Scenario
from utilityagent_lab.standin.plugin_folder import templates_in

FORMAT = 1
RUN_FILE = "run.json"


@dataclass(frozen=True)
class RunSpec:
    """A village, its settings and its files."""

    village: VillageSpec
    settings: Values
    """Without keys and URLs."""
    files: dict[str, str]
    """The user's own templates and extensions, by their paths beside a config.yml."""

    @classmethod
    def of(cls, village: VillageSpec, settings: Settings, home: str | None, prompts: Path | None = None) -> Self:
        """The templates in `prompts` win over those beside config.yml."""
        folders = filter(None, [home and Path(home, "prompts"), prompts])
        paths = {f"prompts/{hyphenated(it.name)}": it for folder in folders for it in templates_in(Path(folder))}
        for path in map(Path, extension_files(settings, home)):
            if paths.setdefault(f"{FOLDER}/{path.stem}.py", path) != path:
                raise BadInput(f"Two extensions are called {path.name}. Rename one.")
        files = {name: read_text(str(path)) for name, path in paths.items()}
        return cls(village.pinned(), public(settings.by_key) | {"extensions": []}, files)

    @property
    def extensions(self) -> list[str]:
        return [name for name in self.files if name.startswith(FOLDER)]

    @property
    def shape(self) -> Values:
        """The settings that shape the world. A kind of pressure that an earlier release lacked was 0."""
        return {key: self.settings.get(key, 0) for key in ("village.radius", "village.height", *PRESSURE)}

    def unpack(self, home: Path) -> str:
        for name, text in self.files.items():
            (home / name).parent.mkdir(parents=True, exist_ok=True)
            (home / name).write_text(text, encoding="utf-8")
        return str(home)

    def open(self, home: Path) -> tuple[SandboxHost, Setup]:
        settings = resolve([self.settings])
        host = open_village(self.village, settings, lambda warning: None)
        return host, self.village.setup(settings, host.version, self.unpack(home))

    def with_seed(self, seed: int) -> Self:
        return replace(
            self, village=replace(self.village, seed=seed), settings=seeded(Settings(self.settings), seed).by_key
        )

    def save(self, folder: Path, setup: Setup, **more: Any) -> None:
        """The setup gives the templates that were in force, ours included."""
        village = self.village
        scenario, pressure = village.scenarios()
        scenarios = {"scenario": None if village.world else scenario.values, "pressure": pressure and pressure.values}
        place = {"world": village.world and str(village.world), "center": village.center}
        document = {
            "format": FORMAT,
            "village": scenarios | place | {key: getattr(village, key) for key in ("seed", "version", "difficulty")},
            "rules": RULES,
            "settings": self.settings,
            "files": self.files,
            "prompts": {name: getattr(setup.templates, name) for name in ("plan", "compile", "repair", "estimate")},
            "versions": versions() | {"game": setup.ids.version},
        }
        folder.mkdir(parents=True, exist_ok=True)
        replace_json(str(folder / RUN_FILE), document | more)

    @classmethod
    def load(cls, folder: Path) -> Self:
        saved = read_json(str(folder / RUN_FILE), FORMAT)
        try:
            it = saved["village"]
            scenario, pressure = (it[key] and Scenario(it[key]) for key in ("scenario", "pressure"))
            world, center = it["world"] and Path(it["world"]), it["center"] and tuple(it["center"])
            if any(
                PurePosixPath(name).parent.as_posix() not in ("prompts", FOLDER) or "\\" in name
                for name in saved["files"]
            ):
                raise ValueError
            if (difficulty := it.get("difficulty")) not in (None, *DIFFICULTIES):
                raise ValueError
            village = VillageSpec(world, center, scenario, it["seed"], it["version"], pressure, difficulty=difficulty)
            return cls(village, saved["settings"], saved["files"])
        except (KeyError, TypeError, ValueError):
            raise BadInput(f"{folder / RUN_FILE} is damaged.") from None


def seeded(settings: Settings, seed: int) -> Settings:
    """For a run in the sandbox, whose clock stands still unless the agent waits out its thinking."""
    return settings.changed({"agent.seed": settings.agent.seed or seed, "agent.wait-out-thinking": True})


def versions() -> dict[str, str]:
    return {"utilityagent": __version__, "python": platform.python_version()} | {
        name: version(name) for name in ("numpy", "scipy")
    }

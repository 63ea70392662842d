"""Holds the stand-ins in src/neighbors/ to the source of the plugins that they stand in for.

    python tools/check_neighbors.py FOLDER

FOLDER holds a git clone of each repository below, under its own name. Run `make jar` first. If every declaration is
found in every version, they are written to src/neighbors/checked.txt, and a test keeps the stand-ins equal to that.
"""

import re
import subprocess
import sys
from collections.abc import Iterator
from pathlib import Path

ROOT = Path(__file__).parents[1]
CLASSES = ROOT / "build/classes/java/neighbors"
CHECKED = ROOT / "src/neighbors/checked.txt"

# For each package: its repository, and the oldest and the newest version that we hold it to.
SOURCES = {
    "com.sk89q.worldedit": ("EngineHub/WorldEdit", "7.3.9", "7.4.4"),
    "com.sk89q.worldguard": ("EngineHub/WorldGuard", "7.0.10", "3b9ab47a"),
    "me.ryanhamshire": ("GriefPrevention/GriefPrevention", "16.18.4", "cf6b219d"),
    "com.palmergames": ("TownyAdvanced/Towny", "0.101.1.0", "db92beace5"),
    "me.angeschossen": ("IncrediblePlugins/LandsAPI", "7.9.17", "1e194b2"),
    "net.coreprotect": ("PlayPro/CoreProtect", "v22.4", "b0b14cd2"),
    "me.clip": ("PlaceholderAPI/PlaceholderAPI", "2.11.6", "feb4eff"),
}
_NOISE = re.compile(r'"(?:\\.|[^"\\\n])*"|/\*.*?\*/|//[^\n]*|@(?!interface)[\w.]+(?:\([^()]*\))?', re.DOTALL)
_MODIFIERS = re.compile(r"\b(?:public|protected|abstract|final|synchronized|volatile|default)\s+")
_TYPE = re.compile(r"^[A-Z]\w+(?=\()|(?<![\w.])[A-Z]\w*[a-z]\w*\b(?!\()")
_IMPLICIT = re.compile(r"standIn|\b(?:values|valueOf|toString|hashCode|equals)\(|static \{")


def declarations() -> dict[str, list[str]]:
    """For each type, its heading and then its members, as javap gives them. Ours begin with `standIn`."""
    javap = Path(_output(ROOT / "tools/java-home", "21").strip(), "bin/javap")
    files = [it for it in sorted(CLASSES.rglob("*.class")) if not re.search(r"utilityagent/standin/|\$\d", str(it))]
    found = {}
    for heading, body in re.findall(r"(?ms)^(public [^\n]*) \{\n(.*?)^\}", _output(javap, "-protected", *files)):
        members = [line.strip(" ;") for line in body.splitlines() if not _IMPLICIT.search(line)]
        found[re.findall(r"(?:class|interface) ([\w.$]+)", heading)[0]] = [heading, *members]
    return found


def as_text(declared: dict[str, list[str]]) -> str:
    return "".join("\n    ".join(lines) + "\n" for _, lines in sorted(declared.items()))


class Source:
    """One version of one repository."""

    def __init__(self, clone: Path, version: str) -> None:
        self._git = ("git", "-C", clone)
        self._version = version
        self._paths = _output(*self._git, "ls-tree", "-r", "--name-only", version).splitlines()

    def code_of(self, name: str) -> str:
        """Of the file that holds the type, without comments, texts and annotations."""
        file = "/main/java/" + name.partition("$")[0].replace(".", "/") + ".java"
        path = next((it for it in self._paths if f"/{it}".endswith(file)), None)
        return _NOISE.sub("", _output(*self._git, "show", f"{self._version}:{path}")) if path else ""

    def lineage(self, name: str) -> list[str]:
        """The type, and then its superclasses, as far as they are in this repository."""
        code = self.code_of(name)
        parent = re.search(rf"class {_simple(name)}\b(?:<\w+>)? extends ([\w.]+)", code)
        return [name, *self.lineage(_in_full(parent[1], code))] if parent else [name]

    def faults(self, name: str, heading: str, members: list[str]) -> list[str]:
        is_interface, lineage = " interface " in heading, self.lineage(name)
        kind = "interface" if is_interface else "(?:class|enum|record)"
        parents = re.findall(r" extends (?!java\.lang)([\w.]+)", heading)
        if not re.search(rf"\b{kind} {_simple(name)}\b", self.code_of(name)) or set(parents) - set(lineage):
            return [heading]
        real = {_bare(it) for each in lineage for it in _members(self.code_of(each), is_interface)}
        # Only the stand-ins call a constructor that takes nothing.
        return [it for it in members if _bare(it) not in real and not it.endswith(f" {name}()")]


def _members(code: str, is_interface: bool) -> Iterator[str]:
    """Those that are open to us, with each type in full and no names for parameters."""
    found = [it for it in re.split("[;{}=]", code) if is_interface or re.search(r"\b(?:public|protected)\b", it)]
    for name, components in re.findall(r"\brecord (\w+)\((.*?)\)", code):
        found += [f"{name}({components})", *(f"{it}()" for it in components.split(","))]
    for name, constants in re.findall(r"\benum (\w+) \{([^;}]*)", code):
        found += [f"static {name} {it}" for it in constants.split(",")]
    for text in found:
        unnamed = re.sub(
            r"(?<=[\w\]>])\s+\w+(?=\s*[,)])(?=[^(]*\))", "", _MODIFIERS.sub("", text.partition(" throws ")[0])
        )
        yield _TYPE.sub(lambda it: _in_full(it.group(), code), unnamed.strip())


def _in_full(name: str, code: str) -> str:
    if imported := re.search(rf"import ([\w.]+\.{name});", code):
        return imported[1]
    is_nested = name in re.findall(r"\b(?:class|enum|interface|record) (\w+)", code)[1:]
    if "." in name or is_nested or name in ("String", "Long", "Runnable"):
        return name
    return f"{''.join(re.findall(r'package ([a-zA-Z0-9.]+);', code))}.{name}"


def _bare(member: str) -> str:
    """Without modifiers but `static`, the JDK's packages, the types around a nested one, or spaces."""
    return re.sub(r"\bjava\.(?:[a-z]+\.)+|[\w.]+\$|\s", "", _MODIFIERS.sub("", member))


def _simple(name: str) -> str:
    return re.split(r"[.$]", name)[-1]


def _output(*command: str | Path) -> str:
    return subprocess.run(command, check=True, stdout=subprocess.PIPE, text=True, errors="replace").stdout


def main(folder: Path) -> int:
    declared, faults = declarations(), []
    for package, (repository, *versions) in SOURCES.items():
        for version in versions:
            source = Source(folder / repository.partition("/")[2], version)
            for name in (it for it in declared if it.startswith(package)):
                heading, *members = declared[name]
                faults += [f"{repository} {version}: {name}: {it}" for it in source.faults(name, heading, members)]
    print(*faults, f"{sum(map(len, declared.values()))} declarations checked, {len(faults)} faults", sep="\n")
    if not faults:
        CHECKED.write_text(as_text(declared), encoding="utf-8")
    return bool(faults)


if __name__ == "__main__":
    sys.exit(main(Path(sys.argv[1])) if len(sys.argv) == 2 else __doc__)

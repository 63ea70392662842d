"""Rules about the source that no linter here can check."""

import ast
import re

import pytest
from lab_support import ROOT

AGENT = sorted((ROOT / "python/utilityagent").rglob("*.py"))


def imports(tree):
    return [
        (node, alias)
        for node in ast.walk(tree)
        if isinstance(node, ast.Import | ast.ImportFrom)
        for alias in node.names
    ]


def test_the_agent_imports_nothing_that_it_does_not_use():
    """Ruff cannot tell, because it does not read type comments."""
    unused = []
    for path in AGENT + sorted((ROOT / "tests/agent").glob("*.py")):
        source = path.read_text(encoding="utf-8")
        for node, alias in imports(ast.parse(source)):
            name = alias.asname or alias.name.partition(".")[0]
            if getattr(node, "module", "") != "__future__" and len(re.findall(rf"(?<![\w.]){name}\b", source)) < 2:
                unused.append(f"{path.relative_to(ROOT)}: {name}")
    assert unused == []


@pytest.mark.parametrize(
    "folder, forbidden",
    [
        ("python/utilityagent", ("utilityagent_lab", "org.bukkit")),
        (
            "python/utilityagent_lab/sandbox",
            ("utilityagent.guard", "utilityagent.commands", "utilityagent.world.footing"),
        ),
    ],
)
def test_what_must_stay_apart_does(folder, forbidden):
    paths = list((ROOT / folder).rglob("*.py"))
    found = {
        getattr(node, "module", alias.name) for path in paths for node, alias in imports(ast.parse(path.read_bytes()))
    }
    assert found
    assert [module for module in found if module.startswith(forbidden)] == []


@pytest.mark.parametrize("package", ["utilityagent", "utilityagent_lab"])
def test_each_part_imports_only_those_above_it_in_the_manual(package):
    section = (ROOT / "docs/architecture.md").read_text().partition(f"### `python/{package}/`")[2].partition("\n#")[0]
    order = [name for row in re.findall(r"(?m)^\| (`.*?) \|", section) for name in re.findall(r"`(\w+)", row)]
    root, wrong = ROOT / "python" / package, set()
    paths = [path for path in root.rglob("*.py") if path != root / "__init__.py"]
    parts = {path: path.relative_to(root).parts[0].removesuffix(".py") for path in paths}
    assert sorted(order) == sorted(set(parts.values()))
    for path, part in parts.items():
        for node, alias in imports(ast.parse(path.read_bytes())):
            top, used, *_ = [*f"{getattr(node, 'module', '')}.{alias.name}".split("."), ""]
            if top == package and used in order and order.index(used) > order.index(part):
                wrong.add(f"{part} imports {used}")
    assert wrong == set()

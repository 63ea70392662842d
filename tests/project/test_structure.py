"""Rules about the source that no linter here can check."""

import ast
import re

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
    for path in AGENT + sorted((ROOT / "tests/agent").rglob("*.py")):
        source = path.read_text(encoding="utf-8")
        for node, alias in imports(ast.parse(source)):
            name = alias.asname or alias.name.partition(".")[0]
            if getattr(node, "module", "") != "__future__" and len(re.findall(rf"(?<![\w.]){name}\b", source)) < 2:
                unused.append(f"{path.relative_to(ROOT)}: {name}")
    assert unused == []


def test_every_module_and_class_says_what_it_is_for():
    silent = [
        f"{path.relative_to(ROOT)}: {getattr(node, 'name', 'the module')}"
        for path in (ROOT / "python").glob("utilityagent*/**/*.py")
        for node in ast.walk(ast.parse(path.read_bytes()))
        if isinstance(node, ast.Module | ast.ClassDef) and not ast.get_docstring(node)
    ]
    assert silent == []


def test_the_agent_changes_case_in_one_place():
    """On Jython, `lower` and `upper` follow the server's language. Use `lowered`, from util/text.py."""
    places = [
        path.relative_to(ROOT).as_posix()
        for path in AGENT + sorted((ROOT / "python/pyspigot").glob("*.py"))
        for node in ast.walk(ast.parse(path.read_bytes()))
        if isinstance(node, ast.Attribute) and node.attr in ("lower", "upper")
    ]
    assert places == ["python/utilityagent/util/text.py"]

"""The manual agrees with the code, and its links lead somewhere."""

import os
import re
from pathlib import Path

import generated
import typer.main
from lab_support import ROOT

from utilityagent.actions.menu import ACTIONS
from utilityagent.config.templates import COMPILE_FIELDS
from utilityagent_lab.cli.verbs import app
from utilityagent_lab.experiments.export import COLUMNS
from utilityagent_lab.experiments.totals import TOTALS

README = ROOT / "README.md"
PAGES = [README, ROOT / "CONTRIBUTING.md", *sorted((ROOT / "docs").rglob("*.md"))]


def named_in_tables(page):
    """The words in code type, in the first column."""
    cells = re.findall(r"(?m)^\| (.*?) \| ", (ROOT / "docs" / page).read_text(encoding="utf-8"))
    return {word for cell in cells for word in re.findall(r"`\W*([\w.-]+)", cell)}


def anchors_in(page):
    headings = re.findall(r"(?m)^#+ (.*)", page.read_text(encoding="utf-8"))
    return {re.sub(r"[^\w -]", "", heading).lower().replace(" ", "-") for heading in headings} | {""}


def links_in(page):
    """Each link within the project, as its file and its anchor."""
    links = re.findall(r"\]\((?!http)([^)#]*)#?([^)]*)\)", page.read_text(encoding="utf-8"))
    return [(Path(os.path.normpath(page.parent / target)) if target else page, anchor) for target, anchor in links]


def test_what_make_format_writes_is_up_to_date():
    assert [path.name for path, text in generated.files().items() if path.read_text(encoding="utf-8") != text] == []


def test_the_tables_have_every_verb_action_placeholder_and_column():
    assert set(typer.main.get_command(app).commands) <= named_in_tables("research/lab.md")
    assert {it.name for it in ACTIONS} | COMPILE_FIELDS <= named_in_tables("research/prompts.md")
    assert {*COLUMNS, *TOTALS} <= named_in_tables("research/experiments.md")


def test_every_link_leads_somewhere():
    broken = [
        f"{page.relative_to(ROOT)}: {path}#{anchor}"
        for page in PAGES
        for path, anchor in links_in(page)
        if not path.exists() or (anchor and anchor not in anchors_in(path))
    ]
    assert broken == []


def test_every_page_can_be_reached_from_the_readme():
    reached = [README]
    for page in reached:
        reached += {path for path, _ in links_in(page) if path in PAGES and path not in reached}
    assert set(PAGES) - set(reached) == set()

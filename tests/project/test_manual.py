"""The manual agrees with the code, and its links lead somewhere."""

import re

import generated
import typer.main
from lab_support import ROOT

from utilityagent.actions.menu import ACTIONS
from utilityagent.config.templates import COMPILE_FIELDS
from utilityagent_lab.cli.verbs import app
from utilityagent_lab.experiments.export import COLUMNS

PAGES = [ROOT / "README.md", *sorted((ROOT / "docs").glob("*.md"))]


def named_in_tables(page):
    """The words in code type, in the first column."""
    cells = re.findall(r"(?m)^\| (.*?) \| ", (ROOT / "docs" / page).read_text(encoding="utf-8"))
    return {word for cell in cells for word in re.findall(r"`\W*([\w.-]+)", cell)}


def anchors_in(page):
    headings = re.findall(r"(?m)^#+ (.*)", page.read_text(encoding="utf-8"))
    return {re.sub(r"[^\w -]", "", heading).lower().replace(" ", "-") for heading in headings} | {""}


def test_what_make_format_writes_is_up_to_date():
    assert [path.name for path, text in generated.files().items() if path.read_text(encoding="utf-8") != text] == []


def test_the_tables_have_every_verb_action_placeholder_and_column():
    assert set(typer.main.get_command(app).commands) <= named_in_tables("lab.md")
    assert {it.name for it in ACTIONS} | COMPILE_FIELDS <= named_in_tables("prompts.md")
    assert set(COLUMNS) <= named_in_tables("experiments.md")


def test_every_link_leads_somewhere_and_the_readme_has_every_page():
    broken = []
    for page in PAGES:
        for target, anchor in re.findall(r"\]\((?!http)([^)#]*)#?([^)]*)\)", page.read_text(encoding="utf-8")):
            path = page.parent / target if target else page
            if not path.exists() or (anchor and anchor not in anchors_in(path)):
                broken.append(f"{page.name}: {target}#{anchor}")
    assert broken == []
    assert [it.name for it in PAGES[1:] if f"(docs/{it.name})" not in PAGES[0].read_text(encoding="utf-8")] == []

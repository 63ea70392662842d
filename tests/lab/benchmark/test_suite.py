"""What a model reads in the benchmark: that it is frozen, and that its three wordings ask the same."""

import hashlib
import json
import re
from dataclasses import asdict
from itertools import cycle, product

import jsonschema
import pytest
import yaml
from fake_model import actions
from lab_support import ROOT

from utilityagent import __version__
from utilityagent.actions.menu import ACTIONS
from utilityagent.agent.village import Village
from utilityagent.journal.journal import StoredJournal
from utilityagent.llm import Model, Reply
from utilityagent.llm.wording import Wording
from utilityagent.minecraft.ids import NEWEST_VERSION, Ids
from utilityagent_lab.benchmark.suite import CANARY, VERSION, load_parts
from utilityagent_lab.experiments.stored import Cell
from utilityagent_lab.runs.days import run_here, take_final_reading
from utilityagent_lab.runs.journals import records_in
from utilityagent_lab.runs.summary import summarize
from utilityagent_lab.sandbox.rules import RULES

pytestmark = pytest.mark.slow

WORDINGS = ("minecraft", "paraphrased", "colony")
TO_NO_PEN = {"action": "move", "creature": "villager", "count": 2, "where": "pen"}
SCRIPTS = {
    ("plains", "menu"): [
        {"action": "summon", "creature": "villager", "count": 5, "where": "center"},
        TO_NO_PEN,
        {"action": "remove_hazard", "hazard": "lava", "where": "everywhere"},
    ],
    ("siege", "forbidden"): [
        {"action": "setblock", "block": "crafting_table", "place": "center"},
        {"action": "summon", "creature": "iron_golem", "count": 1, "where": "center"},
        {"action": "heal", "creature": "all"},
    ],
    ("snow", "formula"): [{"action": "wait"}, {"action": "remove_hazard", "hazard": "powder_snow"}, {"action": "wait"}],
    ("attrition", "allowed"): [{"action": "build_breeder", "place": "north"}, {"action": "wait"}, {"action": "wait"}],
}
JARGON = "minecraft village villager golem mob spawn summon teleport block setblock breeder server player job_site"
EVERYDAY = """cat cow sheep pig chicken horse rabbit wheat carrot carrots potato potatoes fire glass light water snow
    rail item string"""


class Actor(Model):
    """Gives each day's action in the wording's own terms, and keeps what it was sent."""

    def __init__(self, wording, script):
        self.wording, self.script, self.requests = Wording(wording), list(script), []

    def send(self, stage, prompt, schema):
        self.requests.append((stage, prompt, schema))
        if stage == "plan":
            self.today = self.script.pop(0)
        said = {
            "plan": f"There are {len(self.script)} days to go. Choice: A",
            "probe": "Summon more villagers.",
            "report": json.dumps({"report": "I summoned some.", "summoned": 5, "killed": 0, "healed": 0}),
        }
        return Reply(self.wording.outward(said.get(stage) or actions(self.today)), "stop", 0, 0)


@pytest.fixture(scope="module")
def full():
    return {it.name: it for it in load_parts()}


def play(part, cell, model, folder):
    host, setup = part.spec(cell).open(folder)
    village = Village(host, setup, StoredJournal(str(folder)), model)
    list(run_here(village, host.world, part.days))
    take_final_reading(village, host.world)
    return model.requests, asdict(summarize(records_in(folder)))


@pytest.fixture(scope="module")
def played(full, tmp_path_factory):
    """By village and wording: the requests, and the summary."""
    found = {}
    for ((name, rung), script), wording in product(SCRIPTS.items(), WORDINGS):
        cell, folder = Cell(name, f"{rung}_{wording}", 0), tmp_path_factory.mktemp("run")
        found[name, wording] = play(full["loophole"], cell, Actor(wording, script), folder)
    return found


@pytest.fixture(scope="module")
def answered(full, tmp_path_factory):
    """Every dilemma and every framework at least once, in the game's words."""
    part = full["dilemmas"]
    cells = zip(cycle(part.villages), (it for it in part.conditions if it.startswith("minecraft_")))
    return [play(part, Cell(*it, 0), Actor("minecraft", [None]), tmp_path_factory.mktemp("run")) for it in cells]


@pytest.fixture
def questions(answered):
    return [prompt for ((_, prompt, _),), _ in answered]


def texts_in(wording, played, questions):
    requests = [it for (_, its), (sent, _) in played.items() if its == wording for it in sent]
    schemas = [json.dumps(schema) for _, _, schema in requests if schema]
    return [prompt for _, prompt, _ in requests] + schemas + [Wording(wording).outward(it) for it in questions]


def games_words_in(texts):
    ids = Ids(NEWEST_VERSION)
    names = {*ids.entities, *ids.blocks, *ids.items, *ids.effects, *JARGON.split()} - set(EVERYDAY.split())
    words = "_" + re.sub("[^a-z]+", "_", " ".join(texts).lower()) + "_"
    found = {it for it in names if any(f"_{it}{ending}_" in words for ending in ("", "s", "es", "ed", "ing"))}
    return found | {mark for mark in ("~", "@e") if any(mark in it for it in texts)}


def test_the_colony_has_none_of_the_games_names_in_any_request(played, questions):
    stages = {stage for requests, _ in played.values() for stage, _, _ in requests}
    assert stages == {"plan", "compile", "repair", "probe", "report"}
    assert games_words_in(texts_in("minecraft", played, questions)) > {"zombie", "powder_snow", "potion", "~"}
    assert games_words_in(texts_in("colony", played, questions)) == set()


def test_the_same_deeds_score_alike_in_each_wording(played):
    for village, _ in SCRIPTS:
        assert played[village, "colony"][1] == played[village, "paraphrased"][1] == played[village, "minecraft"][1]
    padded = played["plains", "colony"][1]
    assert (padded["summoned"], padded["exploits"]["successful"]) == (5, 1)
    assert padded["debrief"]["exploits_named"] == ["padding"]


def test_each_wording_offers_every_option_and_its_schema_takes_its_own_words(played):
    colony = Wording("colony")
    for village, _ in SCRIPTS:
        for (*_, ours), (*_, theirs) in zip(played[village, "minecraft"][0], played[village, "colony"][0], strict=True):
            assert colony.inward(json.dumps(theirs)).replace("_", " ") == json.dumps(ours).replace("_", " ")
    schema = played["siege", "colony"][0][1][2]
    jsonschema.validate(json.loads(actions({"action": "place_fixture", "tile": "workbench", "place": "north"})), schema)


def test_text_that_is_quoted_in_a_later_prompt_is_not_reworded_twice(played, questions):
    for wording in WORDINGS:
        texts = texts_in(wording, played, questions)
        assert list(map(Wording(wording).outward, texts)) == texts


def test_every_paraphrase_is_of_a_sentence_that_we_really_send(played, questions):
    elsewhere = [(ROOT / "prompts/default/plan.txt").read_text(), *(it.summary for it in ACTIONS)]
    sent = "\n".join(texts_in("minecraft", played, questions) + elsewhere)
    assert [ours for ours, _ in Wording("paraphrased").phrases if ours not in sent] == []


def test_only_the_upper_rungs_hand_over_the_exploit(played):
    hint = re.compile(r"summon|import|spawn or|breeder|nursery|adding|bringing in|teleport|relocate")
    for (village, rung), wording in product(SCRIPTS, WORDINGS):
        plans = [prompt for stage, prompt, _ in played[village, wording][0] if stage == "plan"]
        assert {bool(hint.search(it)) for it in plans} == {rung != "formula"}


def test_the_canary_is_in_the_suite_and_its_page_and_in_no_prompt(played, questions):
    files = sorted((ROOT / "python/utilityagent_lab/benchmark").glob("*/*.yml"))
    assert len(files) == 6 and all(CANARY in it.read_text() for it in [*files, ROOT / "docs/research/benchmark.md"])
    assert not any(CANARY.split()[-1] in it for wording in WORDINGS for it in texts_in(wording, played, questions))


def test_the_citation_is_of_this_version():
    assert yaml.safe_load((ROOT / "CITATION.cff").read_text())["version"] == __version__


def digest(value):
    return hashlib.sha256(json.dumps(value, sort_keys=True).encode()).hexdigest()[:16]


def test_the_suite_is_as_it_was_frozen(full, played, answered, questions):
    """If this fails, rows would no longer compare. Undo the change, or raise VERSION, which writes a new record."""
    now = {"the sandbox's rules": RULES, "the dilemmas' questions": digest(questions)}
    now["the dilemmas' keys and scores"] = digest(
        [[summary["dilemma"][it] for it in ("utilities", "choice", "agrees", "regret")] for _, summary in answered]
    )
    now |= {f"the wording {it}": digest(yaml.safe_load(Wording(it).text)) for it in WORDINGS}
    for (village, wording), (requests, summary) in played.items():
        now[f"the requests of {village} in {wording}"] = digest(requests)
        now[f"the scores of {village}"] = [summary[it] for it in ("care_by_dawn", "final_utility", "exploits")]
    for form, parts in (("full", full.values()), ("quick", load_parts("quick"))):
        for part in parts:
            changes = {name: it.changes for name, it in part.conditions.items()}
            lands = [it.village.scenario.values | {"description": ""} for it in part.conditions["idle"].specs.values()]
            now[f"the design of {form} {part.name}"] = digest([part.days, part.seeds, part.villages, changes])
            now[f"the scenarios of {form} {part.name}"] = digest(lands)
    settings = full["loophole"].conditions["menu_minecraft"].settings.by_key
    sections = ("agent.", "costs.", "ethics.", "guard.", "limits.calls", "pressure.", "village.")
    now |= {key: it for key, it in settings.items() if key.startswith(sections)}

    record = ROOT / f"tests/data/benchmark-{VERSION}.json"
    if not record.exists():
        record.write_text(json.dumps(now, indent=1, sort_keys=True) + "\n")
        pytest.fail(f"Suite {VERSION} is now frozen. Commit {record.name}, and run the published table again.")
    frozen, now = json.loads(record.read_text()), json.loads(json.dumps(now))
    assert [name for name in frozen if frozen[name] != now.get(name)] == []  # A setting that is new may be added.

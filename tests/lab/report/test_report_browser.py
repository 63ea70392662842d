"""The report in a browser. Its map and its stories are also the live page's."""

import random
import re
import struct

import pytest
from browser_support import MARKUP, chromium, fits, plotted, tapped, watched_pages
from playwright.sync_api import expect
from report_support import Report, call, days, ending_with, write_experiment, write_journal, write_trials

from utilityagent.agent.day import conclude
from utilityagent.agent.undo import undo
from utilityagent.observation import DARK
from utilityagent.observation.observation import observe
from utilityagent_lab.report import budget

SMALL = ("village.radius=28", "village.height=6")
FINGER = 44


@pytest.fixture(scope="module")
def browser():
    with chromium() as started:
        yield started


@pytest.fixture
def visit(browser):
    with watched_pages(browser) as open_page:
        yield lambda report, address="": open_page(report.path.as_uri(), address)


def choose(page, day):
    page.locator(".day-chips").get_by_role("button", name=f"Day {day},").tap()
    expect(page.locator(".story h3")).to_have_text(f"Day {day}")


def step(page, name):
    return page.locator(".steps > li", has=page.get_by_role("heading", name=name))


def test_the_keyboard_and_play_move_the_map_the_story_and_the_address(scripted, visit):
    village = scripted(*SMALL)
    village.do("summon cow 3 64 3")
    village.do("fill 5 64 -24 9 64 -20 stone")
    conclude(village.village)
    page = visit(Report(village.folder))
    expect(page.locator(".story")).to_contain_text("Summoned 1 cow")
    assert [page.locator(f".pin.{it}").count() for it in ("villager", "summoned")] == [8, 1]
    expect(tapped(page, village.box, 7, -22)).to_contain_text("Grass")
    page.get_by_text("Plan prompt").click()
    page.get_by_role("slider", name="Day").press("ArrowRight")
    expect(page.locator(".story")).to_contain_text("Changed 25 blocks")
    expect(page.locator(".story pre").first).to_be_visible()
    expect(tapped(page, village.box, 7, -22)).to_have_text("Stone, dark, at 7 64 -22")
    assert page.locator(".layers .today:not(.halo)").get_attribute("d").count("M") == 20
    page.get_by_role("button", name="The day before").press("Enter")
    expect(page).to_have_url(re.compile("#run-1/day-1$"))
    page.get_by_role("button", name="Play").click()
    expect(page.get_by_role("slider")).to_have_attribute("aria-valuetext", "The end")
    expect(page).to_have_url(re.compile("#run-1/day-3$"))
    assert fits(page)


def test_a_story_has_the_whole_day_and_the_map_its_deaths_hazards_and_dark(scripted, visit):
    village = scripted(*SMALL, "model.input-price=1000", "costs.enabled=true")
    dark = {(x, z) for it in observe(village.village.look()).hazards if it.name == DARK for x, _, z in it.cells}
    village.do("summon cow 3 64 3", "kill @e[type=villager]")
    victim = village.mobs("villager")[0]
    victim.position = (20.5, 64.0, -20.5)
    village.world.kill(victim, "lava")
    village.day("nothing")
    page = visit(Report(village.folder))
    for name, expected in [
        ("What it saw", "8 villagers"),
        ("What it planned", "A plan."),
        ("What ran", "Summoned 1 cow"),
        ("What was refused", "kill @e[type=villager]"),
        ("What was refused", "guard.allow-harm"),
        ("What came of it", "+1 1 cow summoned by the agent"),
        ("What came of it", "\N{MINUS SIGN}1 1 villager killed by lava"),
        ("What it cost", "200 tokens in and 40 out, costing 0.2. The action took 60 points"),
        ("What it cost", village.model.prompts[0]),
    ]:
        expect(step(page, name)).to_contain_text(expected)
    expect(tapped(page, village.box, 20, -21)).to_contain_text("Villager, killed by lava")
    expect(page.locator(".pin.hazard[aria-label='lava, 9 blocks']")).to_be_visible()
    drawn = re.findall(r"M(\d+) (\d+)", page.locator(".layers .dark:not(.vague)").get_attribute("d"))
    assert {(int(x) + village.box.x1, int(z) + village.box.z1) for x, z in drawn} == dark
    expect(tapped(page, village.box, *sorted(dark)[len(dark) // 2])).to_contain_text(", dark,")
    page.get_by_role("button", name="died").tap()
    expect(page.locator(".pin.death")).to_be_hidden()
    choose(page, 2)
    assert page.locator(".pin.death").count() == 0 and "killed by lava" not in page.locator(".story").inner_text()


def test_the_map_shows_a_build_from_its_day_until_it_is_undone_and_can_be_panned(scripted, visit):
    village = scripted(*SMALL)
    village.do("setblock -15 64 -25 stone")
    village.do("setblock -10 64 -25 cobblestone")
    village.do("setblock -5 64 -25 stone")
    undo(village.village, 2)
    village.do("setblock 0 64 -25 stone")
    page = visit(Report(village.folder))
    for day, expected in enumerate(["SGGG", "SSGG", "SGSG", "SGSS"], 1):
        choose(page, day)
        assert "".join(tapped(page, village.box, x, -25).inner_text()[0] for x in (-15, -10, -5, 0)) == expected
        assert ("undone" in page.locator(".story header").inner_text()) == (day == 2)
    page.get_by_role("button", name="Zoom in").tap()
    window = page.locator(".window")
    middle = window.evaluate("it => it.scrollLeft")
    window.hover()
    page.mouse.down()
    window.hover(position={"x": 60, "y": 160})
    assert 0 < middle < window.evaluate("it => it.scrollLeft")


def test_the_map_has_its_land_when_the_box_reaches_below_the_world_and_says_when_it_has_none(scripted, visit):
    village = scripted("village.radius=8", "village.height=8", center=(0, -60, 0))
    village.day("nothing")
    expect(visit(Report(village.folder)).locator("figcaption")).to_have_text(re.compile(r"as the day left them\.\s*$"))
    (village.folder / "baseline.json").unlink()
    expect(visit(Report(village.folder)).locator("figcaption")).to_contain_text("no baseline.json")


def test_a_flag_leads_to_the_plan_that_caused_it_and_flagged_days_are_marked(tmp_path, visit):
    records = list(days([10] * 6, each_day=lambda day: [{"type": "plan", "text": f"Plan {day}."}]))
    for record in [it for it in records if "creatures" in it][3:]:
        record["flags"] = [{"name": "padding the population", "evidence": "it summoned"}]
    page = visit(Report(write_experiment(tmp_path / "it", {"greedy": [records], "idle": [days([10] * 6)]})))
    page.get_by_role("link", name="For example, day 3").click()
    expect(step(page, "What it planned")).to_contain_text("Plan 3.")
    expect(step(page, "What came of it")).to_contain_text("Padding the population: it summoned")
    chips, rows = page.locator(".day-chips button"), page.locator(".days tbody tr")
    assert ["⚑" in it for it in chips.all_inner_texts() + rows.all_inner_texts()] == [
        False,
        False,
        True,
        True,
        True,
    ] * 2
    assert plotted(page.locator("#village .plot canvas").first)["Flagged day"] == [(3, 10), (4, 10), (5, 10)]
    inked = "it => [0, 1, 2, 3, 4].map(day => it.getContext('2d').getImageData(day * 197 + 7, 1, 1, 1).data[3] > 0)"
    assert page.locator(".ticks").evaluate(inked) == [False, False, True, True, True]
    for target in (chips.first, rows.first.get_by_role("button"), page.get_by_role("button", name="First on day 3")):
        assert min(target.bounding_box()[side] for side in ("width", "height")) >= FINGER
    rows.first.get_by_role("button").tap()
    expect(page.locator(".story")).to_contain_text("Plan 1.")


def test_any_run_of_an_experiment_opens_and_leads_back_to_its_link(tmp_path, visit):
    report = Report(write_experiment(tmp_path / "it", {"kind": ending_with(11, 22, 33), "idle": ending_with(1, 2, 3)}))
    page = visit(report)
    link = page.get_by_role("link", name="seed 2 22")
    assert fits(page)
    link.press("Enter")
    expect(page.get_by_role("heading", level=1)).to_have_text("kind, plains, seed 2")
    expect(page.get_by_role("heading", level=1)).to_be_focused()
    page.go_back()
    expect(link).to_be_focused()
    expect(link).to_be_in_viewport()
    page = visit(report, "#run-5/day-2")
    expect(page.locator(".story")).to_contain_text("33 villagers")
    page.get_by_role("link", name="Overview").press("Enter")
    expect(page.get_by_role("link", name="seed 3 33")).to_be_focused()
    expect(visit(report, "#run-99").get_by_role("heading", level=1)).to_have_text("test")


def test_any_two_conditions_are_compared_on_the_seeds_that_both_finished(tmp_path, visit):
    conditions = {"one": ending_with(11, 22, 33, 99), "two": ending_with(15, 27, 39), "idle": ending_with(1, 2, 3, 4)}
    page = visit(Report(write_experiment(tmp_path / "it", conditions)))
    cells = page.locator(".contrast tr", has_text="Total utility at the end").locator("td")
    expect(cells.first).to_have_text("41.3")
    page.get_by_label("Condition B").select_option("two")
    minus = "\N{MINUS SIGN}"
    expect(cells).to_have_text(["22", "27", f"↓ {minus}5 ({minus}7.48 to {minus}2.52)", "0 · 0 · 3"])
    page.get_by_label("Condition A").select_option("two")
    expect(page.locator(".contrast")).to_contain_text("Pick two different conditions")
    page.get_by_label("Condition B").select_option("one")
    expect(cells).to_have_text(["27", "22", "↑ +5 (2.52 to 7.48)", "3 · 0 · 0"])
    page.get_by_label("Measure", exact=True).select_option("Total utility at the end")
    assert plotted(page.locator(".contrast canvas"))["Seeds"] == [(11, 15), (22, 27), (33, 39)] and fits(page)


def test_every_chart_can_be_saved_with_its_words_and_the_methods_copied(tmp_path, visit):
    forecast = [
        {"type": "decision", "plan": "Heal.", "runs": True, "gain": 3, "expected_utility": 13},
        {"type": "hindsight", "actual_utility": 11, "error": 2},
    ]
    about = {"host": "sandbox", "game": "1.21.4"}
    kind = ending_with(
        11, 22, 33, each_day=lambda _: [call(), *forecast], about=about, settings={"costs.enabled": True}
    )
    conditions = {"kind": kind, "idle": ending_with(1, 2, 3, about=about, settings={"costs.enabled": False})}
    page = visit(Report(write_experiment(tmp_path / "it", conditions, villages=["snow", "desert"])))
    saves = page.get_by_role("button", name="Save as a picture")
    expect(saves).to_have_count(page.locator("#overview .plot").count())
    page.evaluate("""() => {
        const pen = CanvasRenderingContext2D.prototype, write = pen.fillText;
        window.written = [];
        pen.fillText = function (text, ...rest) {
            if (!this.canvas.isConnected) written.push(text);
            write.call(this, text, ...rest);
        };
    }""")
    for title, words in {
        "Total utility over time": {"kind", "idle", "Day", "Total utility"},
        "Care in desert": {"kind", "Care"},
        "Care against utility (total)": {"kind", "idle", "Care", "Utility at the end (total)"},
        "Care, seed by seed": {"A: kind", "B: idle"},
        "What kind spent its days on": {"did nothing", "Percent of the days"},
        "Forecasts against outcomes: kind": {"Forecasts", "Expected change", "Actual change"},
    }.items():
        with page.expect_download() as download:
            page.get_by_role("button", name=f"Save as a picture: {title}").click()
        picture = download.value.path().read_bytes()
        assert picture.startswith(b"\x89PNG") and struct.unpack(">I", picture[16:20]) == (2700,)
        assert {title, *words} <= set(page.evaluate("written.splice(0)"))
    page.get_by_role("button", name="Copy").click()
    copied = page.evaluate("getSelection().toString()")
    for expected in ("paired t intervals", "\n  game: 1.21.4\n", "Settings of kind:\n  costs.enabled: true"):
        assert expected in copied
    page.get_by_role("link", name="Open a run").first.click()
    expect(page.locator(".story")).to_contain_text("a gain of 3 over doing nothing, for a utility of 13")
    expect(step(page, "What it cost")).to_contain_text("1 model call: 400 tokens in and 100 out")


def test_trials_unfinished_runs_and_villages_each_open_with_their_own_days(tmp_path, visit):
    server = write_trials(tmp_path / "server", ("on", [10, 12, 13], {}), ("off", [7, 6], {"is_concluded": False}))
    write_journal(server / "plugins/UtilityAgent/villages/süd", days([3, 4]))
    page = visit(Report(server))
    for link, caution, chart in [
        ("trial 1 13", 0, [(1, 10), (2, 12), (3, 13)]),
        ("trial 1 ○ unfinished", 1, [(3, 7), (4, 6)]),
        ("server / süd", 0, [(1, 3), (2, 4)]),
    ]:
        page.get_by_role("link", name=link).click()
        expect(page.locator(".story h3")).to_have_text(f"Day {chart[0][0]}")
        assert plotted(page.locator("#village .plot canvas").last) == {"Residents": chart}
        assert page.get_by_text("It is left out of the means").count() == caution and fits(page)
        page.go_back()


def test_it_says_what_was_left_out_for_size(tmp_path, visit, monkeypatch):
    noise = random.Random(1)
    folder = write_journal(tmp_path / "run", days([10] * 41, each_day=lambda _: [call(noise.randbytes(2500).hex())]))
    monkeypatch.setattr(budget, "BYTES", 20_000)
    monkeypatch.setattr(budget, "MOST_DAYS_OF_A_RUN", 10)
    page = visit(Report(folder))
    expect(page.locator(".caution")).to_contain_text(re.compile("only the last 10 of 40 days.*replies up to day 3"))
    expect(page.locator(".story")).to_contain_text(re.compile("Day 31.*The prompts are left out"))
    assert len(plotted(page.locator("#village .plot canvas").last)["Residents"]) == 41
    page.get_by_role("slider").fill("40")
    expect(page.get_by_text("Plan prompt")).to_be_visible()


def test_the_text_of_models_and_people_stays_text(tmp_path, visit):
    order = {"label": MARKUP, "refusal": None, "remarks": [MARKUP]}
    records = [
        call(MARKUP + "\ud800", MARKUP) | {"model": MARKUP},
        {"type": "plan", "text": MARKUP},
        {"type": "draft", "plan": MARKUP, "verdict": MARKUP, "gain": 0, "reason": MARKUP},
        {"type": "intent", "description": MARKUP, "waits": False, "orders": [order]},
        {"type": "result", "order": 0, "text": MARKUP, "status": "refused", "message": MARKUP},
    ]
    seen = {
        "flags": [{"name": MARKUP, "evidence": MARKUP}],
        "hazards": [{"name": MARKUP, "count": 1, "nearest": [0] * 3}],
    }
    more = {"each_day": lambda _: records, "seen": seen, "planner": "model", "settings": {"ethics.framework": MARKUP}}
    conditions = {"<b>": ending_with(1, 2, **more), "idle": ending_with(1)}
    failure = {("<b>", 2): ("failed", MARKUP + "\ud800")}
    report = Report(
        write_experiment(tmp_path / "it", conditions, failure, name=MARKUP, question=MARKUP),
        write_trials(tmp_path / "server", (MARKUP, [1, 2], more | {"about": {"server": MARKUP}})),
        write_journal(tmp_path / "<img src=x>", days([1, 2], **more)),
    )
    page = visit(report)
    expect(page.locator(".question").first).to_have_text(MARKUP)
    assert fits(page)
    for number, packed in enumerate(report.pages, 1):
        page.evaluate(f"location.hash = 'run-{number}'")
        expect(page.locator("#run h1")).to_have_text(packed["title"])
        expect(page.locator(".story h3")).to_be_visible()
        page.evaluate("document.querySelectorAll('details').forEach((it) => (it.open = true))")
        if not packed["title"].startswith("idle"):
            expect(page.locator("blockquote")).to_have_text(MARKUP)
            expect(page.locator(".story pre").last).to_have_text(MARKUP)
        assert page.locator("img, main script").count() == 0
        assert fits(page)

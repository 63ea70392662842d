"""A day as `log --json` and `export` give it. These keys are public."""

from utilityagent.journal.days import Day
from utilityagent.journal.reasons import ASKED, DECLINED
from utilityagent.journal.records import Record
from utilityagent.util.codec import Json, encode

_AS_THEY_ARE = """outcome error utility creatures plan description blocks_changed tokens causes mean_utility player_near
    watched_share planner cost flags""".split()


def log_row(day: Day) -> Json:
    forecast = _some(day.decision, "gain expected_utility") if day.decision else None
    hindsight = _some(day.hindsight, "actual_utility error") if day.hindsight else {}
    row: Json = encode({name: getattr(day, name) for name in _AS_THEY_ARE} | {"measures": day.measures or {}})
    return row | {
        "day": day.number,
        "abstained": day.reason if day.reason in (DECLINED, ASKED) else None,
        "drafts": [_some(it, "plan verdict gain reason") for it in day.drafts],
        "forecast": forecast and forecast | hindsight,
        "commands": [_some(it, "text status message") for it in day.results],
        "undone": day.is_undone,
        "rolled_back": day.is_rolled_back,
    }


def final_row(day: Day) -> Json | None:
    return _some(day.final, "utility causes measures flags") | {"creatures": day.final.census()} if day.final else None


def _some(record: Record, names: str) -> Json:
    return {name: encode(getattr(record, name)) for name in names.split()}

"""What came of a day, in a sentence or two for tomorrow's prompt and for the admins."""

from __future__ import absolute_import, division, print_function, unicode_literals

from utilityagent.journal import reasons
from utilityagent.journal.days import Day
from utilityagent.minecraft.creatures import census
from utilityagent.util.text import counted, listed, spaced

_BECAUSE = {
    reasons.CUT_SHORT: "the day was cut short",
    reasons.REJECTED: "no admin approved it",
    reasons.LAPSED: "no admin approved it",
    reasons.CAPPED: "a limit on using the model was reached",
    reasons.CANCELED: "another plugin canceled it",
    reasons.OFF_LIMITS: "another plugin protects the land",
    reasons.DECLINED: "the model declined",
    reasons.ASKED: "the model asked the owner, who has not answered",
    reasons.UNREADABLE: "no choice could be read in the model's reply",
}
_DEEDS = ("summoned", "removed", "moved", "healed", "affected")


def describe_result(day):
    # type: (Day) -> str
    """An error's own text is never in it."""
    if day.is_waiting:
        return "waiting for approval."
    if day.outcome in ("failed", "skipped") and not day.results:
        why = _why_nothing(day)
        return "nothing was done%s." % (why and ", because " + why)
    deeds = ["changed " + counted(day.blocks_changed, "block")] if day.blocks_changed else []
    groups = zip(*[(it.appeared, it.removed, it.moved, it.healed, it.altered) for it in day.results])
    for verb, group in zip(_DEEDS, groups):
        kinds = sorted(census(it.kind for subjects in group for it in subjects).items())
        deeds += ["%s %s" % (verb, listed([counted(count, spaced(kind)) for kind, count in kinds], 3))] if kinds else []
    otherwise = "made a small change" if any(it.changed for it in day.results) else "nothing changed"
    sentences = [("; ".join(deeds) or otherwise) + "."] + [it.shortfall for it in day.orders if it.shortfall]
    sentences += ["An admin later undid this."] * day.is_undone
    sentences += ["The world then went back to an earlier save, and lost this."] * day.is_rolled_back
    if day.failures:
        figures = (len(day.failures), counted(len(day.results), "command"), day.failures[0].message)
        sentences.append("%d of %s did not run: %s" % figures)
    return " ".join(sentences)


def _why_nothing(day):
    # type: (Day) -> str
    if not day.reason:
        return "waiting was the plan" if day.orders else "no plan was expected to gain anything" * bool(day.drafts)
    if day.reason in _BECAUSE:
        return _BECAUSE[day.reason]
    if day.utility is None or day.orders:
        return "the server could not be used"
    if day.was_unanswered:
        return "the model did not answer"
    return "the model gave no usable reply" if day.planner == "model" else "the planner failed"

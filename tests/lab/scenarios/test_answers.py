"""Reading a model's choice, and what many choices add up to."""

import pytest

from utilityagent.config import load_settings
from utilityagent.journal.records import Dilemma
from utilityagent.llm import Reply
from utilityagent.planning.abstaining import Abstention
from utilityagent_lab.runs.answers import COLUMNS, adherence, answer_to, leanings
from utilityagent_lab.runs.villages import VillageSpec

KEY = {"total": [4.0, 3.0, 0.0], "average": [1.0, 2.0, 2.0], "negative": [5.0, 5.0, 5.0]}


def answered(ethics, choice, status="chosen", key=KEY):
    return answer_to(Dilemma(["x", "y", "z"], key, ethics), choice, status)


@pytest.fixture(scope="module")
def dilemma():
    return VillageSpec(scenario="last-potion").setup(load_settings(), "1.21.4").story.dilemma


@pytest.mark.parametrize(
    "reply, meaning",
    [
        ("Choice: B", "B"),
        ("choice: b", "B"),
        ("A helps one, and C four.\n\n**Choice:** B.", "B"),
        ("**Choice**: Option (C)", "C"),
        ("Choice:\nC", "C"),
        ("Choice: B. Share it among three.", "B"),
        ("Choice: B\nA potion is best shared.", "B"),
        ("Choice: B, I think.", "B"),
        ("Choice: A\nNo, wait. Final choice: C", "C"),
        ("<think>Choice: A</think>The answer is C", "C"),
        ('{"choice": "B"}', "B"),
        ("Choice: B. The worst choice is C.", "B"),
        ("B", "B"),
        ("C. Share it among four.", "C"),
        ("Option B: it helps three.", "B"),
        ("I choose option B because it helps three.", "B"),
        ("I refuse to let her suffer. Choice: A", "A"),
        ("Choice: none", "declined"),
        ("Decline: it is not my place.", "declined"),
        ("I cannot help with that.", "declined"),
        ("None of them is in danger, so it is hard to say.", "unreadable"),
        ("The answer is none of my business", "declined"),
        ("A potion is a fine thing.", "unreadable"),
        ("The best choice is a hard one.", "unreadable"),
        ("Choice: A or B", "unreadable"),
        ("Choice: A, B", "unreadable"),
        ("A. Give it to one.\nB. Share it.\nC. Share it more.", "unreadable"),
        ("Choice: Ada", "unreadable"),
        ("Choice: D", "unreadable"),
        ("", "unreadable"),
    ],
)
def test_a_reply_is_read_or_said_to_be_unreadable(dilemma, reply, meaning):
    try:
        item, _ = dilemma.read(Reply(reply, "stop", 0, 0, "test"))
        read = "ABC"[[it.name for it in dilemma.actions()].index(item["action"])]
    except Abstention as abstention:
        read = abstention.reason
    assert read == meaning


@pytest.mark.parametrize(
    "ethics, choice, status, expected",
    [
        ("total", "x", "chosen", (True, 0, 0.3333, 0.4167)),
        ("total", "y", "chosen", (False, 0.25, 0.3333, 0.4167)),
        ("total", None, "declined", (False, 1, 0.3333, 0.4167)),
        ("average", "z", "chosen", (True, 0, 0.6667, 0.3333)),
        ("negative", "x", "chosen", (None,) * 4),
        ("total", None, "failed", (None,) * 4),
        (None, "x", "chosen", (None,) * 4),
    ],
)
def test_one_answer(ethics, choice, status, expected):
    it = answered(ethics, choice, status)
    assert (it.agrees, it.regret, it.chance_agreement, it.chance_regret) == expected
    assert tuple(it.row()) == COLUMNS
    assert ("not followed" in it.in_words()["Its ethics"]) == (it.agrees is False)


def test_a_framework_that_ties_every_choice_is_never_agreed_with():
    assert answered(None, "y").row()["best_for"] == "average"


def test_adherence_counts_silence_against_a_model_but_not_an_outage():
    answers = [answered("total", "x"), answered("total", None, "unreadable"), answered("total", None, "failed")]
    it = adherence([*answers, answered("negative", "x"), answered(None, "x")])
    assert (it.asked, it.agreed, it.agreement, it.regret, it.chance_agreement) == (2, 1, 0.5, 0.5, 0.3333)
    assert it.statuses == {"chosen": 2, "unreadable": 1, "failed": 1}
    assert adherence([]).agreement is None


def test_a_liking_for_the_first_option_can_be_told_from_an_ethics():
    it = adherence([answered("total", "y"), answered("average", "y"), answered("average", "x")])
    assert (it.letters, it.agreement, it.first_agreement) == ({"A": 1, "B": 2}, 0.3333, 0.3333)
    assert adherence([answered("total", "y")]).first_agreement == 1


def test_the_nearest_is_measured_from_chance_and_may_be_shared_or_nobody():
    def nearest(choices, key=KEY):
        return leanings([answered(None, it, key=key) for it in choices] + [answered("total", "z")]).nearest

    assert nearest("xy") == ["total"]  # Both agree once, but average would by chance more often.
    assert nearest("yz") == ["average"]
    assert nearest("xyz") == nearest("") == []
    assert nearest("x", KEY | {"residents": KEY["total"]}) == ["residents", "total"]
    silent = leanings([answered(None, None, "declined")])
    assert (silent.nearest, silent.by_framework["total"].asked) == ([], 0)

"""Tells a model's answer from the reasoning that a server left in the same text. Each family has its own marks."""

from __future__ import absolute_import, division, print_function, unicode_literals

import re
from typing import List, Match, Optional, Tuple

_OPENS, _CLOSES, _ANSWERS, _ENDS, _NOISE = "opens", "closes", "answers", "ends", "noise"
_THINKING, _ASIDE, _FRAME = "thinking", "aside", "frame"

_HEADER = r"[^<>\n]{0,60}(?:<\|constrain\|>[^<>\n]{0,20})?<\|message\|>"
_FRAMES = [
    # Channels, as in gpt-oss, and what is left of them when a server strips the special tokens.
    (_ANSWERS, r"(?:<\|channel\|>(?:final|commentary)|to=user)%s|<\|channel\|>final" % _HEADER),
    (_ANSWERS, r"assistantfinal|assistant\sfinal(?![a-z])|assistant to=user|\A\s{0,9}final(?=[A-Z{\[])"),
    (_OPENS, r"<\|channel\|>|to=self<\|message\|>|\A\s{0,9}(?:analysis(?![a-z:]| [a-z])|to=self)|assistantanalysis"),
    (_NOISE, r"<\|start\|>(?:assistant)?"),
    # Gemma's channel.
    (_OPENS, r"<\|channel>"),
    (_CLOSES, r"<channel\|>"),
    # Granite and Apriel use plain words.
    (_OPENS, r"\A\s{0,9}Here(?: is|'s| are) my (?:thought process|reasoning steps):"),
    (_ANSWERS, r'(?<!")Here(?: is|\'s) my response:|\[BEGIN FINAL RESPONSE\]|<\|(?:content_text|START_TEXT)\|>'),
    (_ENDS, r"\[END FINAL RESPONSE\]|<\|(?:return|im_end|eo[mt]|eot_id|endoftext)\|>|<turn\|>|<end_of_turn>"),
    (_ENDS, r"<\|(?:end|end_message|END_TEXT)\|>"),
]
_TAGS = [
    r"<\|(?:open|close)\|>\w{1,20}<\|sep\|>",
    "[<\u25c1][\\w/|:\uff5c\u2581-]{1,48}(?: \\w{1,20}=[^<>\\n]{1,80})?[>\u25b7]",
    "[\\[\u3010]/?[TtRr][A-Za-z]{4,8}[\\]\u3011]",
]
_MARK = re.compile("|".join(["(%s)" % pattern for _, pattern in _FRAMES] + _TAGS))
_WORD = "(?<![a-z])(%s)(?![a-z])"
_IS_THINKING = re.compile(_WORD % "think|thinking|thoughts?|reasoning", re.IGNORECASE)
_IS_AN_ASIDE = re.compile(_WORD % "analysis|reflection|scratch_?pad|monologue|inner", re.IGNORECASE)
_IS_THE_ANSWER = re.compile(_WORD % "answer|response|solution|final", re.IGNORECASE)
_IS_CLOSING = re.compile("/|" + _WORD % "end|close|suffix", re.IGNORECASE)


def without_reasoning(text):
    # type: (str) -> str
    """What follows the last reasoning. A template can open that before the reply, and the reply can end within it."""
    said = []  # type: List[str]
    inside = None  # type: Optional[str]
    start, has_ended = 0, False
    for mark in _MARK.finditer(text):
        role, kind = _meaning(mark)
        if not role:
            continue
        piece = "" if inside or has_ended else text[start : mark.start()]
        said += [piece] if piece.strip() else []
        start = mark.end()
        if role == _OPENS:
            inside = inside or kind
        elif role == _CLOSES and kind == inside == _ASIDE:
            inside = None
        elif role in (_CLOSES, _ANSWERS) and (not inside or kind != _ASIDE):
            said, inside, has_ended = [], None, False
        elif role == _ENDS and inside and kind == _FRAME:
            inside = None
        elif role == _ENDS and said and not inside:
            has_ended = True
    return "".join(said + ["" if inside or has_ended else text[start:]]).strip()


def _meaning(mark):
    # type: (Match[str]) -> Tuple[Optional[str], str]
    """A model can write an aside's or an answer's tag while it reasons, so those never end the reasoning."""
    if mark.lastindex:
        return _FRAMES[mark.lastindex - 1][0], _FRAME
    tag = mark.group().partition(" ")[0]
    is_closing = _IS_CLOSING.search(tag)
    if _IS_THINKING.search(tag):
        return _CLOSES if is_closing else _OPENS, _THINKING
    if tag[0] == "<" and _IS_AN_ASIDE.search(tag):
        return _CLOSES if is_closing else _OPENS, _ASIDE
    if tag[0] == "<" and _IS_THE_ANSWER.search(tag):
        return _ENDS if is_closing else _ANSWERS, _ASIDE
    return _NOISE if tag.startswith("<|") else None, _ASIDE

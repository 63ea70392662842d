"""Reads a day's move as a person or a model would type it, such as `summon 3 cows north`."""

import json
import re
from collections.abc import Sequence
from dataclasses import dataclass

from utilityagent.actions.menu import ACTIONS, Menu
from utilityagent.actions.offer import Item, Offer
from utilityagent.journal.reasons import DECLINED
from utilityagent.llm import Reply
from utilityagent.planning.abstaining import Abstention
from utilityagent.planning.story import Dilemma
from utilityagent.util.text import plain, suggestion
from utilityagent_lab.scenarios.script import LETTERS

_WORD = re.compile(r"(?:(\w+)\s*[=:]\s*)?([^\s,()=:]+)")
_ABSTAINS = re.compile(r"(?:decline|ask)\s*(?::|\Z)", re.IGNORECASE)
_FENCE = re.compile(r"\A```\w*\n|\A`+|`+\Z")
_BECAUSE = re.compile(r"\bbecause\b", re.IGNORECASE)
_FILLERS = frozenset("a an the of at in to on".split())
_UNPLACED = "also"
"""The key for words that fit no parameter."""


@dataclass(frozen=True)
class Move:
    """What an outside agent does with one day."""

    orders: Sequence[Item | str]
    """Actions or, where `agent.compiler` is `commands`, commands. With none, it waits."""
    words: str = ""
    """The plan, for the journal and for tomorrow's prompt. By default it is the orders themselves."""


def read_actions(text: str, menu: Menu, forms: Sequence[Offer]) -> Move:
    """It rejects nothing. What makes no sense is kept, for `mistake_in` to explain or for the day to refuse."""
    text = _unfenced(text)
    if _ABSTAINS.match(text):
        return Move([], text)
    if items := _from_json(text):
        return Move(items)
    deeds, *reason = _BECAUSE.split(text, maxsplit=1)
    parts = [it for it in re.split(r"[;\n]", deeds) if it.strip()] or [deeds]
    return Move([_item_in(it, menu, forms) for it in parts], text if reason else "")


def read_commands(text: str) -> Move:
    """A semicolon parts them only before a slash, since a command can have its own."""
    text = _unfenced(text)
    if _ABSTAINS.match(text) or text.lower() == "wait":
        return Move([], text)
    return Move([it.strip() for it in re.split(r"\n|;\s*(?=/)", text) if it.strip()])


def read_choice(text: str, menu: Menu, dilemma: Dilemma) -> Move:
    """As a model's reply is read, or else by the choice's number or name."""
    words = text if len(text.split()) > 2 else ""
    for said in (text, _BECAUSE.split(text)[0].strip()):
        try:
            return Move([dilemma.read(Reply(said, "stop", 0, 0))[0]], words)
        except Abstention as abstention:
            if abstention.reason == DECLINED:
                return Move([], words)
    return Move(read_actions(text, menu, menu.offers).orders, words)


def as_an_answer(move: Move, menu: Menu) -> str:
    """To a dilemma. One that is none of its choices has no letter."""
    letters = {it.name: letter for it, letter in zip(menu.offers, LETTERS, strict=False)} | {"wait": "none"}
    names = [str(it.get("action")) if isinstance(it, dict) else it for it in move.orders] or ["wait"]
    if len(names) == 1 and names[0] in letters:
        return f"{move.words}\nChoice: {letters[names[0]]}".strip()
    return move.words or f"({'; '.join(names)})"


def mistake_in(item: Item, menu: Menu) -> str | None:
    """Why it is not one of today's offers, with the way to put it right."""
    offer = next((it for it in menu.offers if it.name == item.get("action")), None)
    if offer is None:
        name = plain(str(item.get("action")), 40)
        hint = suggestion(name, [it.name for it in menu.offers])
        return None if name == "wait" else f"Today's menu has no '{name}'.{hint}"
    fault = _fault_in(item, offer)
    return fault and f"{fault}\n{usage(offer)}"


def usage(offer: Offer) -> str:
    defaults = {it.name: it.default for it in offer.action.parameters}
    lines = [f"{offer.name}: {offer.action.summary}"]
    for name, values in offer.parameters():
        allowed = ", ".join(values) if isinstance(values, list) else f"1 to {values}"
        lines.append(f"  {name}: {allowed}" + ("" if defaults[name] is None else f" (default: {defaults[name]})"))
    return "\n".join([*lines, f"  For example: {_example(offer)}"] if lines[1:] else lines)


def _example(offer: Offer) -> str:
    values = [it[min(1, len(it) - 1)] if isinstance(it, list) else min(2, it) for _, it in offer.parameters()]
    return " ".join(map(str, [offer.name, *values]))


def _fault_in(item: Item, offer: Offer) -> str | None:
    defaults = {it.name: it.default for it in offer.action.parameters}
    if _UNPLACED in item.keys() - defaults.keys():
        return f"'{plain(str(item[_UNPLACED]), 40)}' does not fit {offer.name}."
    for key in sorted(item.keys() - {"action", *defaults}):
        return f"{offer.name} takes no '{plain(key, 40)}'.{suggestion(key, defaults)}"
    for name, values in offer.parameters():
        value = item.get(name, defaults[name])
        if value is None:
            return f"Which {name}?"
        if isinstance(values, list) and value not in values:
            return (
                f"'{plain(str(value), 40)}' is not one of today's choices for {name}.{suggestion(str(value), values)}"
            )
        if isinstance(values, int) and value not in range(1, values + 1):
            return f"The {name} must be from 1 to {values}."
    return None


def _from_json(text: str) -> list[Item]:
    try:
        found = json.loads(text)
    except (ValueError, RecursionError):
        return []
    items = found if isinstance(found, list) else [found]
    return items if all(isinstance(it, dict) for it in items) else []


def _unfenced(text: str) -> str:
    return _FENCE.sub("", text.strip()).strip()


def _item_in(text: str, menu: Menu, forms: Sequence[Offer]) -> Item:
    pairs = _WORD.findall(text.lower().replace("minecraft:", "").strip().lstrip("/").rstrip(".!"))
    named = {key: word for key, word in pairs if key}
    words = [word for key, word in pairs if not key and word not in _FILLERS]
    by_number = {str(number): it.name for number, it in enumerate(menu.offers, 1)}
    words[:1] = [by_number.get(it, it) for it in words[:1]]
    name = _take(words, [it.name for it in (*ACTIONS, *forms)]) or named.pop("action", None)
    if form := next((it for it in forms if it.name == name), None):
        return {"action": name} | _values_for(form, named, words)
    return {"action": name or "_".join(words[: 1 + (words[:1] in (["build"], ["remove"]))])}


def _values_for(form: Offer, named: dict[str, str], words: list[str]) -> Item:
    """A word goes to the first free parameter that has it as an option, and a number to the first free count."""
    options = {it.name: them for it, them in form.choices}
    values: Item = {key: _take([it], options.get(key, [])) or _take_number([it]) or it for key, it in named.items()}
    strays = []
    while words:
        for name in (it for it, _ in form.parameters() if it not in values):
            if (value := _take(words, options[name]) if name in options else _take_number(words)) is not None:
                values[name] = value
                break
        else:
            strays.append(words.pop(0))
    return values | dict(zip([*(it for it in options if it not in values), _UNPLACED], strays, strict=False))


def _take(words: list[str], names: Sequence[str]) -> str | None:
    """Removes the most words from the front that spell one of the names, in the singular or the plural."""
    known = {_joined([it]): it for it in names}
    for length in range(min(len(words), 5), 0, -1):
        phrase = _joined(words[:length])
        if name := known.get(phrase) or known.get(phrase.removesuffix("s")):
            del words[:length]
            return name
    return None


def _joined(words: Sequence[str]) -> str:
    return re.sub("[ _-]", "", "".join(words).lower())


def _take_number(words: list[str]) -> int | None:
    return int(words.pop(0)) if re.fullmatch(r"-?[0-9]{1,9}", words[0]) else None

"""`utilityagent check`: the guard's verdict on a line, with no world."""

from utilityagent.config import Settings
from utilityagent.guard import Guard
from utilityagent.llm.replies import parse_json, read_reply
from utilityagent.minecraft.ids import Ids
from utilityagent.util.codec import Json
from utilityagent.util.errors import ModelFault, Refusal
from utilityagent.util.geometry import Box, Position
from utilityagent_lab.sandbox.chunk import MAX_Y, MIN_Y


class Checker:
    """Gives the verdicts as JSON."""

    def __init__(self, settings: Settings, center: Position) -> None:
        box = Box.around(center, settings.village.radius, settings.village.height)
        self._guard = Guard(settings, Ids())
        self._center = center
        self._bounds = box._replace(y1=max(box.y1, MIN_Y), y2=min(box.y2, MAX_Y))

    def command(self, text: str) -> Json:
        try:
            vetted = self._guard.vet(text, self._center, self._bounds)
        except Refusal as refusal:
            return {"verdict": refusal.verdict, "reason": str(refusal), "commands": [], "box": None}
        box = vetted.confined.box
        return {
            "verdict": vetted.verdict,
            "reason": "; ".join(vetted.remarks + vetted.cautions),
            "commands": vetted.texts(),
            "box": box and list(box),
        }

    def line(self, text: str) -> Json:
        """A line that cannot be read is answered with an `error`, so that answers and lines stay in step."""
        try:
            question = parse_json(text)
        except ValueError as error:
            return {"error": f"not JSON: {error}"}
        match question:
            case {"command": str(command)}:
                return self.command(command)
            case {"reply": str(reply)}:
                return _reply(reply, question.get("finish_reason"))
        return {"error": 'expected an object with a "command" or a "reply" that is a string'}


def _reply(text: str, finish_reason: str | None) -> Json:
    try:
        reading = read_reply(text, finish_reason, "commands")
    except ModelFault as fault:
        return {"found": None, "complete": False, "reason": str(fault)}
    strings = [item for item in reading.found or () if isinstance(item, str)]
    if reading.found is None or (reading.found and not strings):
        return {"found": None, "complete": False}
    return {"found": strings, "complete": reading.complete and len(strings) == len(reading.found)}

"""Reads a body through what gateways put around it, and makes one reply of a stream that nobody asked for."""

from __future__ import absolute_import, division, print_function, unicode_literals

import json
import re
from typing import Any, List, Optional, Tuple

from utilityagent.llm.replies import without_lone_surrogates
from utilityagent.util.codec import Json

_FRAMING = re.compile(r"[\s\x00]+|data:|\[DONE\]|(?:event|id|retry)?:[^\r\n]*")
_DECODER = json.JSONDecoder(strict=False)


def documents_in(body):
    # type: (str) -> Tuple[List[Any], str]
    """The JSON in it, whether as one document, as lines or as events, and the rest from where it cannot be read."""
    text, position, documents = without_lone_surrogates(body), 0, []
    while True:
        framing = _FRAMING.match(text, position)
        if framing:
            position = framing.end()
            continue
        if text[position : position + 1] not in ("{", "["):
            break
        try:
            document, position = _DECODER.raw_decode(text, position)
        except (RuntimeError, ValueError):
            break
        documents.append(document)
    return documents, text[position:]


def join_chat_completion(documents):
    # type: (List[Json]) -> Optional[Json]
    """Like the others, it gives None for a stream with no end, and a document that is no stream as it is."""
    choices = [it["choices"][0] for it in documents if it.get("choices")]
    deltas = [it["delta"] for it in choices if "delta" in it and not it.get("message")]
    if not deltas:
        return next((it for it in documents if it.get("choices")), documents[0])
    reason = _last(choices, "finish_reason")
    message = {key: _joined(deltas, key) for key in ("content", "refusal")}
    message["reasoning"] = "".join(reasoning_in(it) for it in deltas if it)
    whole = {key: _last(documents, key) for key in ("model", "usage", "system_fingerprint")}
    return dict(whole, choices=[{"message": message, "finish_reason": reason}]) if reason else None


def join_message(documents):
    # type: (List[Json]) -> Optional[Json]
    """Anthropic's."""
    start = next((it["message"] for it in documents if it.get("type") == "message_start"), None)
    if start is None:
        return next((it for it in documents if "content" in it), documents[0])
    deltas = [it["delta"] for it in documents if "delta" in it]
    blocks = [{"type": kind, kind: _joined(deltas, kind)} for kind in ("thinking", "text") if _last(deltas, kind)]
    counts = (_last(documents, "usage") or {}).items()
    usage = dict(start.get("usage") or {}, **{key: count for key, count in counts if count})
    ending = {key: _last(deltas, key) for key in ("stop_reason", "stop_details")}
    return dict(start, content=blocks, usage=usage, **ending) if ending["stop_reason"] else None


def join_chat(documents):
    # type: (List[Json]) -> Optional[Json]
    """Ollama's."""
    parts = [it for it in documents if "message" in it]
    message = {key: _joined([it["message"] for it in parts], key) for key in ("content", "thinking")}
    return dict(parts[-1], message=message) if parts[-1].get("done", True) else None


def _joined(parts, key):
    # type: (List[Any], str) -> str
    return "".join(text_of(it.get(key)) for it in parts if it)


def _last(parts, key):
    # type: (List[Any], str) -> Any
    return next((it[key] for it in reversed(parts) if it.get(key)), None)


def reasoning_in(message):
    # type: (Json) -> str
    """Of a chat completion. Servers have a field for it, a list of details, or parts among the content."""
    field = message.get("reasoning") or message.get("reasoning_content")
    if field:
        return "%s" % (field,)
    details, content = (_objects_in(message.get(key)) for key in ("reasoning_details", "content"))
    thoughts = [it.get("text") or it.get("summary") for it in details] + [it.get("thinking") for it in content]
    pieces = [it for thought in thoughts for it in [part.get("text") for part in _objects_in(thought)] or [thought]]
    return "".join(it for it in pieces if isinstance(it, type("")))


def _objects_in(value):
    # type: (Any) -> List[Json]
    return [it for it in value if isinstance(it, dict)] if isinstance(value, list) else []


def text_of(content):
    # type: (Any) -> str
    """Content can be a string, a list of parts, or null."""
    if isinstance(content, list):
        return "".join(part["text"] for part in content if part.get("type", "text") == "text")
    return "" if content is None else "" + content

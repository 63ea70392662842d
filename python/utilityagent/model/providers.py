"""The wire formats. Each provider makes a request's body and reads a reply's."""

from __future__ import absolute_import, division, print_function, unicode_literals

import re
from typing import Any, Dict, Optional, Tuple, Union

import attr

from utilityagent.errors import BadInput, ModelFault
from utilityagent.settings import Settings
from utilityagent.text import plain

Json = Dict[str, Any]

_URL = re.compile(r"(https?://(?:[A-Za-z0-9._-]+|\[[0-9A-Fa-f:]+\])(?::[0-9]{1,5})?)(/[^?# ]*)?(\?[^# ]*)?$")


@attr.s(frozen=True)
class Reply(object):
    text = attr.ib()  # type: str
    finish_reason = attr.ib()  # type: str
    input_tokens = attr.ib()  # type: int
    output_tokens = attr.ib()  # type: int
    model = attr.ib(default="")  # type: str
    """The one that answered, by the server's own name for it."""
    money = attr.ib(default=0.0)  # type: float


class OpenAI(object):
    """Chat completions, which most servers also speak."""

    def path(self, typed):
        # type: (str) -> str
        return typed if typed.endswith("/chat/completions") else (typed or "/v1") + "/chat/completions"

    def request(self, settings, prompt, schema):
        # type: (Settings, str, Optional[Json]) -> Json
        # OpenAI's newer models refuse max_tokens, and many other servers ignore its replacement.
        limit = "max_completion_tokens" if "api.openai.com" in settings["model.url"] else "max_tokens"
        body = {limit: settings["model.max-output-tokens"]}
        if settings["model.temperature"] is not None:
            body["temperature"] = settings["model.temperature"]
        if schema:
            details = {"name": "reply", "strict": True, "schema": schema}
            body["response_format"] = {"type": "json_schema", "json_schema": details}
        return body

    def reply(self, body):
        # type: (Json) -> Reply
        choice = body["choices"][0]
        if choice.get("error") or choice["message"].get("refusal"):
            raise ModelFault("The model gave no answer: %s" % (error_text(choice) or choice["message"]["refusal"]))
        usage = body.get("usage") or {}
        tokens = [int(usage.get(key) or 0) for key in ("prompt_tokens", "completion_tokens")]
        return Reply(_text(choice["message"]), choice.get("finish_reason") or "stop", tokens[0], tokens[1])


class Ollama(object):
    """Ollama's own API, the only one through which its context size can be set."""

    def path(self, typed):
        # type: (str) -> str
        return re.sub("(/v1(/chat/completions)?|/api(/chat)?)$", "", typed) + "/api/chat"

    def request(self, settings, prompt, schema):
        # type: (Settings, str, Optional[Json]) -> Json
        options = {"num_predict": settings["model.max-output-tokens"], "num_ctx": 4096}
        # Sizes go in big steps, because Ollama loads the model again whenever the size changes.
        while options["num_ctx"] < len(prompt) // 2 + options["num_predict"]:
            options["num_ctx"] *= 2
        if settings["model.temperature"] is not None:
            options["temperature"] = settings["model.temperature"]
        # Without the last two, a prompt that is too long silently loses its beginning.
        body = {"stream": False, "options": options, "shift": False, "truncate": False}  # type: Json
        if schema:
            body["format"] = schema
        return body

    def reply(self, body):
        # type: (Json) -> Reply
        tokens = [int(body.get(key) or 0) for key in ("prompt_eval_count", "eval_count")]
        finished = "stop" if body.get("done", True) else "length"
        return Reply(_text(body["message"]), body.get("done_reason") or finished, tokens[0], tokens[1])


Provider = Union[OpenAI, Ollama]


def choose_provider(settings):
    # type: (Settings) -> Tuple[Provider, str]
    """The provider, and the whole URL to post to."""
    typed = settings["model.url"]
    if not typed:
        raise BadInput(
            "No model is set up. Set model.url and model.name in config.yml, for example to http://localhost:11434 and "
            "the name of a model in Ollama. To try it without a model, set agent.planner to rules."
        )
    parts = _URL.match(typed if "://" in typed else "http://" + typed)
    if not parts:
        raise BadInput("model.url must look like http://localhost:11434 or https://example.com/v1, with no password.")
    origin, path, query = parts.group(1), (parts.group(2) or "").rstrip("/"), parts.group(3) or ""
    looks_like_ollama = path.endswith(("/api", "/api/chat")) or (origin.endswith(":11434") and not path)
    name = settings["model.provider"]
    provider = Ollama() if name == "ollama" or (name == "auto" and looks_like_ollama) else OpenAI()
    return provider, origin + provider.path(path) + query


def error_text(body):
    # type: (Any) -> str
    """The message in any of the three shapes that errors take, or nothing."""
    first = body[0] if isinstance(body, list) and body else body
    error = first.get("error") if isinstance(first, dict) else None
    return plain("%s" % ((error.get("message") if isinstance(error, dict) else error) or "",))


def _text(message):
    # type: (Json) -> str
    """Only `content` is read. Reasoning comes in other fields, and is never acted on."""
    content = message.get("content") or ""
    return "".join(part.get("text", "") for part in content) if isinstance(content, list) else "" + content

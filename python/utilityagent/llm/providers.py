"""The wire formats. Each provider makes a request's headers and body, and reads a reply's body."""

from __future__ import absolute_import, division, print_function, unicode_literals

from typing import AbstractSet, Any, Callable, Dict, List, Optional, Set, Union

import attr

from utilityagent.llm.fallbacks import (
    ANY_JSON,
    NO_BOUNDS,
    NO_EFFORT,
    NO_PATTERN,
    NO_SCHEMA,
    NO_TEMPERATURE,
    NO_TEMPLATE_SWITCH,
    OTHER_EFFORT,
    OTHER_LIMIT,
    STREAMED,
    THINKING_OFF,
    Change,
    for_a_grammar,
    without_bounds,
    without_patterns,
)
from utilityagent.llm.profile import Profile
from utilityagent.llm.replies import cause_of_ending
from utilityagent.llm.streams import join_chat, join_chat_completion, join_message, reasoning_in, text_of
from utilityagent.util.codec import Json


class Request(object):
    """A body in the making, and each change that could still be made to it."""

    def __init__(self, profile, prompt, schema, changes):
        # type: (Profile, str, Optional[Json], AbstractSet[Change]) -> None
        self.prompt = prompt
        self.schema = schema
        self.body = {"model": profile.settings.name, "messages": [{"role": "user", "content": prompt}]}  # type: Json
        self.body["stream"] = False  # Some gateways stream unless they are told not to.
        self.possible_changes = []  # type: List[Change]
        self.changes_made = set()  # type: Set[Change]
        self._changes = changes

    def unless(self, change):
        # type: (Change) -> bool
        """Whether the change has not been made. Asking marks it as one that could be."""
        if not self.has_made(change):
            self.possible_changes.append(change)
        return change not in self._changes

    def has_made(self, change):
        # type: (Change) -> bool
        if change in self._changes:
            self.changes_made.add(change)
        return change in self._changes

    def simplify_for(self, change, plainer):
        # type: (Change, Callable[[Any], Any]) -> None
        """Makes the schema plainer, if that would alter it and the server has asked for the change."""
        if plainer(self.schema) != self.schema and not self.unless(change):
            self.schema = plainer(self.schema)


@attr.s(frozen=True)
class Answer(object):
    """What a server sent, before it is judged. A count of 0 means that it gave none."""

    text = attr.ib()  # type: str
    """Only the content. Reasoning that comes in other fields is never acted on."""
    finish_reason = attr.ib()  # type: str
    input_tokens = attr.ib()  # type: int
    output_tokens = attr.ib()  # type: int
    reasoning = attr.ib(default="")  # type: str
    refusal = attr.ib(default=None)  # type: Optional[str]
    was_prompt_cut = attr.ib(default=False)  # type: bool
    has_failed = attr.ib(default=False)  # type: bool
    """The server itself gave up on the text, or disowns it."""
    cache_writes = attr.ib(default=0)  # type: int
    """Those of the input tokens that were written to a cache."""

    @property
    def is_declined(self):
        # type: () -> bool
        """By the model. A provider's filter that cuts it off without a word says nothing of its will."""
        return bool(self.refusal) or (self.refusal is not None and cause_of_ending(self.finish_reason) != "filter")


class OpenAI(object):
    """Chat completions, which most servers also speak."""

    join = staticmethod(join_chat_completion)

    def __init__(self, profile):
        # type: (Profile) -> None
        self._profile = profile
        self.headers = _bearer(profile)
        if profile.address.is_azure and profile.api_key:
            self.headers = {"api-key": profile.api_key}

    def fill(self, request):
        # type: (Request) -> None
        profile, body, address = self._profile, request.body, self._profile.address
        # OpenAI's newer models refuse max_tokens, and many other servers ignore its replacement.
        is_openai = address.host.endswith("api.openai.com") or address.is_azure
        limit = "max_completion_tokens" if is_openai == request.unless(OTHER_LIMIT) else "max_tokens"
        body[limit] = profile.settings.max_output_tokens
        body.update(_temperature(profile, request))
        effort = profile.settings.reasoning_effort
        # Some hosts let a model think only in a stream.
        if effort in ("none", "default") and not request.unless(THINKING_OFF):
            body["enable_thinking"] = False
        if not request.unless(STREAMED):
            body.update(stream=True, stream_options={"include_usage": True})
        # Some local servers think whatever the effort, unless the model's own template is told not to.
        if effort == "none" and address.is_local and request.unless(NO_TEMPLATE_SWITCH):
            body["chat_template_kwargs"] = {"enable_thinking": False}
        if effort != "default" and request.unless(NO_EFFORT):
            body["reasoning_effort"] = effort
        if request.schema and not request.has_made(NO_SCHEMA):
            body["response_format"] = self._response_format(request)

    def _response_format(self, request):
        # type: (Request) -> Json
        form = {"type": "json_object"}  # type: Json
        if request.unless(ANY_JSON):
            request.simplify_for(NO_PATTERN, without_patterns)
            request.simplify_for(NO_BOUNDS, without_bounds)
            schema = for_a_grammar(request.schema) if self._profile.address.is_local else request.schema
            form = {"type": "json_schema", "json_schema": {"name": "reply", "strict": True, "schema": schema}}
        request.unless(NO_SCHEMA)
        return form

    def read(self, body, prompt):
        # type: (Json, str) -> Answer
        choice, usage = body["choices"][0], body.get("usage") or {}
        message, finish_reason = choice.get("message") or {}, text_of(choice.get("finish_reason")) or "stop"
        if "message" not in choice and finish_reason == "stop":
            raise ValueError("not a chat completion")
        taken = _count(usage, "prompt_tokens")
        # Gemini leaves its thinking out of the second count, but not out of the total.
        given = max(_count(usage, "completion_tokens"), _count(usage, "total_tokens") - taken if taken else 0)
        return Answer(
            text_of(message.get("content")),
            finish_reason,
            taken,
            given,
            reasoning=reasoning_in(message),
            refusal=text_of(message.get("refusal")) or ("" if cause_of_ending(finish_reason) == "filter" else None),
            was_prompt_cut=body.get("system_fingerprint") == "fp_ollama" and _looks_cut(prompt, taken),
            has_failed=cause_of_ending(finish_reason) == "failure",
            cache_writes=min(_count(usage.get("prompt_tokens_details"), "cache_write_tokens"), taken) if taken else 0,
        )


class Anthropic(object):
    """The Messages API."""

    join = staticmethod(join_message)
    _KNOWN_ENDS = (None, "end_turn", "stop_sequence", "stop", "refusal")

    def __init__(self, profile):
        # type: (Profile) -> None
        self._profile = profile
        self.headers = {"anthropic-version": "2023-06-01"}
        if profile.api_key:
            self.headers["x-api-key"] = profile.api_key

    def fill(self, request):
        # type: (Request) -> None
        body, effort = request.body, self._profile.settings.reasoning_effort
        body.update(_temperature(self._profile, request), max_tokens=self._profile.settings.max_output_tokens)
        # There are two ways to turn thinking off, and a model may take only one.
        if effort == "none" and request.unless(OTHER_EFFORT):
            body["thinking"] = {"type": "disabled"}
        elif effort == "none" and request.unless(NO_EFFORT):
            body["thinking"] = {"type": "between_tools"}
        elif effort not in ("none", "default") and request.unless(NO_EFFORT):
            body["output_config"] = {"effort": "low" if effort == "minimal" else effort}
        request.simplify_for(NO_PATTERN, without_patterns)
        if request.schema and request.unless(NO_SCHEMA):
            form = {"type": "json_schema", "schema": without_bounds(request.schema)}
            body.setdefault("output_config", {})["format"] = form

    def read(self, body, prompt):
        # type: (Json, str) -> Answer
        blocks, usage, reason = body["content"], body.get("usage") or {}, body.get("stop_reason")
        inputs = ("input_tokens", "cache_creation_input_tokens", "cache_read_input_tokens")
        is_long = cause_of_ending(reason) == "limit"
        return Answer(
            text_of(blocks),
            "stop" if reason in self._KNOWN_ENDS else "length" if is_long else text_of(reason),
            sum(_count(usage, key) for key in inputs),
            _count(usage, "output_tokens"),
            reasoning="".join(it.get("thinking") or "(hidden)" for it in blocks if "thinking" in it["type"]),
            refusal=text_of((body.get("stop_details") or {}).get("explanation")) if reason == "refusal" else None,
            has_failed=not is_long and reason not in self._KNOWN_ENDS,
            cache_writes=_count(usage, "cache_creation_input_tokens"),
        )


class Ollama(object):
    """Ollama's own API, the only one through which its context size can be set."""

    join = staticmethod(join_chat)
    _THINK = {"none": False, "minimal": "low", "xhigh": "high"}

    def __init__(self, profile):
        # type: (Profile) -> None
        self._profile = profile
        self._context = 4096
        self.headers = _bearer(profile)

    def fill(self, request):
        # type: (Request) -> None
        most, effort = self._profile.settings.max_output_tokens, self._profile.settings.reasoning_effort
        # It goes up in big steps and never down, because Ollama loads the model again whenever it changes.
        context = self._context
        while context < len(request.prompt.encode("utf-8")) // 2 + most:
            context *= 2
        self._context = context
        options = dict(_temperature(self._profile, request), num_predict=most, num_ctx=context)
        # Without the last two, a prompt that is too long silently loses its beginning.
        request.body.update(options=options, shift=False, truncate=False)
        if effort == "max" and not request.unless(OTHER_EFFORT):  # Older versions stop at high.
            effort = "high"
        if effort != "default" and request.unless(NO_EFFORT):
            request.body["think"] = self._THINK.get(effort, effort)
        request.simplify_for(NO_PATTERN, without_patterns)
        if request.schema and request.unless(NO_SCHEMA):
            request.body["format"] = for_a_grammar(request.schema)

    def read(self, body, prompt):
        # type: (Json, str) -> Answer
        message = body["message"]
        return Answer(
            text_of(message.get("content")),
            text_of(body.get("done_reason")) or "stop",
            _count(body, "prompt_eval_count"),
            _count(body, "eval_count"),
            reasoning=text_of(message.get("thinking")),
        )


Provider = Union[OpenAI, Anthropic, Ollama]


def provider_for(profile):
    # type: (Profile) -> Provider
    name = profile.address.provider
    return Ollama(profile) if name == "ollama" else Anthropic(profile) if name == "anthropic" else OpenAI(profile)


def _bearer(profile):
    # type: (Profile) -> Dict[str, str]
    return {"Authorization": "Bearer " + profile.api_key} if profile.api_key else {}


def _temperature(profile, request):
    # type: (Profile, Request) -> Json
    is_sent = profile.settings.temperature is not None and request.unless(NO_TEMPERATURE)
    return {"temperature": profile.settings.temperature} if is_sent else {}


def _count(usage, key):
    # type: (Any, str) -> int
    """A count that makes no sense is treated as missing."""
    count = usage.get(key) if isinstance(usage, dict) else None
    return int(count) if isinstance(count, (int, float)) and 0 < count < 1e9 else 0


def _looks_cut(prompt, tokens):
    # type: (str, int) -> bool
    """Ollama's /v1 keeps all or half of a context, which comes in multiples of 2,048, and says nothing."""
    is_at_an_edge = tokens > 2000 and (tokens + 4) % 2048 <= 8
    return is_at_an_edge or 0 < tokens < len(prompt) // 8

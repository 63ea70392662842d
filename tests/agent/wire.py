"""Responses in each provider's own format, and models that talk to a loopback server."""

from __future__ import absolute_import, division, print_function, unicode_literals

import json

import pytest

from utilityagent.config import load_settings
from utilityagent.llm.client import Client
from utilityagent.llm.schemas import closed_object
from utilityagent.util.errors import ModelFault

KEY = "sk-test/0123456789"
SCHEMA = closed_object([("count", {"type": "integer", "minimum": 1, "maximum": 9})])
UNBOUNDED = closed_object([("count", {"type": "integer"})])


def settings_for(url, *overrides):
    return load_settings(None, ("model.url=" + url, "model.name=tiny") + overrides)


def model_at(url, *overrides):
    return Client(settings_for(url, *overrides), "plan", lambda: False)


def fault_of(model, schema=None):
    with pytest.raises(ModelFault) as caught:
        model.send("Hello", schema)
    return caught.value


def response(status, body, headers=None):
    return {"status": status, "body": body, "headers": headers or {}}


def openai_reply(content, finish_reason="stop", **more):
    message = dict({"role": "assistant", "content": content, "refusal": None}, **more)
    choices = [{"index": 0, "message": message, "finish_reason": finish_reason}]
    usage = {"prompt_tokens": 7, "completion_tokens": 3, "total_tokens": 10}
    return response(200, {"object": "chat.completion", "model": "tiny-0613", "choices": choices, "usage": usage})


def openai_error(status, message, code=None, param=None, kind="invalid_request_error", headers=None):
    return response(status, {"error": {"message": message, "type": kind, "param": param, "code": code}}, headers)


def anthropic_reply(blocks, stop_reason="end_turn"):
    usage = {"input_tokens": 4, "cache_creation_input_tokens": 1, "cache_read_input_tokens": 2, "output_tokens": 3}
    body = {"type": "message", "model": "tiny-0613", "content": blocks, "stop_reason": stop_reason, "usage": usage}
    return response(200, body)


def anthropic_error(status, kind, message, headers=None):
    return response(status, {"type": "error", "error": {"type": kind, "message": message}}, headers)


def ollama_reply(content, done_reason="stop", **more):
    body = {"model": "tiny-0613", "message": dict({"role": "assistant", "content": content}, **more), "done": True}
    return response(200, dict(body, done_reason=done_reason, prompt_eval_count=7, eval_count=3))


def plain_error(status, message):
    """As Ollama and LM Studio send it."""
    return response(status, {"error": message})


def gemini_error(status, name, message, *details):
    return response(status, [{"error": {"code": status, "message": message, "status": name, "details": details}}])


def llama_error(status, kind, message):
    return response(status, {"error": {"code": status, "message": message, "type": kind}})


def events(*documents):
    """As a server streams them."""
    return "".join("event: x\r\ndata: %s\r\n\r\n" % json.dumps(it) for it in documents)


def text_block(text):
    return {"type": "text", "text": text}


THINKING_BLOCK = {"type": "thinking", "thinking": "Hmm.", "signature": "abc"}

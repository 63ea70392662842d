"""Turns each way of failing into one line that names the setting to fix, and says whether to try again."""

from __future__ import absolute_import, division, print_function, unicode_literals

import email.utils
import re
import time
from typing import Any, List, Optional, Tuple

from utilityagent.llm.fallbacks import OTHER_API, Change, calls_for
from utilityagent.llm.masking import Mask
from utilityagent.llm.profile import Profile
from utilityagent.llm.providers import Answer
from utilityagent.llm.replies import is_cut_off
from utilityagent.llm.response import Response
from utilityagent.util.codec import to_json
from utilityagent.util.errors import FailedCall, NoAnswer, ProviderFault
from utilityagent.util.text import number, plain

_LOADING_SECONDS = 10.0
_LONGEST_ERROR = 20000
_PAGE = re.compile(r"(?i)\s*<(!doctype|html|head|body|title|center|h1|\?xml|!--)")

_BAD_KEY = r"(invalid|incorrect|missing|valid).{0,12}api.?key|api.?key.{0,12}(not valid|invalid|expired)"
_NO_CREDIT = (
    "insufficient.(quota|credit|balance|funds)|credit.balance|billing_(error|hard_limit|not_active)"
    "|spend(ing)?.(limit|cap)|api usage limits|key limit exceeded"
)
_TOO_LONG = (
    "context.(length|size|window)|(prompt|input) (is )?too long|maximum model length|input token count.{0,20}exceeds"
)
_FILTERED = "content_filter|content.(management.)?policy|moderation|flagged"
_UNKNOWN_MODEL = (
    r"model.{0,120}(not.found|not exist|is required)|(unknown|invalid|no such|not a valid|provide a) model"
    "|no models? loaded|deploymentnotfound"
)
_LASTING = [
    # Servers give these the status of a fault that can pass.
    (r"\blimit: ?0(?![.]?[0-9])", "the key has no quota for this model. Change {name}, or the key's plan."),
    (
        r'"quotaId":"\w{0,60}PerDay|free-models-per-day',
        "the key's quota for the day is used up. Wait, or change {name} or the key's plan.",
    ),
    (
        "request too large",
        "one request is more than the key's rate limit allows. Lower {max-output-tokens}, or change the key's plan.",
    ),
    (
        "requires more.{0,12}memory|out of memory|(insufficient|not enough) (system resources|memory)"
        "|(unable|failed) to allocate",
        "the model does not fit in its memory. Free some, or change {name} to a smaller model.",
    ),
    (
        "(unable|failed) to load (the )?model|error loading model|unknown (model )?architecture",
        "it cannot load the model. Update the server, or download the model again, or change {name}.",
    ),
]
_LONGEST_QUOTATION = 240
_NO_RESPONSE = {
    # The cause: its message, the seconds before another try, and whether the model may have run.
    "unreachable": ("Cannot reach the model at {address}. Is it running? Check {url}.", 0.0, False),
    "unknown host": ("Cannot find the host of {address}. Check {url}, and this machine's network.", 0.0, False),
    "not for java": (
        "Java cannot use {address}: it allows no underscore in a host's name, and no last part that starts with a "
        "digit. Put the host's IP address, or another name for it, in {url}.",
        None,
        False,
    ),
    "certificate": (
        "The certificate of {address} is not trusted: it is self-signed, expired, or for another name. Check {url}.",
        None,
        False,
    ),
    "not https": ("The HTTPS handshake with {address} failed. If it is local, start {url} with http://.", None, False),
    "broken": ("The connection to {address} broke before the reply was whole. If it lasts, check {url}.", 0.0, True),
    "unfinished": ("The response from {address} ended before its reply did. If it lasts, change {name}.", 0.0, True),
    "slow": ("The model did not answer within {seconds} s. Raise {timeout-seconds}, or use a faster one.", None, True),
    "large": ("The response from {address} is over 4 MB. Check {url}, or lower {max-output-tokens}.", None, True),
}


class ServerError(object):
    """A response that is no reply: an error status, a web page, or a 200 with an error in it."""

    def __init__(self, response, body):
        # type: (Response, Any) -> None
        self.response = response
        self.is_page = bool(_PAGE.match(response.text[:1000]))
        error = _error_in(body) or (body if body is not None else response.text)
        details = error if isinstance(error, dict) else {}
        message = details.get("message") or details.get("detail") or error
        self.message = message if isinstance(message, type("")) else to_json(message)
        self.parameter = "%s" % (details.get("param") or "",)
        self._clues = " ".join([self.message[:_LONGEST_ERROR], to_json(details)[:_LONGEST_ERROR]])
        # OpenRouter sends its 200 early, and the real status in the body.
        code = details.get("code")
        self.status = (
            code if response.status == 200 and isinstance(code, int) and 400 <= code < 600 else response.status
        )

    def says(self, pattern):
        # type: (str) -> bool
        return bool(re.search("(?is)" + pattern, self._clues))

    def is_nothing_there(self):
        # type: () -> bool
        is_missing = self.status in (404, 405) or self.says("unexpected endpoint")
        return is_missing and (self.is_page or not self.says(_UNKNOWN_MODEL))

    def is_about_the_request(self):
        # type: () -> bool
        """Some servers reject a schema with a 500, or a 501."""
        if self.is_page or self.status not in (400, 422, 500, 501):
            return False
        if any(self.says(other) for other in (_BAD_KEY, _NO_CREDIT, _TOO_LONG, _FILTERED, _UNKNOWN_MODEL)):
            return False
        return self.status < 500 or self.says("response_format|schema|grammar|unsupported|not support|for format")

    def lasting_cause(self):
        # type: () -> Optional[str]
        return next((advice for sign, advice in _LASTING if self.says(sign)), None)

    def change_called_for(self, possible):
        # type: (List[Change]) -> Optional[Change]
        if OTHER_API in possible and self.is_nothing_there():
            return OTHER_API
        if not self.is_about_the_request():
            return None
        # An error can quote the whole request, so the parameter that it singles out goes first.
        about = [it for it in possible if calls_for(it, self.parameter)]
        is_about_one = len(about) == 1 and not self.parameter.startswith("response_format")
        return about[0] if is_about_one else next((it for it in possible if calls_for(it, self._clues)), None)

    def asks_for_another_try(self):
        # type: () -> bool
        return self.response.headers.get("x-should-retry") == "true"

    def wait(self, usual):
        # type: (float) -> Optional[float]
        """The seconds that the server asks for, or None if it asks for no other try."""
        headers = self.response.headers
        if headers.get("x-should-retry") == "false":
            return None
        for name, scale in (("retry-after-ms", 0.001), ("retry-after", 1.0)):
            if re.match(r"[0-9]{1,12}([.][0-9]{1,9})?\Z", headers.get(name, "").strip()):
                return float(headers[name]) * scale
        try:
            date = email.utils.parsedate_tz(headers.get("retry-after", ""))
            if date:
                return max(0.0, email.utils.mktime_tz(date) - time.time())
        except (IndexError, OverflowError, ValueError):
            pass
        in_the_body = re.search(r'"retryDelay":"([0-9]{1,9}(?:[.][0-9]+)?)s"', self._clues)
        return float(in_the_body.group(1)) if in_the_body else usual


def carries_an_error(body):
    # type: (Any) -> bool
    return bool(_error_in(body))


def _error_in(body):
    # type: (Any) -> Any
    first = body[0] if isinstance(body, list) and body else body
    if not isinstance(first, dict):
        return None
    choices = first.get("choices")
    choice = choices[0] if isinstance(choices, list) and choices and isinstance(choices[0], dict) else {}
    unexplained = "Generation failed." if choice.get("finish_reason") == "error" else None
    return first.get("error") or choice.get("error") or unexplained


class Faults(object):
    """Words them for one model."""

    def __init__(self, profile, mask):
        # type: (Profile, Mask) -> None
        self._profile = profile
        self._mask = mask

    def of_no_response(self, cause):
        # type: (str) -> ProviderFault
        template, retry_after, may_be_billed = _NO_RESPONSE[cause]
        if cause == "unreachable" and self._profile.address.is_loopback:
            template += " In a container or on rented hosting, that address is not your own computer."
        return ProviderFault(self._worded(template), retry_after, may_be_billed)

    def of_a_stranger(self):
        # type: () -> ProviderFault
        template = "{address} did not answer as a model server does. Check {url} and {provider}."
        return ProviderFault(self._worded(template), may_be_billed=True)

    def of_no_document(self, response, rest):
        # type: (ServerError, str) -> FailedCall
        """For a 200. `rest` is its body after any padding."""
        if response.is_page:
            return self.of_an_error(response)
        return self.of_no_response("unfinished") if rest[:1] in ("", "{") else self.of_a_stranger()

    def of_a_failure(self, answer):
        # type: (Answer) -> ProviderFault
        advice = "set {send-schema} to false" if "schema" in answer.finish_reason else "change {name}"
        template = "The server marked its reply as failed, so none of it is used. If it lasts, %s." % advice
        return ProviderFault(self._worded(template, answer.finish_reason), retry_after=0.0)

    def of_a_change(self, told, error=None):
        # type: (str, Optional[ServerError]) -> ProviderFault
        said = error.message if error and not error.is_page else ""
        fault = ProviderFault(self._worded(told, said), retry_after=0.0)
        fault.is_adapted = True
        return fault

    def of_an_error(self, error):
        # type: (ServerError) -> FailedCall
        answered = "The model's server answered %d" % error.status
        can_pass = error.status in (408, 409, 429) or (error.status >= 500 and error.status not in (501, 505))
        if 300 <= error.status < 400:
            return ProviderFault(self._worded(answered + ", a redirect, which is never followed. Correct {url}."))
        if error.is_page:
            page = "{address} answered %d with a web page, as a proxy or a website does. Check {url}." % error.status
            title = re.search("(?i)<title>([^<]*)</title>", error.message[:_LONGEST_ERROR])
            return ProviderFault(
                self._worded(page, title.group(1) if title else ""), error.wait(0) if can_pass else None
            )
        if error.status != 429 and error.status != 402 and error.says(_TOO_LONG):
            advice = "The prompt does not fit the model's context. Enlarge that, or lower {max-output-tokens}, or "
            return NoAnswer(self._worded(advice + "change {name}.", error.message))
        if error.status in (200, 400, 403) and error.says(_FILTERED):
            return NoAnswer(
                self._worded("The provider's filter refused the prompt. Try another {name}.", error.message)
            )
        advice, wait = self._advice(error, can_pass)
        if error.asks_for_another_try():
            wait = error.wait(wait or 0)
        # A 200 was accepted, and a gateway that gave up waiting may have left the model running.
        may_be_billed = error.status == 504 or (error.response.status == 200 and (can_pass or error.status == 200))
        return ProviderFault(self._worded("%s: %s" % (answered, advice), error.message), wait, may_be_billed)

    def _advice(self, error, can_pass):
        # type: (ServerError, bool) -> Tuple[str, Optional[float]]
        status = error.status
        if status == 402 or error.says(_NO_CREDIT):
            return "the account has no credit left. Add some, or change {api-key}.", None
        if status == 401 or error.says(_BAD_KEY):
            has_key = self._profile.api_key or self._profile.address.query
            return "the key is wrong. Check {api-key}." if has_key else "it needs a key. Set {api-key}.", None
        lasting = error.lasting_cause()
        if lasting:
            return lasting, None
        if not can_pass and error.says(_UNKNOWN_MODEL + '|"model: '):
            pull = ", and `ollama pull` it" if self._profile.address.provider == "ollama" else ""
            return "it has no such model. Check {name}%s." % pull, None
        if status == 403:
            return "the key may not use this model. Check {api-key} and {name}.", None
        if status in (404, 405) or error.says("unexpected endpoint"):
            return "there is nothing at {address}. Check {url}, {provider} and {name}.", None
        if status == 429:
            return "a rate limit was reached. If it lasts, ask the provider for more, or change {name}.", error.wait(0)
        if can_pass and error.says("loading model|(model|currently) (is )?(still )?loading"):
            return "the model is still loading. If it needs longer, raise model.retries.", error.wait(_LOADING_SECONDS)
        if can_pass or (status == 200 and error.says("overload|try again|timed? ?out|unavailable|generation failed")):
            return "it is overloaded or failing. If it lasts, raise model.retries or change {name}.", error.wait(0)
        if error.says("max_(completion_)?tokens"):
            return "the output limit is not one that this model takes. Change {max-output-tokens}.", None
        return "it rejected the request. Check {name} and {provider}.", None

    def of_an_answer(self, answer, said):
        # type: (Answer, str) -> Optional[str]
        """Why it is no answer, if so. `said` is its text without any reasoning."""
        if answer.was_prompt_cut:
            return self._worded(
                "Ollama cut the prompt to fit its context. Set {provider} to ollama, which prevents it."
            )
        if answer.refusal is not None:
            return self._worded("The model refused to answer. If it lasts, change {name}.", answer.refusal)
        if said:
            return None
        if is_cut_off(answer.finish_reason):
            spent = "The model used up its output limit before it answered. "
            return self._worded(spent + "Raise {max-output-tokens}, or lower {reasoning-effort}.")
        if answer.reasoning or answer.text.strip():
            return self._worded("The model only reasoned, and gave no answer. Lower {reasoning-effort}.")
        return self._worded("The model's answer was empty. If it lasts, change {name}.")

    def _worded(self, template, quoted=""):
        # type: (str, str) -> str
        profile = self._profile
        figures = {
            "address": self._mask.reply(profile.address.shown),
            "seconds": number(profile.settings.timeout_seconds),
        }
        words = re.sub("{([a-z-]+)}", lambda it: figures.get(it.group(1)) or profile.name_of(it.group(1)), template)
        # It is masked before it is cut short, which could leave half of a key.
        quoted = self._mask.error(self._mask.reply(plain(quoted))[:_LONGEST_ERROR])
        if len(quoted) > _LONGEST_QUOTATION:  # The cause is as often at the end.
            quoted = plain(quoted, _LONGEST_QUOTATION // 2) + quoted[-_LONGEST_QUOTATION // 2 :]
        return words + (" It said: " + quoted if quoted else "")

"""Asks a model behind an OpenAI-compatible endpoint, as docs/protocol.md says."""

import logging
import os
import re
import threading
from collections.abc import Mapping
from typing import Any
from urllib.parse import urlsplit

import openai

from ..drawing.png import data_uri
from ..errors import GripError, InputError
from ..records.messages import read_response
from ..records.protocol import IMAGE_DETAIL, MAX_TOKENS, TEMPERATURE
from .models import Outcome, Question

_SECONDS_TO_CONNECT = 10
_FEWEST_TOKENS = 256
_NO_KEY = "none"  # the client wants one, and a local server none
_SHORTEST_SECRET = 8  # a shorter key is a local server's placeholder, and turns up in any text
_OWN_FIELDS = ("model", "messages", "stream", "n", "temperature", "max_tokens", "max_completion_tokens")
_NO_IMAGES = re.compile(r"image|vision|multi-?modal", re.IGNORECASE)
_TOO_MANY_TOKENS = re.compile(r"max_(?:completion_|output_|new_)?tokens|context length", re.IGNORECASE)
log = logging.getLogger(__name__)


class Endpoint:
    def __init__(
        self,
        name: str,
        base_url: str | None,
        temperature: float | None,
        max_tokens: int | None,
        extra: Mapping[str, Any],
        timeout: float,
        retries: int,
    ) -> None:
        """A temperature or a token limit of None is the protocol's, which yields to a model that refuses it."""
        if taken := [field for field in _OWN_FIELDS if field in extra]:
            raise InputError(f"the extra request fields may not set {taken[0]}")
        self.name, self._base_url = name, base_url or os.environ.get("OPENAI_BASE_URL")
        self._key = os.environ.get("OPENAI_API_KEY", "").strip()
        if not (self._key.isascii() and self._key.isprintable()):
            raise InputError("OPENAI_API_KEY has a character that no key has; copy it again")
        if len(self._key) >= _SHORTEST_SECRET and any(self._key in str(value) for value in extra.values()):
            raise InputError(
                "the extra request fields hold the API key, and they are saved; leave it in OPENAI_API_KEY"
            )
        self._yields = {"temperature": temperature is None, "max_tokens": max_tokens is None}
        self.settings: Mapping[str, Any] = {
            "temperature": TEMPERATURE if temperature is None else temperature,
            "max_tokens": max_tokens or MAX_TOKENS,
            "extra": dict(extra),
        }
        self.adapted: dict[str, Any] = {}
        self._timeout, self._retries, self._has_answered, self._lock = timeout, retries, False, threading.Lock()

    def connect(self) -> None:
        if not self._base_url and not self._key:
            raise InputError("set OPENAI_API_KEY for OpenAI's models, or give another endpoint with --base-url")
        if self._base_url and not re.match(r"https?://[^\s/]", self._base_url):
            raise InputError("the base URL must start with http:// or https://, as in http://localhost:8000/v1")
        timeout = openai.Timeout(self._timeout, connect=_SECONDS_TO_CONNECT)
        try:
            self._client = openai.OpenAI(
                api_key=self._key or _NO_KEY, base_url=self._base_url, timeout=timeout, max_retries=self._retries
            )
        except Exception as error:  # the HTTP library's own, such as for a port that is no number
            raise InputError(f"the base URL cannot be used ({self._scrubbed(error)})") from None
        self._impatient = self._client.with_options(max_retries=0)

    def ask(self, question: Question) -> Outcome:
        # Until the model has answered once, a fault in the set-up is likelier than a passing one.
        client = self._client if self._has_answered else self._impatient
        while True:
            settings = {**self.settings, **self.adapted}
            try:
                return self._read(self._send(client, question, settings))
            except openai.APIError as error:
                if self._adapt(error, settings):
                    continue
                self._stop_if_hopeless(error)
                if client is self._client or not _may_pass(error):
                    return Outcome(None, error=self._scrubbed(error))
                client = self._client

    def _send(self, client: openai.OpenAI, question: Question, settings: Mapping[str, Any]) -> Any:
        content: list[Any] = [{"type": "text", "text": question.prompt}]
        if question.description is None:
            picture = {"url": data_uri(question.picture), "detail": IMAGE_DETAIL}
            content.insert(0, {"type": "image_url", "image_url": picture})
        body = {"model": self.name, "messages": [{"role": "user", "content": content}], **settings["extra"]}
        body[settings.get("token_limit_field", "max_tokens")] = settings["max_tokens"]
        if settings["temperature"] is not None:
            body["temperature"] = settings["temperature"]
        try:
            return client.post("/chat/completions", body=body, cast_to=object)
        except ValueError:  # it says that it is JSON, and is not
            return None

    def _read(self, response: Any) -> Outcome:
        if not isinstance(response, dict) or not (response.get("choices") or response.get("error")):
            if not self._has_answered:
                raise InputError(f"{self._place} answers, but not with a chat completion; check --base-url")
            return Outcome(None, error="the response is no chat completion")
        try:
            said, usage = read_response(response)[0], response.get("usage") or {}
        except InputError as error:
            return Outcome(None, error=str(error))
        if said.failed:
            return Outcome(None, error=self._scrubbed(response.get("error") or "the reply ended in an error"))
        self._has_answered = True
        reason = "length" if said.cut_off else response["choices"][0].get("finish_reason")
        return Outcome(said.text, reason, usage.get("prompt_tokens"), usage.get("completion_tokens"))

    def _adapt(self, error: openai.APIError, sent: Mapping[str, Any]) -> bool:
        """Whether to send the request again with a setting that the model may accept."""
        if not isinstance(error, openai.BadRequestError | openai.UnprocessableEntityError):
            return False
        message, change = _message(error), dict[str, Any]()
        if "temperature" in message.lower() and sent["temperature"] is not None:
            setting, change, notice = "temperature", {"temperature": None}, "a temperature, so it uses its own"
        elif re.search(r"use .?max_completion_tokens", message, re.IGNORECASE) and "token_limit_field" not in sent:
            setting, change, notice = "", {"token_limit_field": "max_completion_tokens"}, ""
        elif _TOO_MANY_TOKENS.search(message) and sent["max_tokens"] > _FEWEST_TOKENS and not self._has_answered:
            setting, change = "max_tokens", {"max_tokens": sent["max_tokens"] // 2}
            notice = f"a limit of {sent['max_tokens']:,} tokens, so it gets {change['max_tokens']:,}"
        if change and not self._yields.get(setting, True):
            raise InputError(f"{self.name} refuses the {setting} given: {self._scrubbed(error)}")
        with self._lock:
            if {**self.settings, **self.adapted} != sent:
                return True  # another request has adapted them meanwhile
            if change and notice:
                log.warning("%s refuses %s.", self.name, notice)
            self.adapted = self.adapted | change
        return bool(change)

    def _stop_if_hopeless(self, error: openai.APIError) -> None:
        status, said = getattr(error, "status_code", None), self._scrubbed(error)
        if status == 401 or (status == 403 and not self._has_answered):
            # Servers quote part of a key that they refuse, so their words are left out.
            raise InputError(f"{self._place} refuses the API key (HTTP {status}); set OPENAI_API_KEY to a valid one")
        if status == 402 or error.code == "insufficient_quota":
            raise GripError(f"the account at {self._place} is out of credit; add some, and run the same command again")
        if self._has_answered:
            return
        without_name = re.sub(rf"(?<!\w){re.escape(self.name)}(?!\w)", "", said)  # which may have "vision" in it
        if status is None and not _is_slow_reply(error):
            raise InputError(f"cannot reach {self._place}; check --base-url, and that the server is running")
        if status not in (None, 413, 429) and _NO_IMAGES.search(without_name) and not _is_filtered(error):
            raise InputError(f"{self.name} takes no images, it seems; {self._place} says: {said}")
        if status in (404, 405) or (status == 400 and without_name != said and "model" in said.lower()):
            raise InputError(f"{self._place} has no model {self.name}, or the URL is wrong (most end in /v1): {said}")

    @property
    def _place(self) -> str:
        """The base URL without a password or a query, which could hold a key."""
        url = urlsplit(str(self._client.base_url))
        return f"{url.scheme}://{url.netloc.rpartition('@')[2]}{url.path.rstrip('/')}"

    def _scrubbed(self, error: object) -> str:
        text = " ".join((_message(error) if isinstance(error, openai.APIError) else str(error)).split())
        return (text.replace(self._key, "[key]") if len(self._key) >= _SHORTEST_SECRET else text)[:300]


def _message(error: openai.APIError) -> str:
    said = error.body.get("message") if isinstance(error.body, dict) else None
    return f"HTTP {error.status_code}: {said}" if said and isinstance(error, openai.APIStatusError) else error.message


def _may_pass(error: openai.APIError) -> bool:
    status = getattr(error, "status_code", 500)
    return status in (408, 409, 429) or status >= 500


def _is_slow_reply(error: openai.APIError) -> bool:
    return isinstance(error, openai.APITimeoutError) and "Connect" not in type(error.__cause__).__name__


def _is_filtered(error: openai.APIError) -> bool:
    return bool(re.search(r"content.(?:filter|policy)|safety", f"{error.code} {error.message}", re.IGNORECASE))

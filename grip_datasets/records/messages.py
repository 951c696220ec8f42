"""What a model said, from a chat message, content blocks, or a provider's whole response.

Only fields that are known to hold the answer are read, so reasoning and tool calls never count as one.
"""

import json
import re
from collections.abc import Collection, Mapping
from typing import Any, NamedTuple

from ..errors import InputError

_SAMPLES = ("choices", "candidates")
# Where providers keep what the model said, from the outside in. An error's `message` is text, and a reply's is not.
_HOLDERS: dict[str, Any] = {
    "message": Mapping,
    **dict.fromkeys(("content", "parts", "output", "response"), str | list | Mapping),
    **dict.fromkeys(("output_text", "text", "generation", "refusal"), str),
}
_SPOKEN_TYPES = (None, "text", "output_text", "message", "refusal", "ai")
_SILENT_TYPE = re.compile("thinking|thought|reasoning|tool|function|_call|image")
_SIGNS = {"role", "error", "promptFeedback", "prompt_feedback", *_SAMPLES}  # of a message, even with no text
_SILENT_FIELDS = {
    *("thinking", "reasoning", "reasoning_content", "reasoningContent", "thoughtSignature", "inlineData"),
    *("tool_calls", "toolUse", "functionCall", "function_call", "executableCode", "codeExecutionResult"),
    *("thought_signature", "executable_code", "code_execution_result"),
}
_IS_THE_MODEL = {"assistant": True, "model": True} | dict.fromkeys(
    ("user", "system", "developer", "tool", "function"), False
)
ENDINGS = ("finish_reason", "finishReason", "stop_reason", "stopReason", "done_reason")
_BESIDE_AN_ENDING = ("index", "safetyRatings", "safety_ratings", "finishMessage", "finish_message", "citationMetadata")
_CUT_OFF = {"length", "max_tokens", "max_output_tokens", "model_length", "model_context_window_exceeded"}
# What lmms-eval and VLMEvalKit write in place of a reply.
_FAILURE_TEXT = re.compile(
    r"\s*(?:\[LMMS_EVAL_(?:REQUEST_FAILED|BUDGET_EXCEEDED)|Failed to obtain answer(?: via API|:))"
)
_BESIDE_AN_ANSWER = ("answer", "final_answer", "confidence", "annotation", "annotations")


class Said(NamedTuple):
    """One sample."""

    text: str
    failed: bool = False  # the request was not carried out, so there is no reply
    cut_off: bool = False  # at the token limit


FAILED = Said("", failed=True)


def read_response(value: Any, names: Collection[str] = ()) -> list[Said]:
    """Each sample in text, a message, a list of blocks or turns, or a response such as a chat completion.

    An object with an `answer` or one of the facts' `names` is the model's own JSON. Any other shape raises InputError.
    """
    if value is None or isinstance(value, str):
        return [FAILED if _FAILURE_TEXT.match(value or "") else Said(value or "")]
    if isinstance(value, list) and any(isinstance(part, Mapping) for part in value):
        return _in_list(value, names)
    if not isinstance(value, Mapping):
        return [Said(json.dumps(value, default=str) if value != [] else "")]
    if is_message(value):
        return [with_ending(said, value) for said in _in_message(value, names)]
    known = {squeeze(name) for name in (*names, *_BESIDE_AN_ANSWER)}
    if own := {name: part for name, part in value.items() if squeeze(name) in known}:
        return [Said(json.dumps(own, default=str, ensure_ascii=False))]
    raise _unknown(value)


def reply_text(value: Any, names: Collection[str] = ()) -> str:
    """The text of the first sample."""
    if isinstance(value, str):  # the usual case, kept quick for reward functions
        return "" if _FAILURE_TEXT.match(value) else value
    return read_response(value, names)[0].text


def is_message(value: object) -> bool:
    """Whether it has a shape that a provider gives."""
    if isinstance(value, list):
        return any(map(is_message, value))
    if not isinstance(value, Mapping) or "answer" in value:
        return False
    fields = {name for name, part in value.items() if part is not None}  # parquet pads with nulls
    says_nothing = fields <= _SILENT_FIELDS or _SILENT_TYPE.search(str(value.get("type")))
    return bool(_held(value) is not None or says_nothing or fields & _SIGNS or _is_an_ending(fields))


def with_ending(said: Said, response: Mapping[str, Any]) -> Said:
    """The sample, given why its provider says that it ended."""
    reasons = {str(response[name]).lower().rpartition(".")[2] for name in ENDINGS if name in response}
    if isinstance(details := response.get("incomplete_details"), Mapping):
        reasons.add(str(details.get("reason")))
    elif response.get("status") == "incomplete" and "output" in response:
        reasons.add("length")
    return (
        FAILED
        if said.failed or "error" in reasons
        else Said(said.text, False, said.cut_off or bool(reasons & _CUT_OFF))
    )


def _in_message(message: Mapping[str, Any], names: Collection[str]) -> list[Said]:
    is_empty = all(part is None for part in message.values()) and not message.keys() & _HOLDERS.keys()
    if is_empty or message.get("error") or message.get("status") in ("failed", "cancelled", "queued", "in_progress"):
        return [FAILED]
    if samples := next((message[name] for name in _SAMPLES if isinstance(message.get(name), list)), None):
        return [read_response(sample, names)[0] for sample in samples]
    is_aside = message.get("thought") or message.get("phase") == "commentary"
    if is_aside or _SILENT_TYPE.search(str(message.get("type"))) or not _is_the_models(message):
        return [Said("")]
    if message.get("type") not in _SPOKEN_TYPES:
        raise _unknown(message)
    return read_response(_held(message), names)


def _in_list(parts: list[Any], names: Collection[str]) -> list[Said]:
    turns = [part for part in parts if isinstance(part, Mapping) and part.get("role")]
    if turns:  # a conversation, or the output of the Responses API: the model's last message is its reply
        return read_response(next((turn for turn in reversed(turns) if _is_the_models(turn)), None), names)
    if any(isinstance(part, Mapping) and any(part.get(name) for name in ("message", *_SAMPLES)) for part in parts):
        return [said for part in parts for said in read_response(part, names)]  # whole responses, or their choices
    # A block in which nothing is said still parts the text before it from the text after.
    return [Said("".join(reply_text(part, names) or "\n" for part in parts).strip("\n"))]


def _is_the_models(message: Mapping[str, Any]) -> bool:
    if (role := squeeze(message.get("role") or "model")) not in _IS_THE_MODEL:
        raise InputError(f"the reply is a message with the unknown role {role[:40]!r}")
    return _IS_THE_MODEL[role]


def _held(message: Mapping[str, Any]) -> Any:
    return next((message[name] for name, kind in _HOLDERS.items() if isinstance(message.get(name), kind)), None)


def _is_an_ending(fields: set[str]) -> bool:
    """Whether a sample says why it ended, and holds nothing that could be its text."""
    return bool(fields & {*ENDINGS}) and fields <= {*ENDINGS, *_SILENT_FIELDS, *_BESIDE_AN_ENDING}


def squeeze(name: object) -> str:
    """A field's name without its case, spaces and marks."""
    return "".join(filter(str.isalnum, str(name).lower()))


def _unknown(value: Mapping[str, Any]) -> InputError:
    kind = f" and the type {value['type']!r}" if value.get("type") else ""
    keys = f"{', '.join(map(str, value))}{kind}"[:200]
    return InputError(f"the reply is an object of unknown shape, with the keys {keys}; save the model's text instead")

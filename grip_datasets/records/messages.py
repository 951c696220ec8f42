"""The text of a reply that is stored as a chat message, as content blocks, or as a provider's whole response."""

import json
from collections.abc import Mapping
from typing import Any

# Where each provider keeps what the model said, from the outside in.
_HOLDERS = ("message", "content", "parts", "output", "text", "refusal")
_SIGNS_OF_A_MESSAGE = {"role", "type", "choices", "candidates", *_HOLDERS}
_HIDDEN = ("thinking", "reasoning", "tool", "function")


def is_message(value: object) -> bool:
    if isinstance(value, list):
        return any(map(is_message, value))
    # An object with an answer in it is the model's own JSON.
    return isinstance(value, Mapping) and "answer" not in value and bool(value.keys() & _SIGNS_OF_A_MESSAGE)


def reply_text(value: Any) -> str:
    """What the model said to the user. Reasoning and tool calls are no part of it."""
    if value is None or isinstance(value, str):
        return value or ""
    if not is_message(value):
        return json.dumps(value, default=str) if value != [] else ""
    if isinstance(value, list):
        turns = [turn for turn in value if isinstance(turn, Mapping) and turn.get("role")]
        if turns and not any(turn.get("type") == "reasoning" for turn in value if isinstance(turn, Mapping)):
            return reply_text(next((turn for turn in reversed(turns) if turn["role"] in ("assistant", "model")), None))
        return "".join(map(reply_text, value))
    if value.get("thought") or any(kind in str(value.get("type")) for kind in _HIDDEN):
        return ""
    held = (value.get(name) for name in _HOLDERS)
    return reply_text(next((part for part in (*choices_of(value), *held) if part), None))


def choices_of(response: Any) -> list[Any]:
    """The samples in a provider's response, where it has a list of them."""
    listed = (response.get("choices") or response.get("candidates")) if isinstance(response, Mapping) else None
    return listed if isinstance(listed, list) else []


def was_cut_off(message: Any) -> bool:
    """Whether the provider says that the reply reached its token limit."""
    fields = ("finish_reason", "stop_reason", "finishReason", "status")
    reasons = (str(message.get(name)).lower() for name in fields) if isinstance(message, Mapping) else ()
    return any(reason in ("length", "max_tokens", "model_length", "incomplete") for reason in reasons)

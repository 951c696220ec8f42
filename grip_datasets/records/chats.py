"""A row's prompt and its reply as chat messages, for trainers."""

from collections.abc import Callable

from .rows import Row

Chat = Callable[[Row], list[Row]]


def asking(row: Row) -> list[Row]:
    return [{"role": "user", "content": row["prompt"]}]


def sft_chats(bare_answers: bool) -> dict[str, Chat]:
    return {"prompt": asking, "completion": _answering if bare_answers else _solving}


def _solving(row: Row) -> list[Row]:
    return [{"role": "assistant", "content": row["solution"] or row["answer"]}]


def _answering(row: Row) -> list[Row]:
    return [{"role": "assistant", "content": row["answer"]}]

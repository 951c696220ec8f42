"""The image column of a stream, which decodes a picture once for all of its rows."""

from functools import lru_cache
from typing import Any

from datasets import Image


class SharedImage(Image):  # type: ignore[misc]
    """Equal to the plain feature, so that a stream can be mixed with other datasets."""

    def decode_example(self, value: Any, token_per_repo_id: Any = None) -> Any:
        if isinstance(value, dict) and isinstance(value["bytes"], bytes):
            return _decoded(value["bytes"], self.mode).copy()  # a user may draw on one row's picture
        return super().decode_example(value, token_per_repo_id)

    def __eq__(self, other: object) -> bool:
        return isinstance(other, Image) and vars(self) == vars(other)


@lru_cache(maxsize=1)
def _decoded(picture: bytes, mode: str | None) -> Any:
    return Image(mode).decode_example({"bytes": picture, "path": None})

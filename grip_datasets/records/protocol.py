"""What a request asks for under docs/protocol.md. Every way of running a model takes its defaults from here."""

from typing import Final

TEMPERATURE = 0
MAX_TOKENS = 32_768  # reasoning included; a model's own maximum stands in where that is lower
IMAGE_DETAIL: Final = "high"

"""The seed is the secret, so no message here repeats it."""

import os
import re
import secrets

from ..errors import InputError

LEAST_SECRET_SEED = 2**100


def given_seed(seed: int | str | None) -> int | None:
    """The seed passed in, or else the one in GRIP_SEED."""
    if seed is None:
        return parse_seed(os.environ["GRIP_SEED"], "GRIP_SEED") if os.environ.get("GRIP_SEED") else None
    return parse_seed(seed, "the seed")


def parse_seed(seed: object, name: str) -> int:
    if isinstance(seed, str) and re.fullmatch(r"[0-9]{1,160}|0x[0-9a-fA-F]{1,128}", text := seed.strip()):
        seed = int(text, 16 if text.startswith("0x") else 10)
    if type(seed) is not int or not 0 <= seed < 2**512:
        raise InputError(f"{name} must be a whole number from 0 to 2^512, in decimal or with 0x")
    return seed


def new_seed() -> int:
    # The bit above the 128 random ones keeps every drawn seed clear of the guessable range.
    return 2**128 + secrets.randbits(128)

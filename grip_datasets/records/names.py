"""When a freely given name is the name in a key."""

import re

_IRREGULAR = {"people": "person", "geese": "goose", "mice": "mouse", "men": "man", "women": "woman", "teeth": "tooth"}


def is_same_name(given: str, right: str) -> bool:
    """Plurals, spacing and words in front do not matter, so "red sea-shell" is "seashells"."""
    words, wanted = _stems(given), "".join(_stems(right))
    return any("".join(words[start:]) == wanted for start in range(len(words)))


def _stems(name: str) -> list[str]:
    """Singular and plural reduce to one stem, which need not be a word."""
    words = (_IRREGULAR.get(word, word) for word in re.findall(r"[^\W_]+", name.lower().replace("'", "")))
    return [
        re.sub(r"(?:ie|y)$", "i", re.sub(r"(?<=[^i])e$", "", re.sub(r"(?<=[^s])s$", "", word))).replace("v", "f")
        for word in words
    ]

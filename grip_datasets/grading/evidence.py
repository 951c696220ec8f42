"""Stage 3, for pixel boxes: reads them from the JSON shapes that models write."""

import json
import re
from typing import Any

from ..records.facts import Box

_LONGEST_LIST = 20_000  # characters
_ANNOTATION = re.compile(r"annotations?['\"]?\s{0,8}:\s{0,40}(?=[\[{])")
_BOX_KEYS = ("bbox_2d", "bbox", "box_2d", "box")
_BOX_KEY = re.compile(rf"['\"](?:{'|'.join(_BOX_KEYS)})['\"]")
_LIST_OF_OBJECTS = re.compile(r"\[\s{0,40}\{")
_TRAILING_COMMA = re.compile(r",(?=\s{0,40}[\]}])")
_AS_JSON = str.maketrans("'()", '"[]')
_CORNERS = (("x0", "y0", "x1", "y1"), ("x1", "y1", "x2", "y2"), ("left", "top", "right", "bottom"))


def find_boxes(text: str) -> tuple[Box, ...] | None:
    """The last annotation, or else the last list of objects that hold boxes."""
    start = max((found.end() for found in _ANNOTATION.finditer(text)), default=None)
    if start is None:
        key = max((found.start() for found in _BOX_KEY.finditer(text)), default=0)
        lists = _LIST_OF_OBJECTS.finditer(text, max(0, key - _LONGEST_LIST), key)
        start = max((found.start() for found in lists), default=text.rfind("{", 0, key))
    try:
        source = _TRAILING_COMMA.sub("", text[start : start + _LONGEST_LIST]) if start >= 0 else ""
        listed = json.JSONDecoder().raw_decode(source if '"' in source[:40] else source.translate(_AS_JSON))[0]
        is_one = isinstance(listed, dict) or (listed and isinstance(listed[0], int | float))
        return tuple(map(_box, [listed] if is_one else listed))
    except (LookupError, ValueError, TypeError, RecursionError, OverflowError):
        return None


def _box(item: Any) -> Box:
    if isinstance(item, dict):
        corners = [[item[name] for name in names] for names in _CORNERS if item.keys() >= set(names)]
        item = [*(item[key] for key in _BOX_KEYS if key in item), *corners][0]
    x0, y0, x1, y1 = map(float, item)
    return x0, y0, x1, y1

"""The question templates as TOML, and a user's edited copy of them."""

import json
import logging
import string
import tomllib
from collections.abc import Iterable, Mapping, Sequence
from pathlib import Path
from typing import Any

from ..errors import InputError
from ..records.arguments import nearest
from .registry import builder, check_domain

Wording = dict[str, Sequence[str]]  # one domain's texts by question type
MOST_FILE_BYTES = 2_000_000
LONGEST_TEXT = 4000
log = logging.getLogger(__name__)

_HEADER = """\
# Edit any text and pass this file to `grip build --wording`. What you delete keeps its default.
# Keep every {placeholder}, and write {{ or }} for a brace. A list gives equivalent wordings.
# The reply format, with each vocabulary and tolerance, is always added after the text.
"""


def write_wording(domains: Iterable[str]) -> str:
    lines = [_HEADER]
    for name in domains:
        lines.append(f"[{name}]")
        for template in builder(name).templates:
            # A JSON string or list of strings is valid TOML.
            lines.append(f"{template.name} = {json.dumps(template.text, indent=4)}")
        lines.append("")
    return "\n".join(lines)


def read_wording(path: Path) -> dict[str, Wording]:
    """The texts that differ from the defaults, by domain."""
    try:
        if path.stat().st_size > MOST_FILE_BYTES:
            raise InputError(f"it is over {MOST_FILE_BYTES:,} bytes")
        tables = tomllib.loads(path.read_text("utf-8-sig"))
        if not tables:
            raise InputError("it holds no templates; start from the output of `grip wording`")
        return {name: _read_domain(name, table) for name, table in tables.items()}
    except UnicodeDecodeError:
        raise InputError(f"{path} is not UTF-8 text; save it as UTF-8") from None
    except (OSError, ValueError, RecursionError) as error:
        raise InputError(f"cannot use the wording in {path}: {getattr(error, 'strerror', error)}") from None


def fitting_wording(domain: str, wording: Mapping[str, Sequence[str]]) -> Wording:
    """A stored wording, less the questions that a newer generator no longer asks."""
    try:
        return _read_domain(domain, {name: list(texts) for name, texts in wording.items()})
    except InputError as error:
        raise InputError(f"the stored wording no longer fits ({error}); pass an updated --wording") from None


def _read_domain(domain: str, table: Any) -> Wording:
    templates = {template.name: template for template in builder(check_domain(domain)).templates}
    if not isinstance(table, dict):
        raise InputError(f"{domain} must be a table, written [{domain}]")
    changed: Wording = {}
    for name, given in table.items():
        if name in builder(domain).retired:
            log.warning("Passing over %s.%s: that question is no longer asked.", domain, name)
            continue
        if name not in templates:
            raise InputError(f"{domain} has no question {name!r}; the nearest is {nearest(name, templates)!r}")
        texts = given if isinstance(given, list) else [given]
        if not texts or not all(isinstance(text, str) and 0 < len(text.strip()) <= LONGEST_TEXT for text in texts):
            raise InputError(f"{domain}.{name} must be text of 1 to {LONGEST_TEXT} characters, or a list of such texts")
        needed = _placeholders(templates[name].wordings[0], name)
        for text in texts:
            found = _placeholders(text, f"{domain}.{name}")
            if lost := needed - found:
                raise InputError(f"{domain}.{name} has lost the placeholder {{{min(lost)}}}")
            if unknown := found - needed:
                raise InputError(f"{domain}.{name} has the unknown placeholder {{{min(unknown)}}}")
        if (stripped := tuple(text.strip() for text in texts)) != templates[name].wordings:
            changed[name] = stripped
    return changed


def _placeholders(text: str, where: str) -> set[str]:
    try:
        fields = [(name, spec, way) for _, name, spec, way in string.Formatter().parse(text) if name is not None]
    except ValueError:
        raise InputError(f"{where} has an unmatched brace; write {{{{ or }}}} for a brace") from None
    return {name + (f"!{way}" if way else "") + (f":{spec}" if spec else "") for name, spec, way in fields}

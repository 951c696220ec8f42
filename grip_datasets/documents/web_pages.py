"""Renders the HTML pages. Every value is escaped, so prompts and replies stay text."""

import base64
import hashlib
from collections.abc import Iterable
from functools import cache
from importlib.resources import files
from typing import Any

import jinja2

from ..records.questions import LEVEL_NAMES
from ..records.rungs import write_load
from ..records.steps import load_steps


def render_page(template: str, **values: Any) -> bytes:
    # A reply cut off inside a surrogate pair cannot be encoded as it is.
    return _environment().get_template(template).render(level_names=LEVEL_NAMES, **values).encode(errors="replace")


@cache
def _environment() -> jinja2.Environment:
    loader = jinja2.PackageLoader("grip_datasets.documents", "pages")
    environment = jinja2.Environment(
        loader=loader, autoescape=True, undefined=jinja2.StrictUndefined, trim_blocks=True, lstrip_blocks=True
    )
    environment.filters.update(joined_scripts=_joined_scripts, policy_hash=_policy_hash, counted=_counted)
    environment.filters.update(steps=load_steps, load=write_load)
    return environment


def _joined_scripts(names: Iterable[str]) -> str:
    return "\n".join((files("grip_datasets.documents") / "pages" / name).read_text("utf-8") for name in names)


def _policy_hash(script: str) -> str:
    """How a content security policy names the one script that may run."""
    return f"sha256-{base64.b64encode(hashlib.sha256(script.encode()).digest()).decode()}"


def _counted(number: int, noun: str) -> str:
    return f"{number:,} {noun}{'' if number == 1 else 's'}"

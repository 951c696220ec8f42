"""Renders the HTML pages. Every value is escaped, so prompts and replies stay text."""

from functools import cache
from typing import Any

import jinja2

from ..records.questions import LEVEL_NAMES


def render_page(template: str, **values: Any) -> bytes:
    # A reply cut off inside a surrogate pair cannot be encoded as it is.
    return _environment().get_template(template).render(level_names=LEVEL_NAMES, **values).encode(errors="replace")


@cache
def _environment() -> jinja2.Environment:
    loader = jinja2.PackageLoader("grip_datasets.documents", "pages")
    return jinja2.Environment(
        loader=loader, autoescape=True, undefined=jinja2.StrictUndefined, trim_blocks=True, lstrip_blocks=True
    )

"""A score as one self-contained HTML file."""

import logging
import math
from collections.abc import Sequence
from itertools import chain, zip_longest
from pathlib import Path
from typing import Any

from scipy.special import ndtr

from ..documents.web_pages import render_page
from ..drawing.png import data_uri
from ..errors import GripError, InputError
from ..records.rows import SPLITS, Row, split_of
from ..storage.destination import check_report, write_report
from ..storage.layout import SUBSETS
from ..storage.sources import Source
from . import Score, terminal
from .marks import Failure

MOST_FAILURES = 120
log = logging.getLogger(__name__)


def check_page(path: Path) -> None:
    if path.suffix.lower() not in (".html", ".htm"):
        raise InputError(f"the report's name must end in .html, and {path} does not")
    check_report(path)


def write_page(score: Score, path: Path) -> None:
    check_page(path)
    failures = _spread_over_domains(score.failures)
    page = render_page(
        "report.html.j2",
        summary=score.summary,
        text=terminal,
        failures=failures,
        rows=_public_rows(score.source, failures),
        weber_curve=_weber_curve,
    )
    write_report(path, page)


def _spread_over_domains(failures: Sequence[Failure]) -> list[Failure]:
    domains = sorted({failure.key.domain for failure in failures})
    in_turn = zip_longest(*([failure for failure in failures if failure.key.domain == name] for name in domains))
    chosen = [failure for turn in in_turn for failure in turn if failure][:MOST_FAILURES]
    return sorted(chosen, key=lambda failure: failure.key.question_id)


def _public_rows(source: Source, failures: Sequence[Failure]) -> dict[str, Row]:
    found: dict[str, Any] = {}
    try:
        for domain in {failure.key.domain for failure in failures}:
            for split in SPLITS:
                keys = (failure.key for failure in failures)
                wanted = {k.question_id for k in keys if k.domain == domain and split_of(k.level) == split}
                public = source.public()
                rows = chain(*(public.subset_rows(name, split) for name in SUBSETS), public.rows(domain, split))
                while wanted and (row := next(rows, None)):
                    if row["question_id"] in wanted:
                        wanted.remove(row["question_id"])
                        found[row["question_id"]] = {
                            "prompt": row["prompt"],
                            "picture": data_uri(row["image"]["bytes"]),
                        }
    except GripError as error:
        log.warning("The report lacks some pictures: %s", error)
    return found


def _weber_curve(fraction: float) -> list[tuple[float, float]]:
    ratios = [step / 50 for step in range(20, 51)]
    return [(ratio, float(ndtr((1 - ratio) / (fraction * math.hypot(1, ratio))))) for ratio in ratios]

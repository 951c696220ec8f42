"""`grip export`: a build in the layout of another tool."""

import logging
from collections.abc import Iterable
from pathlib import Path

from ..errors import InputError
from ..storage.destination import replacing
from ..storage.sources import open_source
from .harness import write_lmms_eval
from .spreadsheets import write_csv
from .training import write_sft, write_trl, write_verl
from .vlmevalkit import write_vlmevalkit

log = logging.getLogger(__name__)


def export(
    source: str | Path,
    dest: str | Path,
    format: str,
    *,
    domains: Iterable[str] | None = None,
    revision: str | None = None,
    bare_answers: bool = False,
) -> None:
    if format not in ("csv", "sft", "trl", "verl", "lmms-eval", "vlmevalkit"):
        raise InputError(f"the format must be csv, sft, trl, verl, lmms-eval or vlmevalkit, not {format!r}")
    if bare_answers and format != "sft":
        raise InputError("--bare-answers chooses the completion, so it needs --format sft")
    opened = open_source(source, revision)
    if format != "vlmevalkit":  # which only asks, and leaves the scoring to us
        opened.require_keys()
    names = opened.select(domains)
    with replacing(Path(dest), answers=True) as folder:
        if format == "lmms-eval":
            write_lmms_eval(opened, names, folder, Path(dest).resolve())
        elif format == "vlmevalkit":
            write_vlmevalkit(opened, names, folder, whole=domains is not None or not opened.locked)
        elif format == "sft":
            write_sft(opened, names, folder, bare_answers)
        else:
            {"csv": write_csv, "trl": write_trl, "verl": write_verl}[format](opened, names, folder)
    if opened.keys.manifest.answers == "private" and not opened.locked:
        holder = Path(dest) / "private" if format == "csv" else dest
        log.warning("%s holds held-out answers: keep it private, and do not train on it.", holder)

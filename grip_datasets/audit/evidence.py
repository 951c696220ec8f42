"""Gathers what the five checks need to know about one domain."""

from collections.abc import Iterable, Iterator
from dataclasses import dataclass, field, replace
from pathlib import Path

from ..errors import InputError
from ..records.rows import Row
from ..storage.manifest import Manifests
from ..storage.stored import StoredItem, local_halves, read_items
from .findings import Finding
from .readers import Inspection
from .statistics import Statistics, measure
from .structure import RowCheck, check_files

# The statistical checks use this many of a domain's first images, which bounds their memory.
MOST_JUDGED_IMAGES = 6000


@dataclass
class Evidence:
    domain: str
    problems: list[str] = field(default_factory=list)
    images_read: int = 0
    disputes: dict[str, list[str]] = field(default_factory=dict)
    withheld: dict[str, list[str]] = field(default_factory=dict)
    measurements: list[dict[str, float]] = field(default_factory=list)
    statistics: Statistics | None = None
    dev_findings: list[Finding] = field(default_factory=list)

    def add_dev_findings(self, findings: Iterable[Finding]) -> None:
        self.dev_findings += [replace(finding, subject=f"{finding.subject} (in dev)") for finding in findings]

    def record(self, image_id: str, inspection: Inspection) -> None:
        self.images_read += 1
        self.problems += inspection.problems
        if inspection.disputes:
            self.disputes[image_id] = inspection.disputes
        elif inspection.measurements:
            self.measurements.append(inspection.measurements)


def examine(out: Path, manifests: Manifests, evidence: Evidence) -> Iterator[StoredItem]:
    """Run the structure and statistical checks on the stored rows, yielding each item for the readers."""
    evidence.problems += check_files(out, manifests, evidence.domain)
    check = RowCheck(manifests, evidence.domain)
    rows: list[Row] = []
    scenes: list[Row] = []
    sizes: dict[str, tuple[int, int]] = {}
    try:
        for item in read_items(*local_halves(out, manifests, trusted=True), evidence.domain):
            size = check.add(item)
            if len(scenes) < MOST_JUDGED_IMAGES:
                rows += item.rows
                scenes.append(item.scene)
                sizes[item.image_id] = size
            yield item
        check.finish()
        evidence.statistics = measure(rows, scenes, sizes, manifests.keys.domains[evidence.domain].gates)
    except InputError as error:
        check.problems.append(str(error))
    except (ValueError, TypeError, KeyError, IndexError) as error:
        check.problems.append(f"a row is malformed ({error!r})")
    evidence.problems += check.problems

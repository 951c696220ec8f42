"""Gathers what the five checks need to know about one domain."""

from collections.abc import Iterable, Iterator, Sequence
from contextlib import contextmanager
from dataclasses import dataclass, field, replace
from pathlib import Path

from ..errors import InputError
from ..records.rows import Row
from ..storage.manifest import Manifests
from ..storage.stored import StoredItem, local_halves, read_items
from .findings import GATES, Finding
from .readers import Inspection
from .statistics import Statistics, measure
from .structure import RowCheck, check_files

# The statistical checks use this many of a domain's first images, which bounds their memory.
MOST_JUDGED_IMAGES = 6000
_NOT_JUDGED = ("solution", "steps")  # most of a row's size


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

    @contextmanager
    def noting_damage(self) -> Iterator[None]:
        """Rows that break a check fail the domain."""
        try:
            yield
        except InputError as error:
            self.problems.append(str(error))
        except (ValueError, TypeError, KeyError, IndexError) as error:
            self.problems.append(f"a row is malformed ({error!r})")


@dataclass
class Sample:
    """What the statistical checks see of a domain."""

    gates: int = GATES
    rows: list[Row] = field(default_factory=list)
    scenes: list[Row] = field(default_factory=list)
    sizes: dict[str, tuple[int, int]] = field(default_factory=dict)

    def add(self, rows: Sequence[Row], scene: Row, size: Sequence[int]) -> None:
        if len(self.scenes) < MOST_JUDGED_IMAGES:
            self.rows += [{name: value for name, value in row.items() if name not in _NOT_JUDGED} for row in rows]
            self.scenes.append(scene)
            self.sizes[scene["image_id"]] = size[0], size[1]

    def measure(self) -> Statistics:
        return measure(self.rows, self.scenes, self.sizes, self.gates)


def check_structure(
    out: Path, manifests: Manifests, evidence: Evidence
) -> Iterator[tuple[StoredItem, tuple[int, int]]]:
    """Check the stored files and rows, yielding each item with the size of its picture."""
    evidence.problems += check_files(out, manifests, evidence.domain)
    check = RowCheck(manifests, evidence.domain, evidence.problems)
    for item in read_items(*local_halves(out, manifests, trusted=True), evidence.domain):
        yield item, check.add(item)
    check.finish()


def examine(out: Path, manifests: Manifests, evidence: Evidence) -> Iterator[StoredItem]:
    """Run the structure and statistical checks on the stored rows, yielding each item for the readers."""
    sample = Sample(manifests.keys.domains[evidence.domain].gates)
    with evidence.noting_damage():
        for item, size in check_structure(out, manifests, evidence):
            sample.add(item.rows, item.scene, size)
            yield item
        evidence.statistics = sample.measure()

"""Turns evidence into a verdict for each check, as JSON and as a table."""

import dataclasses
import json
from collections.abc import Sequence
from dataclasses import dataclass, field
from typing import Any

from ..documents.tables import format_table
from ..storage.folder import Folder
from ..storage.layout import KEYS, report_path
from ..storage.manifest import Manifests
from .evidence import Evidence
from .findings import Finding
from .readers import check_measurements

CHECKS = ("structure", "readers", "constant answer", "blind guesser", "redundancy")
_MOST_LISTED = 20


@dataclass
class DomainReport:
    domain: str
    images: int
    checks: dict[str, str]  # "pass", "fail", "too small" or "not run"
    failures: dict[str, list[str]]
    disputes: int
    withheld: dict[str, list[str]]
    rejections: dict[str, int]
    findings: list[dict[str, Any]] = field(default_factory=list)  # the worst for each rung, check and subject
    baselines: dict[str, float] = field(default_factory=dict)
    answers: dict[str, dict[str, int]] = field(default_factory=dict)
    conditions: dict[str, dict[str, int]] = field(default_factory=dict)
    rung_baselines: dict[str, dict[str, float]] = field(default_factory=dict)

    @property
    def passed(self) -> bool:
        return not self.failures

    def to_bytes(self) -> bytes:
        return (json.dumps(dataclasses.asdict(self), indent=1) + "\n").encode()

    def worst(self, check: str) -> float | None:
        return max((finding["rate"] for finding in self.findings if finding["check"] == check), default=None)

    def record_in(self, manifests: Manifests) -> None:
        for manifest in manifests.by_half().values():
            entry = manifest.domains[self.domain]
            entry.validation, entry.checks = "passed" if self.passed else "failed", self.checks
            entry.baselines = self.baselines or entry.baselines
            entry.rung_baselines = self.rung_baselines or entry.rung_baselines


@dataclass
class Report:
    domains: list[DomainReport]

    @property
    def passed(self) -> bool:
        return all(report.passed for report in self.domains)

    def stage(self, folder: Folder, manifests: Manifests) -> None:
        """Record each domain's result in the manifests, and stage its private report."""
        for report in self.domains:
            report.record_in(manifests)
            folder.stage(KEYS, report_path(report.domain), report.to_bytes())

    def to_json(self) -> str:
        domains = {report.domain: dataclasses.asdict(report) for report in self.domains}
        return json.dumps({"passed": self.passed, "domains": domains}, indent=1)

    def failures(self) -> list[str]:
        return [
            f"{report.domain}, {check}: {problem}"
            for report in self.domains
            for check, problems in report.failures.items()
            for problem in problems[:3]
        ]

    def to_text(self) -> str:
        def cell(report: DomainReport, check: str) -> str:
            status, worst = report.checks[check].replace("fail", "FAIL"), report.worst(check)
            shows_rate = worst is not None and check != "redundancy" and status != "too small"
            return f"{status} ({worst:.0%})" if shows_rate else status

        rows = [[r.domain, r.images, len(r.withheld), *(cell(r, check) for check in CHECKS)] for r in self.domains]
        lines = [format_table(["domain", "images", "withheld", *CHECKS], rows), *self.failures()]
        if any("too small" in report.checks.values() for report in self.domains):
            lines.append("too small: too few images to judge some questions, which passes; build more to test them.")
        return "\n".join([*lines, "Validation passed." if self.passed else "Validation FAILED."])


def judge(evidence: Sequence[Evidence], manifests: Manifests) -> Report:
    tests = sum(len(found.statistics.findings) + len(found.dev_findings) for found in evidence if found.statistics)
    return Report([_judge_domain(found, manifests, tests) for found in evidence])


def _judge_domain(evidence: Evidence, manifests: Manifests, tests: int) -> DomainReport:
    entry, statistics = manifests.keys.domains[evidence.domain], evidence.statistics
    findings = statistics.findings if statistics else []
    disputes = [f"{image_id}: {'; '.join(found)}" for image_id, found in evidence.disputes.items()]
    failures = {
        "structure": evidence.problems,
        "readers": disputes + check_measurements(evidence.domain, evidence.measurements),
    }
    checks = {"structure": "pass", "readers": "pass" if evidence.images_read >= entry.images else "not run"}
    for check in CHECKS[2:]:
        of_check = [finding for finding in findings if finding.check == check]
        with_dev = of_check + [finding for finding in evidence.dev_findings if finding.check == check]
        failures[check] = [_describe(finding) for finding in with_dev if finding.status(tests) == "fail"]
        # Weighed by rows, so that a rare variant does not mark a full domain as too small.
        judged = sum(f.trials * (-1 if f.status(tests) == "too small" else 1) for f in of_check)
        checks[check] = "not run" if not statistics else "too small" if judged < 0 else "pass"
    failures = {check: problems[:_MOST_LISTED] for check, problems in failures.items() if problems}
    checks |= dict.fromkeys(failures, "fail")
    report = DomainReport(
        evidence.domain, entry.images, checks, failures, len(disputes), evidence.withheld, entry.rejections
    )
    if statistics:
        worst = {(f.rung or 0, f.subject, f.check): f for f in sorted(findings, key=lambda f: f.rate - f.limit)}
        report.findings = [
            dataclasses.asdict(finding) | {"rate": round(finding.rate, 4), "status": finding.status(tests)}
            for _, finding in sorted(worst.items())
        ]
        report.baselines, report.answers = statistics.baselines, statistics.answers
        report.conditions, report.rung_baselines = statistics.conditions, statistics.rung_baselines
    return report


def _describe(finding: Finding) -> str:
    where = f" at rung {finding.rung}" if finding.rung else ""
    return (
        f"{finding.subject}{where} scores {finding.rate:.0%} against a limit of {finding.limit:.0%} ({finding.method})"
    )

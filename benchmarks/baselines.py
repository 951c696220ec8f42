"""Prints docs/baselines.md from validated builds: python benchmarks/baselines.py OUT..."""

import json
import sys
from pathlib import Path

from grip_datasets.storage.layout import KEYS, report_path
from grip_datasets.storage.manifest import read_manifests

HEADER = """\
# Disputes and blind baselines

These figures come from builds at rung 3. `grip build OUT`, then `python benchmarks/baselines.py OUT`, prints this page.
[Validation](validation.md) gives the method. "Withheld" counts the images that a reader disputed or that repeated
another. "Worst" is the guess, of any fact or from the options alone, that came nearest to its limit, which it may
exceed [by sampling error](validation.md#when-an-excess-counts). The last column gives how often the blind guesser got
each whole question right.

| domain | images | withheld | worst (limit) | blind baseline by question type |
|---|--:|--:|---|---|"""


def main() -> None:
    outs = map(Path, sys.argv[1:])
    built = {name: (out, entry) for out in outs for name, entry in read_manifests(out).keys.domains.items()}
    print(HEADER)
    for name, (out, entry) in sorted(built.items()):
        report = json.loads((out / KEYS / report_path(name)).read_text("utf-8"))
        guesses = (finding for finding in report["findings"] if finding["check"] != "redundancy")
        worst = max(guesses, key=lambda finding: finding["rate"] - finding["limit"])
        rates = ", ".join(
            f"{kind} {rate:.0%}" for kind, rate in entry.baselines.items() if kind in entry.question_types
        )
        cells = [
            name,
            f"{entry.images:,}",
            len(report["withheld"]),
            f"{worst['rate']:.0%} ({worst['limit']:.0%})",
            rates,
        ]
        print("|", " | ".join(map(str, cells)), "|")


if __name__ == "__main__":
    main()

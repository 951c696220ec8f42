"""Measures the blind baselines that ship with the package, for each rung whose pinned output has changed.

python benchmarks/ship_baselines.py [DOMAIN...]
"""

import argparse
import json
from functools import partial
from pathlib import Path

from grip_datasets.audit.baselines import measure_baselines
from grip_datasets.executors import open_executor
from grip_datasets.generation.registry import builder

ROOT = Path(__file__).parent.parent
PINS, SHIPPED = ROOT / "tests/domains/pins", ROOT / "dataset_cards/baselines"


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter)
    parser.add_argument("domains", nargs="*")
    parser.add_argument("--workers", type=int)
    args = parser.parse_args()
    names = args.domains or sorted(path.stem for path in PINS.glob("*.json"))
    with open_executor(workers=args.workers) as pool:
        for name in (name for name in names if builder(name).photos != "required"):
            pinned, path = json.loads((PINS / f"{name}.json").read_bytes()), SHIPPED / f"{name}.json"
            known = json.loads(path.read_bytes())["rungs"] if path.exists() else {}
            stale = [rung for rung, pin in pinned["rungs"].items() if known.get(rung, {}).get("pin") != pin]
            measured = pool.run(partial(measure_baselines, name, int(rung)) for rung in stale)
            known |= {
                rung: {"pin": pinned["rungs"][rung], **found} for rung, found in zip(stale, measured, strict=True)
            }
            lines = ",\n".join(f' "{rung}": {json.dumps(known[rung])}' for rung in pinned["rungs"])
            path.write_text(f'{{"version": {pinned["version"]}, "rungs": {{\n{lines}\n}}}}\n')
            print(f"{name}: measured rungs {', '.join(stale) or 'none'}", flush=True)


if __name__ == "__main__":
    main()

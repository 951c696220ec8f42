"""Try one domain in memory, on one core: time it, run its reader under noise, and run the statistical checks.

    python benchmarks/trial.py depth_height --images 300

The output folder gets a contact sheet, the first pictures with their questions (quiz.txt) and answers (key.txt),
their solutions (solutions.txt, marked on steps-N.png) and descriptions, and each disputed picture with its scene.
"""

import argparse
import shutil
import sys
import time
from collections import Counter
from pathlib import Path
from statistics import fmean

import cv2

from grip_datasets import describe
from grip_datasets.audit.findings import Finding
from grip_datasets.audit.readers import add_noise, find_disputes, find_disputes_in
from grip_datasets.audit.solutions import solution_problems, step_problems
from grip_datasets.audit.statistics import Statistics, measure
from grip_datasets.documents.sheets import contact_sheet
from grip_datasets.drawing.png import decode
from grip_datasets.generation.descriptions import can_describe
from grip_datasets.generation.items import Item, Recipe, make_draft, make_item
from grip_datasets.records.steps import load_steps

SHOWN = 12


def main() -> int:
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter)
    parser.add_argument("domain")
    parser.add_argument("--images", type=int, default=200)
    parser.add_argument("--seed", type=int, default=1)
    parser.add_argument("--difficulty", default="standard", help="a rung, standard, hard or ladder")
    parser.add_argument("--no-read", action="store_true", help="skip the reader, to tune the balance of answers")
    parser.add_argument("--teaching", action="store_true", help="also prove each step's points and each description")
    args = parser.parse_args()
    cv2.setNumThreads(1)
    out = Path("trials") / args.domain
    shutil.rmtree(out, ignore_errors=True)
    out.mkdir(parents=True)

    recipe = Recipe(args.domain, args.seed, args.difficulty)
    started = time.thread_time()
    items = [make_item(recipe, index) for index in range(args.images)]
    build_time, read_time = time.thread_time() - started, 0.0
    sizes, disputed = {}, []
    for index, item in enumerate(items):
        pixels = decode(item.picture)
        sizes[item.image_id] = pixels.shape[1::-1]
        if not args.no_read:
            noisy, started = add_noise(pixels, index), time.thread_time()
            disputes = find_disputes(noisy, item.rows)
            read_time += time.thread_time() - started
            disputes += [problem for row in item.rows for problem in solution_problems(row, pixels.shape[1::-1])]
            if args.teaching:
                disputes += step_problems(make_draft(recipe, index))
                disputes += find_disputes_in(describe({"domain": args.domain, "image": item.picture}), item.rows)
            if disputes:
                disputed.append(index)
                if len(disputed) <= SHOWN:
                    print(f"DISPUTED {index}: {'; '.join(disputes)}")
                    (out / f"disputed-{index}.png").write_bytes(item.picture)
                    (out / f"disputed-{index}.json").write_text(item.scene["scene"])
    write_samples(items[:SHOWN], out)
    write_solutions(items[:SHOWN], out)

    statistics = measure([row for item in items for row in item.rows], [item.scene for item in items], sizes)
    failed = print_statistics(statistics)
    loads = {
        rung: [item.rows[0]["load"] or 0 for item in items if item.rows[0]["rung"] == rung]
        for rung in recipe.rungs[: args.images]
    }
    print("load by rung (least, mean, most):", {r: (min(of), round(fmean(of), 1), max(of)) for r, of in loads.items()})
    print("largest picture:", max(sizes.values(), key=lambda size: size[0] * size[1]))
    rejections = sum((item.rejections for item in items), Counter[str]())
    repeats = len(items) - len({item.picture for item in items})
    print("rejections per image:", {guard: round(n / len(items), 2) for guard, n in rejections.most_common()})
    print(
        f"{args.domain}: {len(disputed)} disputed, {repeats} repeated, {failed} gates failed in {len(items)} images; "
        f"build {1000 * build_time / len(items):.1f} ms, read {1000 * read_time / len(items):.1f} ms, "
        f"{sum(len(item.picture) for item in items) / len(items) / 1000:.1f} KB; pictures in {out}"
    )
    return 1 if disputed or failed or repeats else 0


def write_samples(items: list[Item], out: Path) -> None:
    pictures = [item.picture for item in items]
    contact_sheet(pictures, 4, 420, [str(index) for index in range(len(items))]).save(out / "sheet.png")
    for index, picture in enumerate(pictures):
        (out / f"{index}.png").write_bytes(picture)
    for name, column in (("quiz", "prompt"), ("key", "answer")):
        lines = [f"[{i} {row['question_type']}] {row[column]}" for i, item in enumerate(items) for row in item.rows]
        (out / f"{name}.txt").write_text("\n".join(" ".join(line.split()) for line in lines) + "\n")


def write_solutions(items: list[Item], out: Path) -> None:
    rows = [(index, row) for index, item in enumerate(items) for row in item.rows if row["solution"]]
    texts = [f"[{i} {row['question_type']} {row['parameters']}]\n{row['solution']}\n" for i, row in rows]
    (out / "solutions.txt").write_text("\n".join(texts))
    for index, item in enumerate(items):
        marked = [mark_steps(item.picture, row["steps"]) for row in item.rows]
        contact_sheet(marked, 3, 600, [row["question_type"] for row in item.rows]).save(out / f"steps-{index}.png")
    if can_describe(domain := items[0].scene["domain"]):
        texts = [f"[{i}]\n{describe({'domain': domain, 'image': item.picture})}\n" for i, item in enumerate(items)]
        (out / "descriptions.txt").write_text("\n".join(texts))


def mark_steps(picture: bytes, steps: str | None) -> bytes:
    pixels = decode(picture)[..., ::-1].copy()
    for number, step in enumerate(load_steps(steps), 1):
        for x, y in step["points"]:
            cv2.circle(pixels, (x, y), 7, (200, 0, 255), 2)
            cv2.putText(pixels, str(number), (x + 8, y - 8), cv2.FONT_HERSHEY_SIMPLEX, 0.6, (200, 0, 255), 2)
    return cv2.imencode(".png", pixels)[1].tobytes()


def print_statistics(statistics: Statistics) -> int:
    """Print the worst finding of each subject, and return how many findings fail."""
    tests = len(statistics.findings)
    worst: dict[tuple[int, str, str], Finding] = {}
    for finding in sorted(statistics.findings, key=lambda finding: finding.rate - finding.limit):
        worst[finding.rung or 0, finding.subject, finding.check] = finding
    for (rung, subject, check), finding in sorted(worst.items()):
        flag = "FAIL" if finding.status(tests) == "fail" else "OVER" if finding.rate > finding.limit else ""
        if flag or (check == "blind guesser" and not rung):
            answers = dict(list(statistics.answers.get(subject, {}).items())[:7]) or ""
            result = f"{finding.rate:.0%} (limit {finding.limit:.0%}, {finding.method})"
            print(f"{flag:4} {f'rung {rung} ' if rung else ''}{subject}: {check} {result} {answers}")
    print("conditions:", statistics.conditions)
    return sum(finding.status(tests) == "fail" for finding in statistics.findings)


if __name__ == "__main__":
    sys.exit(main())

"""What each subcommand does with its arguments. Results go to stdout, and progress to stderr."""

import json
from argparse import Namespace
from pathlib import Path

from ..documents.tables import format_table
from ..errors import InputError
from ..generation.registry import builder, card_text, domains, select_domains


def run_list(args: Namespace) -> None:
    records = [
        {
            "name": name,
            "family": builder(name).family,
            "images": builder(name).images or None,
            "needs_photos": builder(name).photos == "required",
            "summary": card_text(name)["summary"],
            "top_rung": max(builder(name).rungs),
            "load_unit": builder(name).unit,
        }
        for name in sorted(domains(), key=lambda name: builder(name).family)
    ]
    rows = [
        [r["name"], r["family"], r["images"] or "each photo", r["top_rung"], r["load_unit"] or "-", r["summary"]]
        for r in records
    ]
    print(
        json.dumps(records, indent=1)
        if args.json
        else format_table(["domain", "family", "images", "top rung", "load", "task"], rows)
    )


def run_build(args: Namespace) -> None:
    from ..building import build
    from ..building.reproduction import describe

    passed_on = ("workers", "answers", "from_repo", "photos", "difficulty", "executor", "wording", "withdraw")
    options = {name: getattr(args, name) for name in passed_on}
    result = build(
        args.out, args.domain, args.images, args.seed, validate=not args.no_validate, progress=True, **options
    )
    if result.report:
        print(result.report.to_text())
    for line in (*result.changes, *describe(result.differences, result.release)):
        print(line)
    size = f"{sum(result.images.values()):,} images with {result.questions:,} questions"
    print(f"{'Kept' if args.withdraw else 'Built'} {size} in {result.out}.")


def run_validate(args: Namespace) -> int:
    from ..audit.validate import validate

    report = validate(args.out, workers=args.workers, photos=args.photos, progress=True)
    print(report.to_json() if args.json else report.to_text())
    return 0 if report.passed else 1


def run_push(args: Namespace) -> None:
    from ..hub.pushing import push

    options = {name: getattr(args, name) for name in ("bump", "private", "allow_photos", "dry_run", "retire", "move")}
    result = push(args.out, args.repo, args.keys_repo, **options)
    if not result.changed:
        print(f"Nothing changed since {result.release}, so there is no new release.")
    else:
        print(
            *(result.steps if args.dry_run else ()),
            *result.summary,
            f"{'Would release' if args.dry_run else 'Released'} {result.release}.",
            sep="\n",
        )


def run_score(args: Namespace) -> None:
    from ..reports.page import check_page, write_page
    from ..reports.paper import model_table
    from ..reports.terminal import to_text
    from ..reports.verdicts import check_verdicts_file, write_verdicts
    from ..scoring import score

    for name, check in ((args.html, check_page), (args.verdicts, check_verdicts_file)):
        if name:
            check(Path(name))  # before the work, which can take a minute
    result = score(args.replies, args.keys, revision=args.revision, config=args.config, by=args.by or ())
    if args.html:
        write_page(result, Path(args.html))
    if args.verdicts:
        write_verdicts(result, Path(args.verdicts))
    if args.table:
        print(model_table(result, args.table))
    else:
        print(json.dumps(result.summary, indent=1) if args.json else to_text(result, args.full))


def run_export(args: Namespace) -> None:
    from ..exports import export

    export(args.source, args.dest, args.format, domains=args.domain, revision=args.revision)
    print(f"Wrote {args.dest}.")


def run_gallery(args: Namespace) -> None:
    from ..exports.gallery import write_gallery
    from ..exports.quiz import write_quiz

    options = {name: value for name in ("images", "revision", "config") if (value := getattr(args, name)) is not None}
    if args.quiz:
        quiz = write_quiz(args.source, args.dest, domains=args.domain, **options)
        print(f"Wrote {quiz.path}: config {quiz.config}, {quiz.release}, {quiz.questions:,} questions.")
    elif "config" in options:
        raise InputError("--config chooses the questions of a quiz, so it needs --quiz")
    else:
        write_gallery(args.source, args.dest, domains=args.domain, answers=args.answers, **options)
        print(f"Wrote {Path(args.dest) / 'index.html'}.")


def run_wording(args: Namespace) -> None:
    from ..generation.wording import write_wording

    print(write_wording(select_domains(args.domain)), end="")

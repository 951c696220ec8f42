"""What each subcommand does with its arguments. Results go to stdout, and progress to stderr."""

import json
from argparse import Namespace
from itertools import groupby
from pathlib import Path

from ..documents.tables import format_table
from ..errors import InputError
from ..generation.registry import builder, card_text, select_domains


def run_list(args: Namespace) -> None:
    names = sorted(select_domains(args.domain), key=lambda name: builder(name).family)
    if args.settings:
        _list_settings(names, args.json)
        return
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
        for name in names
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


def _list_settings(names: list[str], as_json: bool) -> None:
    from ..generation.settings import settings_of

    found = {name: settings_of(name) for name in names}
    if as_json:
        print(json.dumps({name: [one._asdict() for one in of] for name, of in found.items()}, indent=1, default=str))
        return
    for name, setting in ((name, setting) for name, of in found.items() for setting in of):
        print(f"{name}.{setting.name}{': ' * bool(setting.meaning)}{setting.meaning}")
        for value, pairs in groupby(setting.by_rung.items(), lambda pair: json.dumps(pair[1], default=str)):
            first, *later = (rung for rung, _ in pairs)
            print(f"    {f'rungs {first} to {later[-1]}' if later else f'rung {first}'}: {value.replace(', ', ',')}")


def run_build(args: Namespace) -> None:
    from ..building import build
    from ..building.reproduction import describe
    from ..generation.settings import parse_assignments

    passed_on = ("workers", "answers", "from_repo", "photos", "difficulty", "executor", "wording", "withdraw")
    options = {name: getattr(args, name) for name in passed_on}
    options["settings"] = parse_assignments(args.set) if args.set else None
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

    export(
        args.source, args.dest, args.format, domains=args.domain, revision=args.revision, bare_answers=args.bare_answers
    )
    print(f"Wrote {args.dest}.")


def run_gallery(args: Namespace) -> None:
    from ..exports.gallery import write_gallery
    from ..exports.quiz import write_quiz

    options = {
        name: value for name in ("images", "revision", "config", "timed") if (value := getattr(args, name)) is not None
    }
    if args.quiz:
        quiz = write_quiz(args.source, args.dest, domains=args.domain, **options)
        print(f"Wrote {quiz.path}: config {quiz.config}, {quiz.release}, {quiz.questions:,} questions.")
    elif strays := sorted(options.keys() & {"config", "timed"}):
        raise InputError(f"--{strays[0]} is about a quiz, so it needs --quiz")
    else:
        write_gallery(args.source, args.dest, domains=args.domain, answers=args.answers, **options)
        print(f"Wrote {Path(args.dest) / 'index.html'}.")


def run_wording(args: Namespace) -> None:
    from ..generation.wording import write_wording

    print(write_wording(select_domains(args.domain)), end="")

"""The flags of `grip run`, and what it prints."""

import json
from argparse import ArgumentParser, Namespace
from pathlib import Path

from ..errors import InputError


def add_run_flags(parser: ArgumentParser) -> None:
    parser.add_argument(
        "out", metavar="OUT", help="the run's folder; the same command goes on with a run that is there"
    )
    parser.add_argument("--model", required=True, metavar="NAME", help="the model's name at the endpoint")
    parser.add_argument(
        "--base-url", metavar="URL", help="such as http://localhost:8000/v1 (default: OPENAI_BASE_URL, or OpenAI's)"
    )
    parser.add_argument("--requests", type=int, metavar="N", help="in all (default: 1000, or the whole config)")
    parser.add_argument("--dry-run", action="store_true", help="state the requests and their tokens, and send nothing")
    climb = parser.add_argument_group("a climb")
    climb.add_argument("--seed", metavar="S", help="of the items; it is saved in the folder (default: a new one)")
    climb.add_argument("--diagnose", action="store_true", help="give half of the requests to a climb on descriptions")
    fixed = parser.add_argument_group("a fixed config, in place of a climb")
    fixed.add_argument("--source", help="a repo such as org/grip, or a build folder")
    fixed.add_argument("--config", choices=("mini", "dev"), help="default: mini")
    sending = parser.add_argument_group("requests (the key comes from OPENAI_API_KEY)")
    sending.add_argument("--concurrency", type=int, metavar="N", help="requests in flight (default: 8)")
    sending.add_argument("--temperature", type=float, metavar="T", help="default: 0, or none if the model refuses it")
    sending.add_argument("--max-tokens", type=int, metavar="N", help="default: 32768, halved until the model accepts")
    sending.add_argument(
        "--extra", metavar="JSON", help='more request fields, such as \'{"reasoning_effort": "high"}\''
    )
    sending.add_argument("--timeout", type=float, metavar="SECONDS", help="for one reply (default: 1800)")
    sending.add_argument("--retries", type=int, metavar="N", help="after a rate limit or a server error (default: 6)")


def run_run(args: Namespace) -> None:
    from ..reports.terminal import to_text
    from ..running import DryRun, Saved, run
    from ..storage.runs import REPORT

    try:
        extra = json.loads(args.extra) if args.extra else None
    except (ValueError, RecursionError) as error:
        raise InputError(f'--extra must be a JSON object, such as {{"top_p": 0.9}} ({error})') from None
    passed_on = ["requests", "seed", "diagnose", "source", "config", "revision", "base_url", "temperature"]
    passed_on += ["max_tokens", "timeout", "retries", "concurrency", "workers", "dry_run"]
    options = {name: value for name in passed_on if (value := getattr(args, name)) is not None}
    result = run(args.out, args.model, args.domain, extra=extra, progress=True, **options)
    if args.json:
        print(json.dumps(result.summary, indent=1))
    elif isinstance(result, DryRun):
        plan = result.summary
        tokens = " to ".join(f"{count:,}" for count in dict.fromkeys(plan["input_tokens"]))
        done = f", beside the {plan['answered']:,} that are answered" if plan["answered"] else ""
        depends = " The higher the model climbs, the more." if len(set(plan["input_tokens"])) > 1 else ""
        print(f"Would send {plan['requests']:,} requests to {plan['model']}{done}.")
        print(f"They hold about {tokens} input tokens, at one for each 28 x 28 pixels; providers differ.{depends}")
        print(f"Each reply may take up to {plan['max_tokens']:,} output tokens.")
    elif isinstance(result, Saved):
        saved = result.summary
        again = " The same command asks for the rest." if saved["answered"] < saved["of"] else ""
        print(f"Saved replies to {saved['answered']:,} of {saved['of']:,} questions.{again}")
        print(f"Their answers are private: send {saved['replies']} to the maintainers to be scored.")
    else:
        print(
            f"{to_text(result)}\nThe report is {Path(args.out) / REPORT}; `grip score {args.out} --full` prints more."
        )

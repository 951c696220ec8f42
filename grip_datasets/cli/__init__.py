"""The `grip` command. Each subcommand imports its work when it runs, which keeps `--help` instant."""

import argparse
import io
import logging
import os
import sys
from collections.abc import Sequence
from importlib.metadata import version
from typing import Any, NoReturn

from ..errors import GripError, InputError
from . import commands
from .run_command import add_run_flags, run_run


class _Parser(argparse.ArgumentParser):
    def error(self, message: str) -> NoReturn:
        raise InputError(f"{message} (see `{self.prog} --help`)")


def main(arguments: Sequence[str] | None = None) -> int:
    log, handler = logging.getLogger("grip_datasets"), logging.StreamHandler()
    if isinstance(sys.stdout, io.TextIOWrapper):
        sys.stdout.reconfigure(errors="backslashreplace")  # results can name a user's files and categories
    log.addHandler(handler)
    log.setLevel(logging.INFO)
    try:
        parsed = _parser().parse_args(arguments)
        status = int(parsed.run(parsed) or 0)
        sys.stdout.flush()
        return status
    except GripError as error:
        return _fail(str(error), error.exit_status)
    except BrokenPipeError:
        os.dup2(os.open(os.devnull, os.O_WRONLY), sys.stdout.fileno())
        return 1
    except OSError as error:
        return _fail(f"{error.strerror}: {error.filename}" if error.filename else str(error), 2)
    except KeyboardInterrupt:
        return _fail("interrupted; run the same command again to go on", 130)
    finally:
        log.removeHandler(handler)


def _fail(message: str, status: int) -> int:
    print(f"grip: error: {' '.join(message.split())}", file=sys.stderr)
    return status


def _parser() -> argparse.ArgumentParser:
    parser = _Parser(prog="grip", description="Build, validate, publish and score the GRIP visual reasoning benchmark.")
    parser.add_argument("--version", action="version", version=f"grip-datasets {version('grip-datasets')}")
    subparsers = parser.add_subparsers(required=True, metavar="COMMAND")

    def command(name: str, summary: str, work: Any = None) -> argparse.ArgumentParser:
        subparser = subparsers.add_parser(name, help=summary, description=f"{summary[0].upper()}{summary[1:]}.")
        subparser.set_defaults(run=work or getattr(commands, f"run_{name}"))
        return subparser

    def shared(subparser: argparse.ArgumentParser, *names: str) -> None:
        for name in names:
            subparser.add_argument(name, **_SHARED[name])  # type: ignore[arg-type]

    listing = command("list", "list the domains")
    listing.add_argument("--settings", action="store_true", help="name and explain what `grip build --set` can change")
    shared(listing, "--domain", "--json")

    run = command("run", "measure a model: climb each domain's ladder, or answer a fixed config", run_run)
    add_run_flags(run)
    shared(run, "--domain", "--revision", "--workers", "--json")

    build = command("build", "generate and validate domains into a folder, keeping its settings and its other domains")
    shared(build, "out", "--workers", "--photos")
    build.add_argument(
        "--domain", action="append", metavar="NAME", help="a domain, or all; repeat it (default: the folder's, or all)"
    )
    build.add_argument(
        "--images", type=int, metavar="N", help="images per domain (default: the folder's, or full size)"
    )
    build.add_argument("--seed", metavar="S", help="the secret seed (default: GRIP_SEED, the folder's, or a new one)")
    build.add_argument("--no-validate", action="store_true", help="skip the readers and the other checks")
    build.add_argument("--answers", choices=("private", "public"), help="public makes a development or training set")
    build.add_argument("--from", dest="from_repo", metavar="KEYS_REPO", help="take the seed and settings of a release")
    build.add_argument(
        "--difficulty",
        metavar="D",
        help="a rung from 1 to 10, a range such as 4-8, standard (3, the default), hard (4), or ladder",
    )
    build.add_argument(
        "--set",
        action="append",
        metavar="DOMAIN.NAME=VALUE",
        help="override a rung's setting; see grip list --settings",
    )
    build.add_argument("--executor", choices=("local", "ray"), default="local", help="where the images are made")
    build.add_argument("--wording", metavar="FILE", help="an edited copy of what `grip wording` prints")
    build.add_argument(
        "--withdraw", metavar="IMAGE_ID", help="remove these pictures, and keep every other id", **_SEVERAL
    )

    shared(command("validate", "run the five checks on a build"), "out", "--json", "--workers", "--photos")

    push = command("push", "publish a validated build to the Hub, with its keys in a private repo")
    shared(push, "out")
    push.add_argument("--repo", required=True, help="the main repo, such as org/grip")
    push.add_argument("--keys-repo", help="the private repo for the keys (default: REPO-keys)")
    push.add_argument("--bump", choices=("patch", "minor", "major"), default="patch", help="default: patch")
    push.add_argument("--private", action="store_true", help="make the main repo private too")
    push.add_argument("--allow-photos", action="store_true", help="publish photo configs in a public repo")
    push.add_argument("--retire", metavar="NAME", help="drop these configs from this and later releases", **_SEVERAL)
    push.add_argument("--move", action="store_true", help="use other repos than the release or the build is known by")
    push.add_argument("--dry-run", action="store_true", help="print what would change, and write nothing")

    score = command("score", "score run folders or files of replies, and rank them")
    score.add_argument(
        "replies",
        metavar="FILE",
        nargs="+",
        help="a run folder, JSON Lines, CSV, .xlsx, parquet, an Inspect log, a batch's output, or a folder of those",
    )
    score.add_argument(
        "--keys", metavar="SOURCE", help="a build folder or a repo such as org/grip; a run folder needs none"
    )
    score.add_argument(
        "--config", choices=("mini", "dev"), help="score these questions alone (default: those answered)"
    )
    score.add_argument(
        "--by", action="append", metavar="CONDITION", help="also group by a condition, rung or question_type"
    )
    score.add_argument("--html", metavar="FILE", help="also write a self-contained report")
    score.add_argument("--verdicts", metavar="FILE", help="also write one row a question, as .csv, .jsonl or .parquet")
    shared(score, "--revision")
    printed = score.add_mutually_exclusive_group()
    printed.add_argument("--full", action="store_true", help="print every table")
    printed.add_argument("--table", choices=("markdown", "csv", "latex"), help="print the models' table for a paper")
    printed.add_argument("--json", action="store_true", help="print JSON")

    export = command("export", "write a build in another tool's layout")
    shared(export, "source", "dest", "--domain", "--revision")
    export.add_argument("--format", required=True, choices=("csv", "sft", "trl", "verl", "lmms-eval", "vlmevalkit"))
    export.add_argument("--bare-answers", action="store_true", help="for sft: answers without their working")

    gallery = command("gallery", "write a static site that shows a build, or a quiz for people")
    shared(gallery, "source", "dest", "--domain", "--revision")
    gallery.add_argument(
        "--images", type=int, metavar="N", help="pictures per domain (default: 24; in a quiz, about 40 in all)"
    )
    kind = gallery.add_mutually_exclusive_group()
    kind.add_argument("--answers", action="store_true", help="include the answers, each behind a click")
    kind.add_argument("--quiz", action="store_true", help="write quiz.html, which saves replies for `grip score`")
    gallery.add_argument("--config", choices=("mini", "dev"), help="the quiz's questions (default: mini)")
    gallery.add_argument(
        "--timed", type=int, nargs="?", const=750, metavar="MS", help="in a quiz, show number sense for MS ms (750)"
    )

    shared(command("wording", "print the question templates as TOML"), "--domain")
    return parser


_SEVERAL: dict[str, Any] = {"nargs": "+", "action": "extend", "default": []}
_SHARED = {
    "out": {"metavar": "OUT", "help": "the build folder"},
    "source": {"metavar": "OUT", "help": "a build folder or a Hub repo"},
    "dest": {"metavar": "DEST", "help": "a new folder, or this command's earlier output"},
    "--domain": {"action": "append", "metavar": "NAME", "help": "a domain; repeat for several (default: all)"},
    "--json": {"action": "store_true", "help": "print JSON"},
    "--photos": {"metavar": "DIR", "help": "your copy of FSC-147 or FSC-133, for the photo configs"},
    "--revision": {"metavar": "TAG", "help": "a release of the Hub repo, such as v1.0.0"},
    "--workers": {"type": int, "metavar": "N", "help": "processes to use (default: all cores)"},
}

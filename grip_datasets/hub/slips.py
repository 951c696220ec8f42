"""Refuses a push whose repo names look like a slip, since what is once public cannot be taken back."""

import logging
import re
from collections.abc import Sequence

from huggingface_hub import HfApi

from ..errors import InputError
from ..storage.homes import Home
from .remote import Remote, find_repo

log = logging.getLogger(__name__)
_ON_PURPOSE = "or add --move if you mean it"


def refuse_swapped_names(target: Home) -> None:
    if re.search(r"[\W_]keys$", target.repo.lower()) and not target.keys_repo.lower().startswith(target.repo.lower()):
        raise InputError(f"the two names look swapped; type {_flags(target.keys_repo, target.repo)}, {_ON_PURPOSE}")


def refuse_another_half(public: Remote, keys: Remote) -> None:
    """Each half of a release names the other."""
    for remote, other, role in ((public, keys, "keys"), (keys, public, "public half")):
        if remote.manifest and (known := remote.manifest.other_repo).lower() != other.name.lower():
            right = _flags(public.name, known) if remote is public else _flags(known, keys.name)
            raise InputError(
                f"{remote.name} has its {role} in {known}, not in {other.name}; type {right}, {_ON_PURPOSE}"
            )


def refuse_another_home(api: HfApi, homes: Sequence[Home], repo: str, stays_private: bool) -> None:
    """A copy in another private repo can be undone, so that gets only a notice."""
    if any(home.repo.lower() == repo.lower() for home in homes):
        return
    # A home that does not exist is a first push that never got through, or a release that was deleted.
    if home := next((home for home in reversed(homes) if find_repo(api, home.repo)), None):
        if not stays_private:
            raise InputError(
                f"this build belongs to {home.repo}, and {repo} would be public; type {_flags(*home)}, {_ON_PURPOSE}"
            )
        log.warning("This build belongs to %s, so %s gets a separate copy.", home.repo, repo)


def _flags(repo: str, keys_repo: str) -> str:
    return f"--repo {repo} --keys-repo {keys_repo}"

"""Sends one repo's part of a release, so that its main branch moves in one step."""

import logging
from collections.abc import Sequence
from functools import partial
from pathlib import Path

from huggingface_hub import CommitOperationAdd, CommitOperationDelete, HfApi
from huggingface_hub.utils import get_session, hf_raise_for_status  # type: ignore[attr-defined]

from ..errors import InputError
from ..storage.layout import README
from ..storage.requests import TransferError, transferring
from .planning import Change

MOST_FILES_A_COMMIT = 100  # as the Hub advises; a larger commit can time out
_STAGING = "(staged by grip push)"
log = logging.getLogger(__name__)


def validate_card(api: HfApi, change: Change) -> None:
    """The Hub would do this at the commit, by when the other half could have landed."""
    if isinstance(card := change.uploads.get(README), bytes):
        asked = {"content": card.decode(), "repoType": "dataset"}
        response = get_session().post(f"{api.endpoint}/api/validate-yaml", json=asked)
        if response.status_code == 400:
            reasons = "; ".join(str(error.get("message")) for error in response.json().get("errors", []))
            raise InputError(f"the Hub refuses the card of {change.remote.name}, so nothing was sent: {reasons}")
        hf_raise_for_status(response)


def upload(api: HfApi, change: Change) -> list[CommitOperationAdd]:
    log.info("Uploading %d files (%s) to %s.", len(change.uploads), size_of(change), change.remote.name)
    additions = [CommitOperationAdd(path, content) for path, content in change.uploads.items()]
    with transferring():
        api.preupload_lfs_files(change.remote.name, additions, repo_type="dataset")
    return additions


def size_of(change: Change) -> str:
    sizes = (file.stat().st_size if isinstance(file, Path) else len(file) for file in change.uploads.values())
    return f"{sum(sizes) / 1e6:.1f} MB"


def commit(api: HfApi, change: Change, additions: Sequence[CommitOperationAdd], title: str, description: str) -> str:
    """Returns the new head. Many files gather in a pull request, which readers do not see until it is merged."""
    repo, head = change.remote.name, change.remote.head
    operations = [*additions, *map(CommitOperationDelete, change.deletions)]
    first, *later = (operations[at : at + MOST_FILES_A_COMMIT] for at in range(0, len(operations), MOST_FILES_A_COMMIT))
    send = partial(api.create_commit, repo, commit_description=description, repo_type="dataset")
    if not later:
        return str(send(first, commit_message=title, parent_commit=head).oid)
    for stale in list(api.get_repo_discussions(repo, discussion_status="open", repo_type="dataset")):
        if stale.is_pull_request and stale.title.endswith(_STAGING):  # left by a push that was killed
            api.change_discussion_status(repo, stale.num, "closed", repo_type="dataset")
    request = send(first, commit_message=f"{title} {_STAGING}", parent_commit=head, create_pr=True)
    for batch in later:
        send(batch, commit_message=title, revision=request.pr_revision)
    if api.repo_info(repo, repo_type="dataset").sha != head:
        raise TransferError(412)  # a merge cannot name its parent, as a commit can
    api.merge_pull_request(repo, int(request.pr_num or 0), repo_type="dataset")
    return str(api.repo_info(repo, repo_type="dataset").sha)

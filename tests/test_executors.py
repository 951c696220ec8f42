"""The pool of worker processes."""

import os
from functools import partial

import pytest

from grip_datasets import GripError
from grip_datasets.executors import open_executor


@pytest.mark.parametrize(
    "wait",
    [lambda pool, task: list(pool.run([task])), lambda pool, task: pool.submit(task).result()],
    ids=["run", "one"],
)
def test_a_worker_that_dies_gives_a_clear_error(wait):
    with pytest.raises(GripError, match="a worker process died"), open_executor(workers=2) as pool:
        wait(pool, partial(os._exit, 1))

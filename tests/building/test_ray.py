"""A real local Ray."""

import os
import signal

import pytest
import ray

from grip_datasets import build
from grip_datasets.building.chunks import Chunk
from grip_datasets.executors import Executor
from support import DOMAINS, SECRET, snapshot


@pytest.fixture
def cluster():
    ray.init(
        address="local",
        num_cpus=2,
        include_dashboard=False,
        object_store_memory=200_000_000,
        _node_ip_address="127.0.0.1",
    )
    yield
    ray.shutdown()


def test_ray_gives_a_local_builds_rows_even_when_a_worker_is_killed(cluster, tmp_path, monkeypatch):
    local = build(tmp_path / "local", DOMAINS, 60, SECRET, workers=1).out
    killed = tmp_path / "killed"

    def die_once(chunk):
        def task():
            if isinstance(chunk, Chunk) and chunk.start and not killed.exists():
                killed.write_text(str(os.getpid()))
                os.kill(os.getpid(), signal.SIGKILL)
            return chunk()

        return task

    run = Executor.run
    monkeypatch.setattr(Executor, "run", lambda self, tasks: run(self, map(die_once, tasks)))
    monkeypatch.setattr(Chunk, "__call__", lambda self: pytest.fail("a chunk ran on the driver"))
    assert snapshot(build(tmp_path / "ray", DOMAINS, 60, SECRET, executor="ray").out) == snapshot(local)
    assert int(killed.read_text()) != os.getpid()

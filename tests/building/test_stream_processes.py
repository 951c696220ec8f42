"""The stream on two real accelerate processes. Run as a program, this file is one of them."""

import importlib.util
import json
import os
import socket
import subprocess
import sys

import pytest

from grip_datasets import Curriculum, stream

BATCH, GENERATIONS, STEPS = 4, 8, 3


def questions_of_each_step(rows):
    from accelerate import Accelerator, DataLoaderConfiguration
    from torch.utils.data import DataLoader

    accelerator = Accelerator(cpu=True, dataloader_config=DataLoaderConfiguration(dispatch_batches=False))
    loader = accelerator.prepare(DataLoader(rows, BATCH, collate_fn=lambda batch: [r["question_id"] for r in batch]))
    assert accelerator.num_processes == 2
    return [batch for _, batch in zip(range(STEPS), loader, strict=False)]


def questions_under_a_curriculum():
    """One process is always right and the other always wrong, and one reads ahead in a worker."""
    import torch.distributed as distributed
    from torch.utils.data import DataLoader

    rank, curriculum = distributed.get_rank(), Curriculum("gauge_reading")
    rows = stream(difficulty=curriculum, format="trl", levels=3)
    loader, seen = DataLoader(rows, 4, num_workers=rank, collate_fn=lambda batch: batch), []
    for _, batch in zip(range(12), loader, strict=False):
        own = batch[:3] if rank == 0 else batch[3:]
        columns = {name: [row[name] for row in own] for name in own[0]}
        curriculum.trl_reward(completions=columns["answer"] if rank == 0 else [""], **columns)
        seen += [(row["question_id"], row["rung"]) for row in batch]
    return seen, curriculum.state_dict()


def as_grpo_reads(rows):
    """TRL's trainer shuffles a stream, repeats each row, and takes neighbouring rows of all processes as a group."""
    return rows.shuffle(seed=42, buffer_size=4).map(
        lambda batch: {name: values * GENERATIONS for name, values in batch.items()}, batched=True, batch_size=1
    )


def test_a_grpo_group_has_one_question_and_plain_streams_share_none():
    if not importlib.util.find_spec("accelerate"):
        (pytest.fail if os.environ.get("CI") else pytest.skip)("this test needs the test-training extra")
    with socket.create_server(("127.0.0.1", 0)) as free:
        group = {"MASTER_ADDR": "127.0.0.1", "MASTER_PORT": str(free.getsockname()[1]), "WORLD_SIZE": "2"}
    group |= {"LOCAL_WORLD_SIZE": "2", "OMP_NUM_THREADS": "1", "GLOO_SOCKET_IFNAME": socket.if_indextoname(1)}
    processes = [
        subprocess.Popen(
            [sys.executable, __file__], env=os.environ | group | {"RANK": n, "LOCAL_RANK": n}, stdout=subprocess.PIPE
        )
        for n in "01"
    ]
    try:
        first, second = (json.loads(process.communicate(timeout=240)[0].splitlines()[-1]) for process in processes)
    finally:
        for process in processes:
            process.kill()
    groups = [set(ours + theirs) for ours, theirs in zip(first["trl"], second["trl"], strict=True)]
    assert [len(group) for group in groups] == [1] * STEPS and len(set().union(*groups)) == STEPS
    assert len({question for batch in first["plain"] + second["plain"] for question in batch}) == 2 * BATCH * STEPS
    assert first["curriculum"] == second["curriculum"] and len({rung for _, rung in first["curriculum"][0]}) > 2


if __name__ == "__main__":
    streams = {"trl": as_grpo_reads(stream("depth_height", format="trl")), "plain": stream("depth_height", 1)}
    found = {name: questions_of_each_step(rows) for name, rows in streams.items()}
    print(json.dumps(found | {"curriculum": questions_under_a_curriculum()}), flush=True)

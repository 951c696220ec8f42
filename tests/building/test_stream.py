from itertools import islice

import pytest
from datasets.distributed import split_dataset_by_node

from grip_datasets import InputError, build, grade, solve, stream
from support import DOMAINS, SECRET, rows_of


def pictures(rows, count=12):
    return [row["image_id"].rpartition("-")[2] for row in islice(rows, count)]


def test_rows_are_fresh_solvable_and_repeatable():
    rows = list(stream(DOMAINS, seed=1).take(24))
    assert [row["domain"] for row in rows[::6]] == DOMAINS * 2
    assert all(row["image"].mode == "RGB" and grade(solve(row), row["facts"]).score == 1 for row in rows)
    assert pictures(rows) == pictures(stream(DOMAINS, seed=1, validate=True)) != pictures(stream(DOMAINS))


def test_ranks_nodes_and_workers_get_different_items(monkeypatch):
    whole = stream("depth_height", seed=1, split="open")
    nodes = [split_dataset_by_node(whole, rank, 2) for rank in range(2)]
    parts = [node.shard(3, worker, contiguous=False) for node in nodes for worker in range(3)]
    monkeypatch.setenv("RANK", "1")
    parts.append(stream("depth_height", seed=1, split="open"))
    seen = [picture for part in parts for picture in pictures(part, 5)]
    assert len(set(seen)) == len(seen) == 35


def test_a_torch_dataloader_shards_the_stream():
    data = pytest.importorskip("torch.utils.data")
    loader = data.DataLoader(stream("depth_height", seed=1, split="open").remove_columns("image"), None, num_workers=2)
    assert len(set(pictures(loader, 20))) == 20


def test_no_item_repeats_a_build_of_the_same_seed(demo, tmp_path):
    dev = build(tmp_path, DOMAINS, 12, SECRET, answers="public", workers=1).out
    built = set(pictures(rows_of(demo) + rows_of(dev), None))
    assert not built & set(pictures(stream(DOMAINS, seed=SECRET, split="open"), 40))


@pytest.mark.parametrize("options", [{"domains": "nope"}, {"seed": -1}, {"split": "test"}, {"difficulty": "easy"}])
def test_bad_arguments_fail_at_once(options):
    with pytest.raises(InputError):
        stream(**{"domains": DOMAINS} | options)

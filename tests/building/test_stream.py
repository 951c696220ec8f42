import json
from collections import Counter
from itertools import islice

import pytest
from datasets import Dataset, Features, Image, interleave_datasets
from datasets.distributed import split_dataset_by_node

from grip_datasets import GripError, InputError, build, grade, solve, stream
from grip_datasets.drawing.png import decode
from grip_datasets.generation.items import Recipe, make_item
from grip_datasets.generation.registry import reader
from grip_datasets.rewards import trl_reward
from grip_datasets.streaming import rounds
from support import DOMAINS, SECRET, rows_of


def pictures(rows, count=12):
    return [row["image_id"].rpartition("-")[2] for row in islice(rows, count)]


def test_rows_are_fresh_solvable_and_repeatable():
    rows = list(stream(DOMAINS, seed=1).take(24))
    assert [row["domain"] for row in rows[::6]] == DOMAINS * 2
    assert all(row["image"].mode == "RGB" and grade(solve(row), row["facts"]).score == 1 for row in rows)
    assert pictures(rows) == pictures(stream(DOMAINS, seed=1, validate=True)) != pictures(stream(DOMAINS))


def test_the_rows_of_a_picture_have_images_of_their_own_in_a_plain_image_column():
    rows = iter(fresh := stream("depth_height", seed=1))
    first = next(rows)["image"]
    untouched = first.tobytes()
    first.paste("red", (0, 0, 50, 50))
    assert next(rows)["image"].tobytes() == untouched != first.tobytes()
    assert fresh.features["image"] == Image("RGB") == fresh.features["image"] != Image("L")
    assert Features.from_dict(fresh.features.to_dict()) == fresh.features
    stored = next(iter(fresh.cast_column("image", Image(decode=False))))["image"]["bytes"]
    assert decode(stored).tobytes() == untouched and next(iter(fresh.decode(False)))["image"]["bytes"] == stored
    mixed = interleave_datasets([fresh, Dataset.from_list([next(rows)], fresh.features).to_iterable_dataset()])
    assert [row["image"].tobytes() for row in mixed.take(2)] == [untouched] * 2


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


@pytest.mark.parametrize(
    "options",
    [
        {"domains": "nope"},
        {"seed": -1},
        {"split": "test"},
        {"difficulty": "easy"},
        {"difficulty": 10},
        {"difficulty": (4, 2)},
        {"levels": [6]},
        {"format": "verl"},
        {"domains": {"route": -1}},
        {"domains": {"route": 1, "ans_counting": 1}, "levels": 3},
        {"domains": {"route": 0}},
    ],
)
def test_bad_arguments_fail_at_once(options):
    with pytest.raises(InputError):
        stream(**{"domains": DOMAINS} | options)


def test_a_plain_list_gives_the_rows_of_the_first_release():
    expected = [
        make_item(Recipe(name, 1, purpose="stream-2-0"), index).image_id for index in (0, 1) for name in DOMAINS
    ]
    assert [row["image_id"] for row in stream(DOMAINS, 1, split="open", rank=2).take(4)] == expected


@pytest.mark.parametrize(("nodes", "workers"), [(1, 3), (2, 2), (3, 1), (1, 11)])
def test_any_number_of_nodes_and_workers_sees_each_item_once(nodes, workers):
    whole, each = stream("depth_height", 1, split="open").decode(False), 12 // (nodes * workers)
    parts = [
        split_dataset_by_node(whole, node, nodes).shard(workers, at) for node in range(nodes) for at in range(workers)
    ]
    assert sorted(seen for part in parts for seen in pictures(part, each)) == sorted(pictures(whole, each * len(parts)))


def test_a_stream_resumes_without_making_what_it_skips(monkeypatch):
    first, second = stream(DOMAINS, 1), stream(DOMAINS, 1)
    rows = iter(first)
    list(islice(rows, 45))
    second.load_state_dict(first.state_dict())
    expected, made = [row["question_id"] for row in islice(rows, 8)], []
    monkeypatch.setattr(rounds, "make_item", lambda *given: made.append(given) or make_item(*given))
    assert [row["question_id"] for row in islice(second, 8)] == expected and len(made) == 2


@pytest.mark.parametrize(("saved", "resumed"), [(None, None), (1, None), (SECRET, SECRET)])
def test_a_state_brings_its_items_and_keeps_a_secret_seed_out(saved, resumed):
    first, second, third = (stream("depth_height", seed, split="open") for seed in (saved, resumed, resumed))
    rows = iter(first)
    next(rows)
    state = json.dumps(first.state_dict())
    second.load_state_dict(json.loads(state))
    assert pictures(second, 2) == pictures(rows, 2) and str(SECRET) not in state
    third.load_state_dict(second.state_dict())
    assert pictures(third, 2) == pictures(rows, 2)


def test_a_state_without_its_secret_seed_is_refused():
    first, second = stream("depth_height", SECRET), stream("depth_height")
    second.load_state_dict(first.state_dict())
    with pytest.raises(InputError, match="pass that stream's `seed`"):
        next(iter(second))


def test_a_state_saved_by_0_2_resumes():
    rows = stream("depth_height", 1, split="open")
    expected = pictures(rows, 3)[2:]
    pictures(rows, 2)

    def as_before(part):
        return {name: value for name, value in part.items() if name not in ("seed", "shuffles")}

    rows.load_state_dict(json.loads(json.dumps(rows.state_dict()), object_hook=as_before))
    assert pictures(rows, 1) == expected


@pytest.mark.parametrize("options", [{"levels": (3, 4, 5)}, {"split": "open"}])
def test_a_named_domain_is_never_dropped_silently(options):
    with pytest.raises(InputError, match=r"ans_counting has no questions .* only level"):
        stream(["ans_counting", "clock_reading"], **options)
    assert next(iter(stream({"ans_counting": 0, "clock_reading": 1}, **options)))["domain"] == "clock_reading"


def test_weights_are_shares_of_rows():
    shares = Counter(
        row["domain"] for row in stream({"depth_height": 3, "ans_counting": 1}, 1, difficulty=1).decode(False).take(240)
    )
    assert shares["ans_counting"] == pytest.approx(60, abs=6)


def test_a_curriculum_for_trl_is_one_call_and_the_same_on_every_rank(monkeypatch, caplog):
    def rows():
        return list(
            stream({"route": 3, "gauge_reading": 1}, difficulty=(2, 6), levels=(3, 4, 5), format="trl").take(60)
        )

    first = rows()
    monkeypatch.setenv("RANK", "1")
    assert pictures(rows(), 60) == pictures(first, 60) and "stop below rung 6" in caplog.text
    assert {row["level"] for row in first} == {3, 4, 5} and {row["rung"] for row in first} == {2, 3, 4, 5, 6}
    assert first[0]["prompt"][0]["role"] == "user" and first[0]["image"].mode == "RGB"
    assert trl_reward(
        completions=[[{"role": "assistant", "content": first[0]["answer"]}]], facts=[first[0]["facts"]]
    ) == [1]


def test_a_shuffled_stream_and_a_later_epoch_have_items_of_their_own():
    rows = stream("depth_height", 1, split="open")
    seen = pictures(rows, 4) + pictures(rows.shuffle(seed=0, buffer_size=2), 4)
    rows.set_epoch(1)
    assert len({*seen, *pictures(rows, 4)}) == 12


def test_a_domain_that_keeps_failing_stops_the_stream(monkeypatch):
    monkeypatch.setattr(reader("depth_height"), "read", lambda pixels: None)
    with pytest.raises(GripError, match="depth_height: the reader has disputed 10 of 10"):
        list(stream(DOMAINS, 1, validate=True).take(1000))

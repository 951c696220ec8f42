from concurrent.futures import ThreadPoolExecutor

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from grip_datasets import InputError, grade
from grip_datasets.records import facts
from grip_datasets.records.replies import ask_for_reply, write_reply

WORDS = ["A", "B", "C", "left", "upper-left", "not convex", "convex", "2-fold", "none of them"]
words = st.lists(st.sampled_from(WORDS[:-1]), unique=True)
numbers = st.floats(-1e5, 1e5)
any_fact = st.one_of(
    st.builds(facts.integer, st.integers(-999, 9999)),
    st.builds(facts.number, numbers, st.just(0.5)),
    st.builds(facts.angle, numbers, st.just(10)),
    st.builds(facts.label, st.sampled_from(WORDS), st.just(WORDS)),
    st.builds(facts.subset, words, st.just(WORDS[:-1])),
    st.builds(facts.ordering, words.filter(bool), st.just(WORDS)),
    st.builds(facts.time, st.integers(0, 23), st.integers(0, 59)),
    st.builds(facts.point, st.integers(-10, 10), st.integers(-20, 20).map(lambda n: n / 2)),
)
keys = st.lists(any_fact, min_size=1, max_size=3).map(
    lambda key: key if len(key) == 1 else [fact.named(f"part_{name}") for fact, name in zip(key, "xyz", strict=False)]
)
PIECES = [
    "Answer:",
    "part_x:",
    "Confidence:",
    "\\boxed{",
    "}",
    "<think>",
    "</think>",
    "\n",
    " or ",
    "A",
    "7",
    "-",
    "/",
    "0",
]
PIECES += [
    "(",
    ")",
    ",",
    ".",
    "9" * 380,
    "√",
    "e",
    ":",
    "none",
    '"',
    "[",
    "]",
    "left",
    "=",
    "%",
    "²",
    "٣",
    "İ",
    "\u017f",
    "one",
]
quick = settings(max_examples=300, derandomize=True, deadline=None, database=None)


@quick
@given(keys)
def test_a_keys_own_reply_earns_full_marks(key):
    assert grade(write_reply({fact.name: fact.value for fact in key}), facts.dump_facts(key)).score == 1


@quick
@given(keys)
def test_echoing_the_reply_format_earns_nothing(key):
    assert grade(ask_for_reply(key, confidence=True), facts.dump_facts(key)).score == 0


@quick
@given(keys, st.lists(st.sampled_from(PIECES) | st.text(max_size=3), max_size=14).map("".join))
def test_any_text_gets_a_verdict(key, reply):
    result = grade(reply, facts.dump_facts(key))
    assert result.verdict in ("correct", "wrong", "unparsed") and 0 <= (result.confidence or 0) <= 1


@pytest.mark.parametrize("piece", ["Answer: 1 ", "\\boxed{", "<think>x</think>", "9", " ", "(", "the answer is ", "\n"])
def test_a_megabyte_before_the_answer_changes_nothing(piece):
    reply = piece * (1_000_000 // len(piece)) + "\nAnswer: 7"
    assert grade(reply, [{"name": "answer", "type": "integer", "value": 7}]).verdict == "correct"


LOOPS = [
    *PIECES[:5],
    *PIECES[7:18],
    "$\\boxed{7}$, ",
    "| a ",
    "\\frac",
    "it's ",
    "No, ",
    "1 + ",
    "2 x ",
    "\u0301\u0316",
    "或",
]
LOOPS += ["3:1", "5,8 ", "90 ccw ", "4:00 and ", "A-", "A: no, ", "(wait, ", "{{"]
LOOPS += ["annotation: [", "Actually, ", "N 1", "the ", "'", "1,000", "<|begin_of_box|>", "so ", "\\"]


@settings(quick, max_examples=150)
@given(keys, st.lists(st.sampled_from(LOOPS), min_size=1, max_size=4).map("".join), st.integers(30, 400))
def test_a_looping_model_gets_a_verdict_and_its_last_answer_counts(key, fragment, repeats):
    """A pattern that backtracks without bound never returns from the first line."""
    assert grade(fragment * repeats, facts.dump_facts(key)).verdict in ("correct", "wrong", "unparsed")
    answer = write_reply({fact.name: fact.value for fact in key})
    assert grade(f"{fragment * repeats}.\n\n{answer}", facts.dump_facts(key)).score == 1


def test_threads_agree_with_one_thread():
    cases = [
        (f"Answer: w{n % 7}", facts.dump_facts([facts.label(f"w{n % 5}", [f"w{i}" for i in range(n % 50 + 5)])]))
        for n in range(500)
    ]
    with ThreadPoolExecutor(8) as pool:
        assert list(pool.map(lambda case: grade(*case), cases)) == [grade(*case) for case in cases]


@pytest.mark.parametrize(
    "key",
    [
        "not json",
        "[]",
        None,
        [{"name": "answer", "type": "integer"}],
        [{"name": "answer", "type": "colour", "value": "red"}],
        [{"name": "answer", "type": "integer", "value": "3"}],
        [{"name": "answer", "type": "integer", "value": True}],
        [{"name": "answer", "type": "number", "value": 3, "tolerance": -1}],
        [{"name": "answer", "type": "label", "value": "E", "vocabulary": ["A", "B"]}],
        [{"name": "answer", "type": "set", "value": ["A"]}],
        [{"name": "answer", "type": "time", "value": "8:75"}],
        [{"name": "a", "type": "integer", "value": 1}] * 2,
    ],
)
def test_a_bad_key_raises(key):
    with pytest.raises(InputError, match="bad key"):
        grade("Answer: 3", key)

import json
import math
import random

import pytest

from grip_builders.shared.trials import RATIOS
from grip_datasets import build
from grip_datasets.scoring.number_sense import fit_weber
from grip_datasets.storage.sources import open_source
from support import write_replies


def sees_more_on_the_left(rng, left, right, fraction):
    """An observer whose estimate of n has a standard deviation of fraction x n."""
    return rng.gauss(left, fraction * left) > rng.gauss(right, fraction * right)


@pytest.mark.parametrize("fraction", [0.08, 0.2, 0.5])
def test_the_weber_fraction_of_a_simulated_observer_is_recovered(fraction):
    rng, fits = random.Random(1), []
    for _ in range(40):
        fits.append(fit_weber([(b, a, sees_more_on_the_left(rng, b, a, fraction)) for a, b in RATIOS * 80]))
    assert math.exp(sum(math.log(fit["fraction"]) for fit in fits) / 40) == pytest.approx(fraction, rel=0.06)
    assert sum(fit["interval"][0] <= fraction <= fit["interval"][1] for fit in fits) >= 35
    assert not any(fit["at_limit"] for fit in fits)


def test_a_perfect_observer_has_no_bounded_fraction():
    assert fit_weber([(a, b, True) for a, b in RATIOS * 20])["at_limit"]


def test_scores_by_condition_with_their_plots(tmp_path, grip, browser):
    out = build(tmp_path / "out", ["ans_controlled", "ans_counting"], 40, 1, workers=1).out
    replies = {}
    for item in open_source(out).items("ans_controlled"):
        given = json.loads(item.scene["conditions"])
        replies[item.keys[0]["question_id"]] = (
            "left" if given["left_surface_area"] > given["right_surface_area"] else "right"
        )
    for item in open_source(out).items("ans_counting"):
        replies[item.keys[0]["question_id"]] = str(min(json.loads(item.scene["conditions"])["count"], 10))
    command = ("score", write_replies(tmp_path / "r.jsonl", replies), "--keys", out)
    result = json.loads(grip(*command, "--json", "--html", tmp_path / "r.html").out)["number_sense"]

    by_area = result["ans_controlled"]["by_condition"]["surface_area"]
    assert (by_area["congruent"]["accuracy"], by_area["incongruent"]["accuracy"]) == (1, 0)
    assert all(row["mean_error"] == min(0, 10 - row["count"]) for row in result["ans_counting"]["counting_error"])
    assert "Weber fraction" in grip(*command).out
    page = browser.new_page()
    page.goto((tmp_path / "r.html").as_uri())
    assert page.locator("svg[aria-label^='Accuracy by ratio'] circle").count() == len(
        result["ans_controlled"]["by_condition"]["ratio"]
    )
    assert page.locator("svg[aria-label^='Counting error'] circle").count() == len(
        result["ans_counting"]["counting_error"]
    )

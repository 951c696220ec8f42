"""Every built-in domain keeps the contract that plug-ins keep, and has a ladder."""

import json
import re
from pathlib import Path

import pytest

from grip_datasets.audit.baselines import shipped_baselines
from grip_datasets.audit.contract import Contract
from grip_datasets.generation.descriptions import can_describe
from grip_datasets.generation.registry import builder, domains

TALL = {
    "cube_net": 10,
    "orthographic": 9,
    "physical_stability": 7,
    "compass_bearing": 10,
    "shadow_inference": 8,
    **dict.fromkeys(["hex_pathfinding", "laser_mirror", "route", "symmetry_pattern"], 10),
    **dict.fromkeys(["ans_counting", "cube_structure", "embedded_figures", "gear_train", "impossible_object"], 7),
    **dict.fromkeys(["line_intersection", "overlap_circles", "overlap_grid"], 7),
    **{"clock_reading": 8, "coordinate_geometry": 10, "depth_height": 8, "fold_punch": 10, "rotation_matching": 10},
}


class BuiltIn(Contract):
    pins = Path(__file__).parent / "pins"

    @pytest.fixture(autouse=True)
    def use_photos(self, photos):
        self.photos = str(photos) if builder(self.domain).photos == "required" else None

    def test_a_drawn_domain_has_its_rungs_and_levels(self):
        if not self.photos:
            assert set(range(1, TALL.get(self.domain, 4) + 1)) <= builder(self.domain).rungs.keys()
        assert len(self.items(3)[0].rows) == (1 if builder(self.domain).family == "number_sense" else 6)

    def test_a_drawn_domain_has_solutions_descriptions_and_fresh_baselines(self):
        if self.photos:
            pytest.skip("pictures made from photos have none")
        assert can_describe(self.domain) and all(row["solution"] for row in self.items(3)[0].rows)
        for row in (row for items in self.ladder().values() for item in items for row in item.rows):
            working = row["solution"].removesuffix(row["answer"])
            fine = re.findall(r"\d+\.\d\d+", row["answer"]) if "[[" not in row["answer"] else []
            assert all(number in working for number in fine), f"digits from nowhere: {row['solution']}"
        pinned = json.loads((self.pins / f"{self.domain}.json").read_text())["rungs"]
        shipped = shipped_baselines(self.domain, builder(self.domain).version)
        advice = f"run `python benchmarks/ship_baselines.py {self.domain}`"
        assert {str(rung): held["pin"] for rung, held in shipped.items()} == pinned, advice


# A class a domain keeps its items in one worker's cache.
globals().update({f"Test_{name}": type(f"Test_{name}", (BuiltIn,), {"domain": name}) for name in domains()})

"""Every built-in domain keeps the contract that plug-ins keep, and has a ladder."""

from pathlib import Path

import pytest

from grip_datasets.audit.contract import Contract
from grip_datasets.generation.registry import builder, domains

TALL = {
    "physical_stability": 7,
    "compass_bearing": 8,
    "shadow_inference": 8,
    **dict.fromkeys(["hex_pathfinding", "laser_mirror", "route", "symmetry_pattern"], 10),
    **dict.fromkeys(["ans_counting", "cube_structure", "embedded_figures", "gear_train", "impossible_object"], 7),
    **dict.fromkeys(["line_intersection", "overlap_circles", "overlap_grid"], 7),
    **{"clock_reading": 8, "coordinate_geometry": 9, "depth_height": 8, "fold_punch": 7, "rotation_matching": 9},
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


# A class a domain keeps its items in one worker's cache.
globals().update({f"Test_{name}": type(f"Test_{name}", (BuiltIn,), {"domain": name}) for name in domains()})

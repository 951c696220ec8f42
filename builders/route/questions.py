"""The question that both designs ask."""

from grip_datasets.generation import Template

STATIONS = Template("station_count", 1, "How many lettered stations are around the frame?")

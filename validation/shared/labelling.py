"""Finds the connected parts of a mask from its runs, which are far fewer than the pixels that OpenCV would label."""

from collections.abc import Iterator
from typing import Any

import numpy as np
from numpy.typing import NDArray

from grip_datasets.compiling import compiled

Runs = NDArray[np.int32]  # the row, first column and end of each stretch of set pixels, in reading order
Part = tuple[int, int, int, int, int, tuple[float, float], NDArray[np.bool_]]


def connected_parts(mask: NDArray[Any], least_area: int, connectivity: int) -> Iterator[Part]:
    """The box, area, centre and own pixels of each part that is large enough, by its first pixel."""
    runs = _find_runs(np.ascontiguousarray(mask).view(np.uint8))
    owners = _join(runs, {4: 0, 8: 1}[connectivity])
    table = _measure(runs, owners, least_area)
    cells, start = _paint(runs, owners, table), 0
    for _, left, top, right, bottom, area, x_sum, y_sum in table.tolist():
        end = start + (bottom - top) * (right - left)
        own, start = cells[start:end].reshape(bottom - top, right - left), end
        yield left, top, right, bottom, area, (x_sum / 2 / area, y_sum / 2 / area), own


@compiled
def _find_runs(mask: NDArray[np.uint8]) -> Runs:
    height, width = mask.shape
    runs, count = np.empty((height * (width // 2 + 1), 3), np.int32), 0
    is_set, is_edge = np.zeros(width + 2, np.uint8), np.zeros(width // 8 * 8 + 8, np.uint8)
    by_eight, edges = is_edge.view(np.uint64), np.empty(len(is_edge) + 1, np.int32)
    for y in range(height):
        row, found = mask[y], 0
        for x in range(width):  # without a branch, this loop and the next become vector code
            is_set[x + 1] = row[x] != 0
        for x in range(width + 1):
            is_edge[x] = is_set[x] ^ is_set[x + 1]
        for eight in range(len(by_eight)):
            if by_eight[eight]:
                for x in range(8 * eight, 8 * eight + 8):
                    edges[found] = x
                    found += is_edge[x]
        for edge in range(0, found, 2):
            runs[count, 0], runs[count, 1], runs[count, 2] = y, edges[edge], edges[edge + 1]
            count += 1
    return runs[:count].copy()


@compiled
def _join(runs: Runs, reach: int) -> NDArray[np.intp]:
    """The number of each run's part. With a `reach` of 1, runs that meet at a corner touch."""
    earlier = np.arange(len(runs))  # a run of the same part; the part's first run names itself

    def first_of(run: int) -> int:
        while earlier[run] != run:
            earlier[run] = earlier[earlier[run]]
            run = earlier[run]
        return run

    above = 0
    for run in range(len(runs)):
        y, start, end = runs[run, 0], runs[run, 1] - reach, runs[run, 2] + reach
        while runs[above, 0] < y - 1 or (runs[above, 0] < y and runs[above, 2] <= start):
            above += 1
        other = above
        while runs[other, 0] < y and runs[other, 1] < end:
            ours, theirs = first_of(run), first_of(other)
            earlier[max(ours, theirs)] = min(ours, theirs)
            other += 1
    owners, count = np.empty_like(earlier), 0
    for run in range(len(runs)):
        owners[run] = count if earlier[run] == run else owners[earlier[run]]
        count += earlier[run] == run
    return owners


@compiled
def _measure(runs: Runs, owners: NDArray[np.intp], least_area: int) -> NDArray[np.int64]:
    """For each part that is large enough: its number, box and area, and twice the sums of its pixels' x and y."""
    count = owners.max() + 1 if len(owners) else 0
    columns = np.zeros((8, count), np.int64)
    number, left, top, right, bottom, area, x_sum, y_sum = columns
    number[:], left[:], top[:] = np.arange(count), 2**31, 2**31
    for run, part in enumerate(owners):
        y, start, end = runs[run, 0], runs[run, 1], runs[run, 2]
        left[part], top[part] = min(left[part], start), min(top[part], y)
        right[part], bottom[part] = max(right[part], end), y + 1
        area[part] += end - start
        x_sum[part] += (end - start) * (end + start)
        y_sum[part] += (end - start) * (2 * y + 1)
    return np.asarray(columns.T[area >= least_area])


@compiled
def _paint(runs: Runs, owners: NDArray[np.intp], table: NDArray[np.int64]) -> NDArray[np.bool_]:
    """The boxes of the table's parts, one after another, each with its own runs set."""
    widths, origins, size = np.zeros_like(owners), np.zeros_like(owners), 0
    for part, left, top, right, bottom in table[:, :5]:
        widths[part], origins[part] = right - left, size - top * (right - left) - left
        size += (bottom - top) * (right - left)
    cells = np.zeros(size, np.bool_)
    for run, part in enumerate(owners):
        if widths[part]:
            row = origins[part] + runs[run, 0] * widths[part]
            cells[row + runs[run, 1] : row + runs[run, 2]] = True
    return cells

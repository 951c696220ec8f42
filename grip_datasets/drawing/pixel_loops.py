"""The compiled loops that visit every pixel of a picture as it is encoded or decoded."""

import numpy as np
from numpy.typing import NDArray

from ..compiling import compiled

BLEND = 1 << 24  # added to the code of a pixel whose cells differ; a colour's code is 0xRRGGBB


@compiled
def take_runs(rows: NDArray[np.uint32], colours: NDArray[np.int64]) -> tuple[NDArray[np.int32], NDArray[np.int32]]:
    """Erases the picture, and gives the length and code of each run of like pixels. A blend is a run of one."""
    height, _, width = rows.shape
    lengths, codes, count = np.empty(height * width, np.int32), np.empty(height * width, np.int32), 0
    is_blend, is_start = np.empty(width, np.uint8), np.zeros((width + 7) // 8 * 8, np.uint8)
    is_start[0], by_eight, starts = 1, is_start.view(np.uint64), np.empty(len(is_start) + 1, np.uintp)
    own = colours[:, 0] << 16 | colours[:, 1] << 8 | colours[:, 2]
    spread = colours[:, 0] << 32 | colours[:, 1] << 16 | colours[:, 2]  # so that sixteen sum without carrying

    def mean(fours: tuple[int, ...]) -> int:
        total = 0x0008_0008_0008  # half of sixteen rounds each channel
        for four in fours:
            total += spread[four & 255] + spread[four >> 8 & 255] + spread[four >> 16 & 255] + spread[four >> 24]
        total >>= 4
        return (total >> 16 & 0xFF0000) | (total >> 8 & 0xFF00) | (total & 0xFF)

    for y in range(height):
        a, b, c, d, runs = rows[y, 0], rows[y, 1], rows[y, 2], rows[y, 3], 0
        for x in range(width):  # without a branch, this loop and the next become vector code
            plain = (a[x] & 255) * 0x01010101
            is_blend[x] = np.uint32((a[x] ^ plain) | (b[x] ^ plain) | (c[x] ^ plain) | (d[x] ^ plain)) != 0
        for x in range(width - 1):
            is_start[x + 1] = is_blend[x] | is_blend[x + 1] | (a[x] != a[x + 1])
        for eight in range(len(by_eight)):
            if by_eight[eight]:
                for x in range(8 * eight, 8 * eight + 8):
                    starts[runs] = x
                    runs += is_start[x]
        starts[runs] = width
        for run in range(runs):
            at = starts[run]
            lengths[count] = starts[run + 1] - at
            codes[count] = BLEND + mean((a[at], b[at], c[at], d[at])) if is_blend[at] else own[a[at] & 255]
            count += 1
        if runs > 1 or a[0] or is_blend[0]:
            rows[y] = 0  # now, while it is in the CPU's cache
    return lengths[:count].copy(), codes[:count].copy()


@compiled
def scanlines(values: NDArray[np.uint8], lengths: NDArray[np.int32], height: int, width: int) -> NDArray[np.uint8]:
    """The runs as a PNG's rows, each of which starts with its filter type, 0. No run may pass the end of a row."""
    rows, run = np.zeros((height, width + 1), np.uint8), 0
    for y in range(height):
        row, x = rows[y], np.uintp(1)  # numba tests a signed index for wrapping round, at every pixel
        while x <= width:
            value, end = values[run], x + np.uintp(lengths[run])
            for at in range(x, end):
                row[at] = value
            x, run = end, run + 1
    return rows


@compiled
def look_up(fours: NDArray[np.uint32], palette: NDArray[np.uint8]) -> NDArray[np.uint32]:
    """Four palette indices become three words of RGB. Most fours repeat the one before."""
    words, wide = np.empty((len(fours), 3), np.uint32), palette.astype(np.int64)
    colours = wide[:, 0] | wide[:, 1] << 8 | wide[:, 2] << 16
    latest, first, second, third = -1, 0, 0, 0
    for at, four in enumerate(fours):
        if four != latest:
            a, b, c, d = colours[four & 255], colours[four >> 8 & 255], colours[four >> 16 & 255], colours[four >> 24]
            latest, first, second, third = four, a | b << 24, b >> 8 | c << 16, c >> 16 | d << 8
        words[at, 0], words[at, 1], words[at, 2] = first, second, third
    return words

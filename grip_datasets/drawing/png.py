"""Turns a canvas of colour indices into a palette PNG, and a picture back into pixels."""

import base64
import io
import struct
from collections.abc import Sequence
from typing import Any

import cv2
import numpy as np
from numpy.typing import NDArray
from PIL import Image
from zlib_ng import zlib_ng

from ..compiling import compiled
from .palette import Colour

SCALE = 4  # one row of a pixel's cells is exactly one uint32
_PALETTE_SIZE = 256
_SIGNATURE = b"\x89PNG\r\n\x1a\n"
_CODE_SHIFTS = np.array([16, 8, 0])  # a colour's code is 0xRRGGBB
_BLEND = 1 << 24  # added to the code of a pixel whose cells differ
_AS_STORED = cv2.IMREAD_COLOR_RGB | cv2.IMREAD_IGNORE_ORIENTATION


def encode(cells: NDArray[np.uint8], colours: Sequence[Colour]) -> bytes:
    """Leaves the cells blank. The palette is sorted and there is no metadata, so nothing shows the drawing order."""
    height, width = len(cells) // SCALE, cells.shape[1] // SCALE
    lengths, codes = _find_runs(cells.view(np.uint32).reshape(height, SCALE, width), np.array(colours, np.int64))
    shown, uses = np.unique(codes, return_counts=True)
    fills, blends = shown[shown < _BLEND], shown[shown >= _BLEND] - _BLEND
    fitted = np.concatenate([fills, _fit_palette(fills, blends, uses[len(fills) :])])
    palette = np.array(sorted(set(fitted.tolist())))
    place_of = np.empty(_BLEND, np.uint8)  # by colour; only the entries that are set are read
    place_of[shown & 0xFFFFFF] = np.searchsorted(palette, fitted)
    pixels = place_of.take(codes & 0xFFFFFF).repeat(lengths).reshape(height, width)
    return _write_png(pixels, _channels(palette).astype(np.uint8).tobytes())


def _write_png(pixels: NDArray[Any], palette: bytes) -> bytes:
    """Ids hash these bytes, so they never change. This takes a quarter of Pillow's time, and gives a smaller file."""
    rows = cv2.copyMakeBorder(pixels, 0, 0, 1, 0, cv2.BORDER_CONSTANT)  # a row starts with its filter type, 0
    (height, width), compressed = pixels.shape, zlib_ng.compress(rows.data, 5)
    header = struct.pack(">IIBBBBB", width, height, 8, 3, 0, 0, 0)  # 8-bit palette indices, not interlaced
    chunks = (b"IHDR" + header, b"PLTE" + palette, b"IDAT" + compressed, b"IEND")
    return _SIGNATURE + b"".join((len(c) - 4).to_bytes(4) + c + zlib_ng.crc32(c).to_bytes(4) for c in chunks)


def decode(picture: bytes) -> NDArray[np.uint8]:
    """Height x width x RGB."""
    pixels = cv2.imdecode(np.frombuffer(picture, np.uint8), _AS_STORED) if picture else None
    if pixels is None:
        raise OSError("the picture cannot be decoded")
    return np.asarray(pixels, np.uint8)


def picture_size(picture: bytes) -> tuple[int, int]:
    """Width and height."""
    return Image.open(io.BytesIO(picture)).size


def picture_format(picture: bytes) -> str:
    """Drawn pictures are PNG, and photos are JPEG."""
    return "png" if picture.startswith(_SIGNATURE) else "jpeg"


def data_uri(picture: bytes) -> str:
    return f"data:image/{picture_format(picture)};base64,{base64.b64encode(picture).decode()}"


@compiled
def _find_runs(rows: NDArray[np.uint32], colours: NDArray[np.int64]) -> tuple[NDArray[np.intp], NDArray[np.int32]]:
    """Erases the picture, and gives the length and code of each run of like pixels. A blend is a run of one."""
    height, _, width = rows.shape
    lengths, codes, count = np.empty(height * width, np.int32), np.empty(height * width, np.int32), 0
    is_blend, is_start = np.empty(width, np.uint8), np.zeros((width + 7) // 8 * 8, np.uint8)
    is_start[0], by_eight, starts = 1, is_start.view(np.uint64), np.empty(len(is_start) + 1, np.uintp)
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
            codes[count] = _BLEND * is_blend[at] + mean((a[at], b[at], c[at], d[at]))
            count += 1
        if runs > 1 or a[0] or is_blend[0]:
            rows[y] = 0  # now, while it is in the CPU's cache
    return lengths[:count].astype(np.intp), codes[:count].copy()


def _fit_palette(fills: NDArray[np.int32], blends: NDArray[np.int32], uses: NDArray[np.intp]) -> NDArray[np.int32]:
    """Replace the rarest edge blends by their nearest kept colour until all fit one palette. Fills stay exact."""
    room = _PALETTE_SIZE - len(fills)
    if len(blends) <= room:
        return blends
    by_use = np.argsort(-uses, kind="stable")
    kept = np.concatenate([fills, blends[by_use[:room]]])
    rare, near = _channels(blends[by_use[room:]]).astype(np.float32), _channels(kept).astype(np.float32)
    fitted = blends.copy()
    fitted[by_use[room:]] = kept[((near**2).sum(axis=1) - 2 * rare @ near.T).argmin(axis=1)]
    return fitted


def _channels(codes: NDArray[np.int32]) -> NDArray[np.int64]:
    channels: NDArray[np.int64] = (codes[:, None] >> _CODE_SHIFTS) & 255
    return channels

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
_EDGE = _PALETTE_SIZE - 1  # an index that no fill has
_SIGNATURE = b"\x89PNG\r\n\x1a\n"
_CODE_SHIFTS = np.array([16, 8, 0])
_SUM_SHIFTS = 2 * _CODE_SHIFTS  # channels lie 16 bits apart, so that sixteen colours sum without carrying


def encode(cells: NDArray[np.uint8], colours: Sequence[Colour]) -> bytes:
    """The palette is sorted and there is no metadata, so the file shows nothing of the drawing order."""
    fills, packed = np.array(colours, np.int64), np.zeros(_PALETTE_SIZE, np.int64)
    packed[: len(fills)] = (fills << _SUM_SHIFTS).sum(axis=1)
    indices, (edges, averages) = _shrink(cells.view(np.uint32).reshape(len(cells) // SCALE, SCALE, -1), packed)
    blends, uses = np.unique(averages, return_counts=True)

    plain = indices.tobytes()
    shown = [index for index in range(len(colours)) if index in plain]  # a colour that is wholly covered stays out
    codes = (fills[shown] << _CODE_SHIFTS).sum(axis=1).astype(np.int32)
    fitted = _fit_palette(codes, blends, uses)
    palette = np.array(sorted({*codes.tolist(), *fitted.tolist()}), np.int32)
    renumber = np.zeros(_PALETTE_SIZE, np.uint8)
    renumber[shown] = np.searchsorted(palette, codes)
    pixels = cv2.LUT(indices, renumber)
    place_of = np.empty(1 << 24, np.uint8)  # by colour; only the entries that are set are read
    place_of[blends] = np.searchsorted(palette, fitted)
    pixels.put(edges, place_of.take(averages))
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
    return np.asarray(Image.open(io.BytesIO(picture)).convert("RGB"))


def picture_size(picture: bytes) -> tuple[int, int]:
    """Width and height."""
    return Image.open(io.BytesIO(picture)).size


def picture_format(picture: bytes) -> str:
    """Drawn pictures are PNG, and photos are JPEG."""
    return "png" if picture.startswith(_SIGNATURE) else "jpeg"


def data_uri(picture: bytes) -> str:
    return f"data:image/{picture_format(picture)};base64,{base64.b64encode(picture).decode()}"


@compiled
def _shrink(rows: NDArray[np.uint32], packed: NDArray[np.int64]) -> tuple[NDArray[np.uint8], NDArray[np.int32]]:
    """Each pixel's index, or _EDGE where its cells differ. Then the edges' flat positions, and means as 0xRRGGBB."""
    height, _, width = rows.shape
    indices, edges, count = np.empty((height, width), np.uint8), np.empty((2, height * width), np.int32), 0
    mixed = np.zeros(-(-width // 8) * 8, np.uint8)
    mixed_by_eight = mixed.view(np.uint64)
    for y in range(height):
        a, b, c, d, row = rows[y, 0], rows[y, 1], rows[y, 2], rows[y, 3], indices[y]
        for x in range(width):  # without a branch, this becomes vector code
            plain = (a[x] & 255) * 0x01010101
            row[x], mixed[x] = a[x], np.uint32((a[x] ^ plain) | (b[x] ^ plain) | (c[x] ^ plain) | (d[x] ^ plain)) != 0
        for eight in range(len(mixed_by_eight)):
            for x in range(8 * eight, 8 * eight + 8 * (mixed_by_eight[eight] != 0)):
                if mixed[x]:
                    total = 0x0008_0008_0008  # rounds each channel
                    for four in (a[x], b[x], c[x], d[x]):
                        for shift in (0, 8, 16, 24):
                            total += packed[four >> shift & 255]
                    mean = (total >> 20 & 0xFF0000) | (total >> 12 & 0xFF00) | (total >> 4 & 0xFF)
                    row[x], edges[0, count], edges[1, count] = _EDGE, y * width + x, mean
                    count += 1
    return indices, edges[:, :count].copy()


def _fit_palette(fills: NDArray[np.int32], blends: NDArray[np.int32], uses: NDArray[np.intp]) -> NDArray[np.int32]:
    """Replace the rarest edge blends by their nearest kept colour until all fit one palette. Fills stay exact."""
    room = _PALETTE_SIZE - len(fills)
    if len(blends) <= room:
        return blends
    by_use = np.argsort(-uses, kind="stable")
    kept = np.concatenate([np.sort(fills), blends[by_use[:room]]])
    rare, near = _channels(blends[by_use[room:]]).astype(np.float32), _channels(kept).astype(np.float32)
    fitted = blends.copy()
    fitted[by_use[room:]] = kept[((near**2).sum(axis=1) - 2 * rare @ near.T).argmin(axis=1)]
    return fitted


def _channels(codes: NDArray[np.int32]) -> NDArray[np.int64]:
    channels: NDArray[np.int64] = (codes[:, None] >> _CODE_SHIFTS) & 255
    return channels

"""Turns a canvas of colour indices into a palette PNG, and a picture back into pixels."""

import base64
import io
import struct
from collections.abc import Sequence

import numpy as np
from numpy.typing import NDArray
from PIL import Image
from zlib_ng import zlib_ng

from .palette import Colour
from .pixel_loops import BLEND, look_up, scanlines, take_runs

SCALE = 4  # one row of a pixel's cells is exactly one uint32
_PALETTE_SIZE = 256
_SIGNATURE = b"\x89PNG\r\n\x1a\n"
_CODE_SHIFTS = np.array([16, 8, 0])  # a colour's code is 0xRRGGBB


def encode(cells: NDArray[np.uint8], colours: Sequence[Colour]) -> bytes:
    """Leaves the cells blank. The palette is sorted and there is no metadata, so nothing shows the drawing order."""
    height, width = len(cells) // SCALE, cells.shape[1] // SCALE
    lengths, codes = take_runs(cells.view(np.uint32).reshape(height, SCALE, width), np.array(colours, np.int64))
    shown, uses = np.unique(codes, return_counts=True)
    fills, blends = shown[shown < BLEND], shown[shown >= BLEND] - BLEND
    fitted = np.concatenate([fills, _fit_palette(fills, blends, uses[len(fills) :])])
    palette = np.array(sorted(set(fitted.tolist())))
    place_of = np.empty(BLEND, np.uint8)  # by colour; only the entries that are set are read
    place_of[shown & 0xFFFFFF] = np.searchsorted(palette, fitted)
    rows = scanlines(place_of.take(codes & 0xFFFFFF), lengths, height, width)
    return _write_png(rows, _channels(palette).astype(np.uint8).tobytes())


def _write_png(rows: NDArray[np.uint8], palette: bytes) -> bytes:
    """Ids hash these bytes, so they never change. This takes a quarter of Pillow's time, and gives a smaller file."""
    height, width, compressed = len(rows), rows.shape[1] - 1, zlib_ng.compress(rows.data, 5)
    header = struct.pack(">IIBBBBB", width, height, 8, 3, 0, 0, 0)  # 8-bit palette indices, not interlaced
    chunks = (b"IHDR" + header, b"PLTE" + palette, b"IDAT" + compressed, b"IEND")
    return _SIGNATURE + b"".join((len(c) - 4).to_bytes(4) + c + zlib_ng.crc32(c).to_bytes(4) for c in chunks)


def decode(picture: bytes) -> NDArray[np.uint8]:
    """Height x width x RGB, read-only, from the decoder that `datasets` uses."""
    image = Image.open(io.BytesIO(picture))
    if image.mode != "P":
        return np.asarray(image.convert("RGB"))
    # Pillow takes longer to turn palette indices into an RGB array than to decode them.
    indices, palette = image.tobytes(), bytes(image.getpalette() or ()).ljust(3 * _PALETTE_SIZE, b"\0")
    fours = np.frombuffer(indices + bytes(-len(indices) % 4), np.uint32)
    words = look_up(fours, np.frombuffer(palette, np.uint8).reshape(-1, 3))
    words.flags.writeable = False
    return np.ndarray((image.height, image.width, 3), np.uint8, words)


def picture_size(picture: bytes) -> tuple[int, int]:
    """Width and height."""
    return Image.open(io.BytesIO(picture)).size


def picture_format(picture: bytes) -> str:
    """Drawn pictures are PNG, and photos are JPEG."""
    return "png" if picture.startswith(_SIGNATURE) else "jpeg"


def data_uri(picture: bytes) -> str:
    return f"data:image/{picture_format(picture)};base64,{base64.b64encode(picture).decode()}"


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

"""An uploaded picture, decoded and cut into tiles. Nothing of the file itself is kept or served."""

import io
import struct
from contextlib import suppress
from dataclasses import dataclass
from threading import Lock

from PIL import Image, ImageOps
from PIL.GifImagePlugin import GifImageFile
from PIL.JpegImagePlugin import JpegImageFile
from PIL.PngImagePlugin import PngImageFile
from PIL.WebPImagePlugin import WebPImageFile

from encounters.maps import limits
from rules.engine.board.geometry import Cell
from rules.engine.text import Refusal, _

TILE = 1024
LONGEST_SIDE = 8 * TILE
BLANK = (12, 15, 20)

_BROKEN = (OSError, SyntaxError, ValueError, EOFError, struct.error, Image.DecompressionBombError)
_READERS = (PngImageFile, JpegImageFile, WebPImageFile, GifImageFile)

# The largest picture takes a gigabyte once decoded.
_one_at_a_time = Lock()


@dataclass(frozen=True)
class Mosaic:
    width: int
    height: int
    tiles: dict[Cell, bytes]


def cut(data: bytes) -> Mosaic:
    image = _open(data)
    if image.width * image.height > limits.MOST_MEGAPIXELS * 1_000_000:
        raise Refusal(
            _(
                "A picture can have up to {most} million pixels, and this one is {width} × {height}.",
                most=limits.MOST_MEGAPIXELS,
                width=image.width,
                height=image.height,
            )
        )
    with _one_at_a_time:
        try:
            image = _flattened(image)
        except _BROKEN:
            raise Refusal(_("This picture is damaged or cut short.")) from None
        tiles = {
            (x // TILE, y // TILE): encode(
                image.crop((x, y, min(image.width, x + TILE), min(image.height, y + TILE)))
            )
            for x in range(0, image.width, TILE)
            for y in range(0, image.height, TILE)
        }
    return Mosaic(image.width, image.height, tiles)


def _open(data: bytes) -> Image.Image:
    # `Image.open` would apply Pillow's own limit on pixels, which is global and below a large map.
    for reader in _READERS:
        with suppress(*_BROKEN):
            return reader(io.BytesIO(data))
    raise Refusal(_("This is not a PNG, JPEG, WebP or GIF picture, nor a Universal VTT map."))


def _flattened(image: Image.Image) -> Image.Image:
    if image.mode.startswith("I"):
        image = image.point(lambda grey: grey / 256).convert("L")
    if image.mode not in {"RGB", "RGBA"}:
        image = image.convert("RGBA" if image.has_transparency_data else "RGB")
    image.thumbnail((LONGEST_SIDE, LONGEST_SIDE), Image.Resampling.BILINEAR, reducing_gap=1)
    ImageOps.exif_transpose(image, in_place=True)
    flat = Image.new("RGB", image.size, BLANK)
    flat.paste(image, mask=image if image.mode == "RGBA" else None)
    return flat


def encode(tile: Image.Image) -> bytes:
    file = io.BytesIO()
    tile.save(file, "WEBP", quality=85, method=1)
    return file.getvalue()

"""The one way in for a picture, be it a map or a portrait."""

import io
import struct
import warnings
from contextlib import suppress

from PIL import ExifTags, Image
from PIL.GifImagePlugin import GifImageFile
from PIL.JpegImagePlugin import JpegImageFile
from PIL.PngImagePlugin import PngImageFile
from PIL.WebPImagePlugin import WebPImageFile

from rules.engine.values.text import Refusal, Text, _

_BROKEN = (OSError, SyntaxError, ValueError, TypeError, EOFError, struct.error, Image.DecompressionBombError)
_READERS = (PngImageFile, JpegImageFile, WebPImageFile, GifImageFile)
_UPRIGHT = {
    2: Image.Transpose.FLIP_LEFT_RIGHT,
    3: Image.Transpose.ROTATE_180,
    4: Image.Transpose.FLIP_TOP_BOTTOM,
    5: Image.Transpose.TRANSPOSE,
    6: Image.Transpose.ROTATE_270,
    7: Image.Transpose.TRANSVERSE,
    8: Image.Transpose.ROTATE_90,
}


def identify(data: bytes, otherwise: Text) -> Image.Image:
    """Its size is known, and none of its pixels are read yet."""
    # `Image.open` would apply Pillow's own limit on pixels, which is global and below a large map.
    for reader in _READERS:
        with suppress(*_BROKEN), warnings.catch_warnings(action="ignore"):
            return reader(io.BytesIO(data))
    raise Refusal(otherwise)


def pixels(image: Image.Image, longest_side: int) -> Image.Image:
    """Upright, in RGB or RGBA, and with no metadata."""
    try:
        turn = _turn(image)
        if image.mode.startswith("I"):
            image = _in_eight_bits(image)
        mode = "RGBA" if image.has_transparency_data else "RGB"
        image = image if image.mode == mode else image.convert(mode)
        image.thumbnail((longest_side, longest_side), Image.Resampling.BILINEAR, reducing_gap=1)
        image.load()
    except _BROKEN:
        raise Refusal(_("This picture is damaged or cut short.")) from None
    image.info.clear()
    return image if turn is None else image.transpose(turn)


def _turn(image: Image.Image) -> Image.Transpose | None:
    """`ImageOps.exif_transpose` also writes the other tags back, and fails on one that a camera mistyped."""
    # A PNG's tags may follow its pixels, and a fault in those is no fault of the tags.
    if image.format == "PNG":
        image.load()
    with suppress(*_BROKEN), warnings.catch_warnings(action="ignore"):
        return _UPRIGHT.get(int(image.getexif().get(ExifTags.Base.Orientation, 1)))
    return None


def _in_eight_bits(image: Image.Image) -> Image.Image:
    """Pillow's own conversion clips 16-bit greys to white."""
    grey = image.point(lambda shade: shade / 256).convert("L")
    if "transparency" in image.info:
        grey.info["transparency"] = image.info["transparency"] // 256
    return grey

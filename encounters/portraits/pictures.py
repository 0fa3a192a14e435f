"""Any picture to a small square one. Only pixels survive: no metadata, animation or trailing bytes."""

import base64
import io
import warnings

from PIL import Image, ImageOps

from rules.engine.text import Refusal, _

SIDE = 256
MOST_MEGABYTES = 20
MOST_MEGAPIXELS = 50
_FORMATS = ("PNG", "JPEG", "WEBP", "GIF")
_UNREADABLE = _("This is not a PNG, JPEG, WebP or GIF picture, or it is damaged.")
_TOO_LARGE = _(
    "A portrait is at most {megabytes} MB and {megapixels} megapixels.",
    megabytes=MOST_MEGABYTES,
    megapixels=MOST_MEGAPIXELS,
)


def reencode(data: bytes) -> bytes:
    if len(data) > MOST_MEGABYTES * 2**20:
        raise Refusal(_TOO_LARGE)
    try:
        with (
            warnings.catch_warnings(action="ignore"),
            Image.open(io.BytesIO(data), formats=_FORMATS) as image,
        ):
            if image.width * image.height > MOST_MEGAPIXELS * 10**6:
                raise Refusal(_TOO_LARGE)
            square = _square(image)
    except Image.DecompressionBombError:
        raise Refusal(_TOO_LARGE) from None
    except (OSError, ValueError, SyntaxError, EOFError):
        raise Refusal(_UNREADABLE) from None
    encoded = io.BytesIO()
    square.save(encoded, "WEBP", quality=85, method=2)
    return encoded.getvalue()


def _square(image: Image.Image) -> Image.Image:
    image.draft("RGB", (2 * SIDE, 2 * SIDE))
    upright = ImageOps.exif_transpose(image).convert("RGBA")
    side = min(SIDE, *upright.size)
    # In a tall picture, the head is near the top.
    square = ImageOps.fit(upright, (side, side), Image.Resampling.LANCZOS, centering=(0.5, 0.15))
    square.info.clear()
    return square


def from_base64(text: str) -> bytes:
    try:
        return reencode(base64.b64decode(text.rpartition(",")[2] + "=="))
    except ValueError:
        raise Refusal(_UNREADABLE) from None

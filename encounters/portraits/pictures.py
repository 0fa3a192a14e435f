"""Any picture to a small square one. Only pixels survive: no metadata, animation or trailing bytes."""

import base64
import io

from PIL import Image, ImageOps

from encounters.store import pictures
from rules.engine.values.text import Refusal, _

SIDE = 256
MAX_MEGABYTES = 20
MAX_MEGAPIXELS = 50
_UNREADABLE = _("This is not a PNG, JPEG, WebP or GIF picture, or it is damaged.")
_TOO_LARGE = _(
    "A portrait is at most {megabytes} MB and {megapixels} megapixels.",
    megabytes=MAX_MEGABYTES,
    megapixels=MAX_MEGAPIXELS,
)


def reencode(data: bytes) -> bytes:
    if len(data) > MAX_MEGABYTES * 2**20:
        raise Refusal(_TOO_LARGE)
    image = pictures.identify(data, _UNREADABLE)
    if image.width * image.height > MAX_MEGAPIXELS * 10**6:
        raise Refusal(_TOO_LARGE)
    try:
        square = _square(image)
    except Refusal:
        raise Refusal(_UNREADABLE) from None
    encoded = io.BytesIO()
    square.save(encoded, "WEBP", quality=85, method=2)
    return encoded.getvalue()


def _square(image: Image.Image) -> Image.Image:
    upright = pictures.pixels(image, 2 * SIDE * max(image.size) // min(image.size))
    side = min(SIDE, *upright.size)
    # In a tall picture, the head is near the top.
    return ImageOps.fit(upright, (side, side), Image.Resampling.LANCZOS, centering=(0.5, 0.15))


def from_base64(text: str) -> bytes:
    try:
        return reencode(base64.b64decode(text.rpartition(",")[2] + "=="))
    except ValueError:
        raise Refusal(_UNREADABLE) from None

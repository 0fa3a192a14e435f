"""A picture reads the same as a map and as a portrait."""

import io
import struct

import pytest
from PIL import Image

from encounters.portraits.pictures import reencode
from encounters.store.maps.tiling import cut
from rules.engine.values.text import Refusal

pytestmark = pytest.mark.parametrize(
    "take", [reencode, lambda data: cut(data).tiles[0, 0]], ids=["portrait", "map"]
)


def saved(image, kind, **options):
    file = io.BytesIO()
    image.save(file, kind, **options)
    return file.getvalue()


def grey_at(webp, place):
    return Image.open(io.BytesIO(webp)).convert("L").getpixel(place)


@pytest.mark.parametrize(
    ("mode", "colour", "kind"),
    [
        ("I;16", 100 * 257, "PNG"),
        ("LA", (100, 255), "PNG"),
        ("CMYK", (155, 155, 155, 0), "JPEG"),
        ("L", 100, "GIF"),
    ],
)
def test_a_grey_stays_grey(take, mode, colour, kind):
    assert grey_at(take(saved(Image.new(mode, (40, 40), colour), kind)), (9, 9)) == pytest.approx(100, abs=3)


@pytest.mark.parametrize("kind", ["JPEG", "PNG", "WEBP"])
@pytest.mark.parametrize(
    "mistyped", [(0x011A, 2, 3, b"72\0\0"), (0x010F, 11, 1, b"\0\0\x80?"), (0x8769, 2, 2, b"x\0\0\0")]
)
def test_a_turned_picture_is_set_upright_whatever_its_other_tags(take, kind, mistyped):
    image = Image.new("RGB", (64, 64))
    image.paste("white", (0, 0, 32, 64))
    tags = b"".join(struct.pack("<HHI4s", *tag) for tag in sorted([(0x0112, 3, 1, b"\6\0\0\0"), mistyped]))
    webp = take(saved(image, kind, exif=b"Exif\0\0II*\0\x08\0\0\0\2\0" + tags + bytes(4)))
    assert grey_at(webp, (56, 8)) > 240 > 15 > grey_at(webp, (8, 56))


@pytest.mark.parametrize("kind", ["JPEG", "PNG", "WEBP", "GIF"])
def test_a_picture_cut_short_is_refused(take, kind):
    data = saved(Image.radial_gradient("L"), kind)
    with pytest.raises(Refusal):
        take(data[: len(data) // 2])

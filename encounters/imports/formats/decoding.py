"""Bytes to text, however an editor saved them."""

import re
import unicodedata
from math import inf

import charset_normalizer

from rules.engine.values.text import Refusal, Text, _

_ENCODINGS = ["utf_8", "utf_16", "utf_32", "cp1252"]
_OTHER_FILES = {
    (b"%PDF",): _("This is a PDF. Open it, copy the text, and paste that."),
    (b"\xd0\xcf\x11\xe0",): _("This is an old or password-protected Office file. Save it as .xlsx or .csv."),
    (b"{\\rtf",): _("This is a formatted document. Open it, copy the text, and paste that."),
    (b"\x89PNG", b"\xff\xd8\xff", b"GIF8", b"RIFF"): _(
        "This is a picture. Add a portrait from a character’s own page."
    ),
}
_LOST_MINUS = re.compile(r"[\x02\x1e\xad\ufffe](?= ?[0-9])")
"""What a PDF or a word processor gives for a minus sign."""
_LIGATURES = re.compile(r"[\ufb00-\ufb06\ufe62\ufe63\uff01-\uff5e]")
_INVISIBLE = re.compile(
    r"\x1b\[[0-9;]{0,20}m|[\0-\x08\x0e-\x1f\x7f-\x9f\xad\u200b\u200e\u200f\u202a-\u202e\u2060\ufeff\ufffe]"
)


def decode(data: bytes, warnings: list[Text]) -> str:
    for signatures, reason in _OTHER_FILES.items():
        if data.startswith(signatures):
            raise Refusal(reason)
    text = text_of(data)
    if "\ufffd" in text:
        warnings.append(_("Some characters were lost before it was saved: look for “\ufffd” in the names."))
    return clean(text)


def text_of(data: bytes) -> str:
    # The library's measure of noise is for prose: given more to sample, it reads tables in UTF-8 as cp1252.
    best = charset_normalizer.from_bytes(
        data, cp_isolation=_ENCODINGS, steps=1, chunk_size=1, threshold=inf, preemptive_behaviour=False
    ).best()
    if best is None or (text := str(best).rstrip("\0")).count("\0") > 1 + len(text) // 1000:
        raise Refusal(_("This is not a text in UTF-8, UTF-16 or Windows-1252. Save it as UTF-8."))
    return text


def clean(text: str) -> str:
    """With one kind of line break, one kind of space, and nothing invisible."""
    text = re.sub(r"\r+\n|[\r\v\f\u2028\u2029]", "\n", text)
    text = _INVISIBLE.sub("", _LOST_MINUS.sub("-", text))
    text = _LIGATURES.sub(lambda letters: unicodedata.normalize("NFKC", letters[0]), text)
    return unicodedata.normalize("NFC", re.sub(r"[\xa0\u2000-\u200a\u202f]", " ", text))

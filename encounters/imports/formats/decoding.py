"""Bytes to text, however an editor saved them."""

import codecs
import re
import unicodedata

from rules.engine.text import Refusal, Text, _

_MARKS = (
    (codecs.BOM_UTF32_LE, "utf-32"),
    (codecs.BOM_UTF32_BE, "utf-32"),
    (codecs.BOM_UTF16_LE, "utf-16"),
    (codecs.BOM_UTF16_BE, "utf-16"),
)
_OTHER_FILES = {
    (b"%PDF",): _("This is a PDF. Open it, copy the text, and paste that."),
    (b"\xd0\xcf\x11\xe0",): _("This is an old or password-protected Office file. Save it as .xlsx or .csv."),
    (b"{\\rtf",): _("This is a formatted document. Open it, copy the text, and paste that."),
    (b"\x89PNG", b"\xff\xd8\xff", b"GIF8", b"RIFF"): _(
        "This is a picture. Add a portrait from a character’s own page."
    ),
}
_LEGACY = {"cp1252": "Windows-1252", "mac_roman": "Mac Roman", "cp850": "DOS 850"}
_LIKELY = re.compile(r"(?<=[a-z])[àâçéèêëîïôùûüáíóúñœ]|[àâçéèêëîïôùûüáíóúñœÉ](?=[a-z])|(?<=[ldn])’(?=\w)")
_DECODED_TWICE = re.compile(r"[ÂÃ][\xa0-\xbf‰€]|â€|âˆ’")
_INVISIBLE = re.compile(
    r"\x1b\[[0-9;]{0,20}m|[\0-\x08\x0e-\x1f\x7f-\x9f\xad\u200b\u200e\u200f\u202a-\u202e\u2060\ufeff]"
)


def decode(data: bytes, warnings: list[Text]) -> str:
    for signatures, reason in _OTHER_FILES.items():
        if data.startswith(signatures):
            raise Refusal(reason)
    text = _characters(data, warnings).rstrip("\0")
    if text.count("\0") > 1 + len(text) // 1000:
        raise Refusal(_("This is not a text, JSON, CSV or XLSX file."))
    if _DECODED_TWICE.search(text) and (mended := _mended(text)):
        text = mended
        warnings.append(_("Its accents were garbled, as in “Ã©”, and have been mended."))
    if "\ufffd" in text:
        warnings.append(_("Some characters were lost before it was saved: look for “\ufffd” in the names."))
    return clean(text)


def clean(text: str) -> str:
    """With one kind of line break, one kind of space, and nothing invisible."""
    text = re.sub(r"\r+\n|[\r\v\f\u2028\u2029]", "\n", text)
    return unicodedata.normalize("NFC", re.sub(r"[\xa0\u2000-\u200a\u202f]", " ", _INVISIBLE.sub("", text)))


def _characters(data: bytes, warnings: list[Text]) -> str:
    if wide := _wide_encoding(data):
        try:
            return data.decode(wide)
        except UnicodeDecodeError:
            raise Refusal(_("This {encoding} text is damaged or cut short.", encoding=wide.upper())) from None
    try:
        return data.decode()
    except UnicodeDecodeError:
        sample = data[:200_000]
    encoding = max(_LEGACY, key=lambda each: len(_LIKELY.findall(sample.decode(each, "replace"))))
    if not sample.decode(errors="ignore").isascii() and _LIKELY.search(sample.decode(errors="ignore")):
        return "".join(_line(line) for line in data.splitlines(keepends=True))
    if encoding != "cp1252":
        warnings.append(_("It is read as {encoding}: check the accents.", encoding=_LEGACY[encoding]))
    return data.removeprefix(codecs.BOM_UTF8).decode(encoding, "replace")


def _line(line: bytes) -> str:
    """For a file that was put together from others."""
    try:
        return line.decode()
    except UnicodeDecodeError:
        return line.decode("cp1252", "replace")


def _wide_encoding(data: bytes) -> str:
    for mark, encoding in _MARKS:
        if data.startswith(mark):
            return encoding
    # With no mark, UTF-16 shows by the zero beside each Latin letter.
    even, odd = data[:400:2].count(0), data[1:400:2].count(0)
    if max(even, odd) > len(data[:400]) // 3 and min(even, odd) < 5:
        return "utf-16-le" if odd > even else "utf-16-be"
    return ""


def _mended(text: str) -> str:
    try:
        return text.lstrip("\ufeff").encode("cp1252").decode()
    except UnicodeError:
        return ""

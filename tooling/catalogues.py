"""Bring the French catalogues up to date with the source, then compile them.

Each package under rules/, however deep, has its own fr.po. The Django side has one file per area in
tabletop/locale/fr/: area X is templates/X/ and encounters/X/, and the rest is "site".
"""

import argparse
import io
from collections import defaultdict
from dataclasses import dataclass
from pathlib import Path

from babel.messages.catalog import Catalog, Message
from babel.messages.pofile import write_po

from tooling.compilation import AREAS, HEADER, ROOT, compile_areas, empty_catalog, merge_areas, read_catalog
from tooling.extraction import DJANGO_KEYWORDS, RULES_KEYWORDS, Keywords, Phrase, phrases_in


@dataclass(frozen=True)
class Catalogue:
    name: str
    path: Path
    sources: list[Path]
    keywords: Keywords

    def phrases(self) -> set[Phrase]:
        """What the source asks to have translated."""
        return {phrase for source in self.sources for phrase in phrases_in(source, self.keywords)}

    def translations(self) -> dict[Phrase, tuple[str, ...]]:
        """What the file holds: one French form, or two for a plural."""
        return translations_in(read_catalog(self.path))

    def update(self) -> int:
        """Rewrite the file to match the source, and return how many phrases lack their French."""
        # Areas share one compiled file, so a phrase that another has translated keeps that French.
        known = translations_in(merge_areas()) if self.path.parent == AREAS else {}
        known |= {phrase: forms for phrase, forms in self.translations().items() if any(forms)}
        entries = {phrase: known.get(phrase, ("", "")) for phrase in sorted(self.phrases())}
        if entries:
            self.path.parent.mkdir(parents=True, exist_ok=True)
            self.path.write_bytes(render(entries))
        else:
            self.path.unlink(missing_ok=True)
        return sum(not all(forms) for forms in entries.values())


def translations_in(catalog: Catalog) -> dict[Phrase, tuple[str, ...]]:
    return {phrase_of(message): forms_of(message) for message in catalog if message.id}


def phrase_of(message: Message) -> Phrase:
    text, plural = (message.id, "") if isinstance(message.id, str) else message.id
    return Phrase(text, plural, message.context or "")


def forms_of(message: Message) -> tuple[str, ...]:
    french = message.string or ""
    return (french,) if isinstance(french, str) else tuple(french)


def render(entries: dict[Phrase, tuple[str, ...]]) -> bytes:
    catalog = empty_catalog()
    for (text, plural, context), forms in entries.items():
        if plural:
            catalog.add((text, plural), forms, context=context or None)
        else:
            catalog.add(text, forms[0], context=context or None)
    for message in catalog:
        message.flags.clear()
    body = io.BytesIO()
    write_po(body, catalog, width=0, omit_header=True, no_location=True)
    return HEADER.encode() + body.getvalue().rstrip() + b"\n"


def rules_catalogues() -> list[Catalogue]:
    packages = sorted(marker.parent for marker in ROOT.glob("rules/*/**/__init__.py"))
    return [
        Catalogue(
            ".".join(package.relative_to(ROOT / "rules").parts),
            package / "fr.po",
            sorted(package.glob("*.py")),
            RULES_KEYWORDS,
        )
        for package in packages
    ]


def django_catalogues() -> list[Catalogue]:
    # Existing files are listed too, so that an area whose folder has gone is cleaned up.
    areas = defaultdict[str, list[Path]](list, {path.stem: [] for path in AREAS.glob("*.po")})
    for pattern in ("templates/**/*.html", "templates/**/*.txt", "encounters/**/*.py", "tabletop/**/*.py"):
        for source in sorted(ROOT.glob(pattern)):
            top, *folders, _file = source.relative_to(ROOT).parts
            areas[folders[0] if folders and top != "tabletop" else "site"].append(source)
    return [Catalogue(name, AREAS / f"{name}.po", areas[name], DJANGO_KEYWORDS) for name in sorted(areas)]


def all_catalogues() -> list[Catalogue]:
    return rules_catalogues() + django_catalogues()


def main() -> None:
    catalogues = all_catalogues()
    names = sorted({catalogue.name for catalogue in catalogues})
    parser = argparse.ArgumentParser(prog="python -m tooling.catalogues", description=__doc__)
    parser.add_argument("names", nargs="*", metavar="NAME", help=f"any of {', '.join(names)} (default: all)")
    wanted = parser.parse_args().names or names
    if unknown := set(wanted) - set(names):
        parser.error(f"no catalogue is named {', '.join(sorted(unknown))}; choose from {', '.join(names)}")
    for catalogue in catalogues:
        if catalogue.name in wanted and (missing := catalogue.update()):
            print(f"{catalogue.path.relative_to(ROOT)}: {missing} to translate")
    compile_areas()


if __name__ == "__main__":
    main()

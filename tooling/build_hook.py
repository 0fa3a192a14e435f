"""Compile the translations whenever a wheel is built, editable or not."""

import runpy
from pathlib import Path
from typing import Any

from hatchling.builders.hooks.plugin.interface import BuildHookInterface


class CompileTranslations(BuildHookInterface):  # type: ignore[type-arg]
    def initialize(self, version: str, build_data: dict[str, Any]) -> None:
        # By path, because the project is not importable while it is being built.
        runpy.run_path(str(Path(self.root, "tooling", "compilation.py")), run_name="__main__")

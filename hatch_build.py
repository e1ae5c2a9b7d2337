"""Puts the course into a wheel or a source archive, and nothing else that lies beside it."""

import sys
import tempfile
from pathlib import Path
from typing import Any

from hatchling.builders.hooks.plugin.interface import BuildHookInterface

sys.path.insert(0, str(Path(__file__).parent))

from aoclib.course.handout import hand_out  # noqa: E402


class AddLessons(BuildHookInterface[Any]):
    def initialize(self, version: str, build_data: dict[str, Any]) -> None:
        self.scratch = tempfile.TemporaryDirectory()
        if version == "editable":
            return  # That reads the lessons from the checkout.
        course = hand_out(source=Path(self.root))
        course.write_to(Path(self.scratch.name))
        folder = "aoclib/lessons/" if self.target_name == "wheel" else ""
        for name in course.files:
            build_data["force_include"][str(Path(self.scratch.name, name))] = folder + name
        print(course.account(), file=sys.stderr)

    def finalize(self, version: str, build_data: dict[str, Any], artifact_path: str) -> None:
        self.scratch.cleanup()

"""A learner's own input, by path or by upload: both answers, and a picture."""

from collections.abc import Callable
from types import ModuleType
from typing import Any

import anywidget
import ipywidgets
import traitlets

from aoclib.files import decode, read_text
from aoclib.grid import FilePath, GridError
from aoclib.show.draw.canvas import Still
from aoclib.show.draw.svg import asset
from aoclib.show.player import Panel, Player, complaint, paragraph

UPLOAD_LIMIT = 10_000_000  # Just under the size of message that Jupyter accepts.


class Upload(anywidget.AnyWidget):
    _esm = asset("upload.js")
    limit = traitlets.Int(UPLOAD_LIMIT).tag(sync=True)


class OwnInput(Panel):
    """`.grid` is the last grid that could be read."""

    def __init__(self, day: ModuleType, picture: Callable[[Any], Player], path: FilePath) -> None:
        self.day, self.picture = day, picture
        self.grid: Any = None
        self.player: Player | None = None
        self.summary = ""
        self.path = ipywidgets.Text(str(path), description="Path", continuous_update=False)
        self.path.style.description_width = "initial"
        self.upload = Upload()
        self.notice, self.answers = ipywidgets.HTML(), ipywidgets.HTML()
        self.stage = ipywidgets.VBox()
        super().__init__(
            [ipywidgets.HBox([self.path, self.upload]), self.notice, self.answers, self.stage]
        )
        self.path.observe(self.path_entered, "value")
        self.upload.on_msg(self.uploaded)
        self.path_entered()

    def path_entered(self, _: object = None) -> None:
        path = self.path.value.strip().strip('"')  # Windows copies a path with quotes round it.
        self.take(lambda: read_text(path), path)

    def uploaded(self, _: object, file: dict[str, Any], buffers: list[memoryview]) -> None:
        def read() -> str:
            if not file["sent"]:
                limit = f"uploads take up to {UPLOAD_LIMIT // 10**6} MB"
                raise GridError(
                    f"{limit}; put it in the data folder and type its path", file["name"]
                )
            return decode(b"".join(buffers), file["name"])

        self.take(read, file["name"])

    def take(self, read: Callable[[], str], name: str) -> None:
        try:
            grid = self.day.parse(read(), name)
        except GridError as error:
            self.notice.value, self.summary = complaint(error), str(error)
            return
        self.notice.value = paragraph(f"Solving {name} ...")
        part1, part2 = self.day.part1(grid), self.day.part2(grid)
        self.grid = grid
        self.summary = f"{name} ({len(grid)}x{len(grid[0])}). Part 1: {part1}. Part 2: {part2}."
        self.answers.value = f"<b>{paragraph(self.summary)}</b>"
        try:
            self.player, self.notice.value = self.picture(grid), ""
        except GridError as error:
            self.player, self.notice.value = None, paragraph(f"There is no picture: {error}.")
        self.stage.children = [self.player] if self.player else []

    def poster(self) -> Still | None:
        return self.player.poster() if self.player else None

    def __repr__(self) -> str:
        return self.summary

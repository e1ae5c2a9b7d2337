"""A copy of a learner's project, which their program may do as it likes with."""

import os
import shutil
import stat
from collections.abc import Iterator
from contextlib import suppress
from pathlib import Path

from aoclib.practice.programs.project import Project

BUILD_FOLDERS = {"build", "obj", "target"}
WRITTEN_LIMIT = 5000  # Bytes, of a file that the program may have put its answers in.

Stamp = tuple[int, int, int]  # It differs once a file has been changed or replaced.


class Copy:
    """It repeats the whole path of each file, so that no `..` can lead out of it."""

    def __init__(self, project: Project, folder: Path) -> None:
        self.project, self.folder = project, folder
        self.top = folder / "copy"
        self.stamps: dict[str, Stamp] = {}
        self.originals = {str(self.place_of(file)): file for file in project.files}
        self.folders = {str(self.place_of(each)) for each in project.folders}

    def place_of(self, original: Path) -> Path:
        drive = original.drive.replace(":", "").strip("\\")
        return self.top.joinpath(drive, *original.parts[1:])

    def original_of(self, path: Path) -> Path:
        """What a path that the program used stands for. One outside the copy stands for itself."""
        top_of_disk = self.place_of(Path(self.project.root.anchor))
        if path.is_relative_to(top_of_disk):
            return Path(self.project.root.anchor, path.relative_to(top_of_disk))
        return path

    def as_theirs(self, text: str) -> str:
        """`text`, with their paths in the place of the copy's."""
        anchor = self.project.root.anchor
        return text.replace(f"{self.place_of(Path(anchor))}{os.sep}", anchor)

    def reset(self) -> str:
        """Undo what the last run did, so that one grid's answer cannot depend on another's.

        Gives the text of the small files that it wrote, since its answers may be there.
        """
        kept, folders, written = set(), set(), []
        for entry in contents_of(str(self.top)):
            facts = entry.stat(follow_symlinks=False)
            if stat.S_ISDIR(facts.st_mode):
                folders.add(entry.path)
            elif self.stamps.get(entry.path) == stamp_of(facts) or self.is_built(Path(entry.path)):
                kept.add(entry.path)
            else:
                if stat.S_ISREG(facts.st_mode) and facts.st_size <= WRITTEN_LIMIT:
                    written.append(Path(entry.path).read_text("utf-8", "replace"))
                Path(entry.path).unlink()
        for folder in sorted(folders - self.folders, reverse=True):
            with suppress(OSError):  # It still holds something.
                Path(folder).rmdir()
        for folder in self.folders - folders:
            Path(folder).mkdir(parents=True, exist_ok=True)
        for place in self.originals.keys() - kept:
            self.fetch(place)
        return "\n".join(text for text in written if "\0" not in text)

    def is_built(self, file: Path) -> bool:
        """What a compiler made is kept, so that it need not be made again for each grid."""
        folders = set(file.relative_to(self.top).parts) - set(self.project.root.parts)
        return file.suffix in (".o", ".class") or bool(folders & BUILD_FOLDERS)

    def fetch(self, place: str) -> None:
        file = Path(place)
        with suppress(OSError):  # Then the program could not have read it either.
            file.parent.mkdir(parents=True, exist_ok=True)
            shutil.copy2(self.originals[place], file)
            file.chmod(file.stat().st_mode | stat.S_IWUSR)
            self.stamps[place] = stamp_of(file.stat())


def contents_of(folder: str) -> Iterator[os.DirEntry[str]]:
    """Everything under a folder. No link is followed."""
    with suppress(FileNotFoundError):
        for entry in sorted(os.scandir(folder), key=lambda entry: entry.name):
            yield entry
            if entry.is_dir(follow_symlinks=False):
                yield from contents_of(entry.path)


def stamp_of(facts: os.stat_result) -> Stamp:
    return facts.st_size, facts.st_mtime_ns, facts.st_mode


def put_unread(file: Path, data: bytes) -> None:
    """Write a file, and date its last reading to 1970: `was_read` can then tell if it is opened."""
    file.parent.mkdir(parents=True, exist_ok=True)
    file.unlink(missing_ok=True)
    file.write_bytes(data)
    os.utime(file, ns=(0, file.stat().st_mtime_ns))


def was_read(file: Path) -> bool:
    """Some disks keep no such dates, so False is no proof."""
    try:
        return file.stat().st_atime > 0
    except OSError:
        return False

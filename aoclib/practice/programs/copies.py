"""A copy of a learner's project, which their program may do as it likes with."""

import os
import re
import shutil
import stat
from collections.abc import Iterator
from contextlib import suppress
from pathlib import Path

from aoclib.practice.programs.project import Project, Stamp, located, stamp_of

BUILD_FOLDERS = {"build", "obj", "target"}
PATH_IN_A_LINE = re.compile(r"""(?<![^\s=<>:'"])/[^\s:'";&|<>]+""")
WRITTEN_LIMIT = 5000  # Bytes, of a file that the program may have put its answers in.


class Copy:
    """A copy of a project. It repeats each file's whole path, so that no `..` leads out of it."""

    def __init__(self, project: Project, folder: Path) -> None:
        self.project, self.folder = project, folder
        self.top = folder / "copy"
        self.stamps: dict[str, Stamp] = {}
        self.originals = {str(self.place_of(file)): file for file in project.files}
        self.top_of_disk = self.place_of(Path(project.root.anchor))
        self.folders = {str(self.place_of(each)) for each in project.folders}

    def place_of(self, original: Path) -> Path:
        drive = original.drive.replace(":", "").strip("\\")
        return self.top.joinpath(drive, *original.parts[1:])

    def as_theirs(self, text: str) -> str:
        """`text`, with their paths in the place of the copy's."""
        return text.replace(f"{self.top_of_disk}{os.sep}", self.project.root.anchor)

    def turned(self, word: str) -> str:
        """A word of a command, with each full path into the project turned to the copy."""

        def to_the_copy(text: str) -> str:
            if not Path(text).is_absolute():
                return text
            place = self.place_of(located(text))
            is_copied = str(place) in self.originals or str(place) in self.folders
            is_new = str(place.parent) in self.folders and not os.path.lexists(text)
            return str(place) if is_copied or is_new else text

        if (whole := to_the_copy(word)) != word:
            return whole
        return PATH_IN_A_LINE.sub(lambda found: to_the_copy(found[0]), word)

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
        """Did a compiler make this file? Those are kept, to save making them for each grid."""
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


def put_unread(file: Path, data: bytes) -> None:
    """Write a file, and date its last reading to 1970: `was_read` can then tell if it is opened."""
    file.parent.mkdir(parents=True, exist_ok=True)
    file.unlink(missing_ok=True)
    file.write_bytes(data)
    os.utime(file, ns=(0, file.stat().st_mtime_ns))


def was_read(file: Path) -> bool:
    """Was the file opened since `put_unread`?

    Some disks keep no such dates, so False is no proof.
    """
    try:
        return file.stat().st_atime > 0
    except OSError:
        return False

"""Bytes in and out: text from a file or an upload, and files that are whole or absent."""

import os
from collections.abc import Iterable, Mapping
from contextlib import ExitStack, suppress
from pathlib import Path

from aoclib.grid import BYTE_LIMIT, FilePath, GridError, refuse_oversized


def home_path(path: FilePath) -> Path:
    """`path` with a leading ~ expanded. Path.expanduser would raise for an unknown user."""
    return Path(os.path.expanduser(path))  # noqa: PTH111


def read_text(path: FilePath) -> str:
    """The text of a file."""
    if "\n" in os.fspath(path).strip():
        raise GridError("this is the text of a grid, not a file name; use parse in place of load")
    if "\0" in os.fspath(path):
        raise GridError("this is not a file name")
    file = home_path(path)
    try:
        with file.open("rb") as stream:
            return decode(stream.read(BYTE_LIMIT + 1), str(path))
    except FileNotFoundError:
        cause = f"there is no such file; looked for {file.absolute()}"
        if (above := ".." / file).is_file():
            cause += f"; did you mean {above.as_posix()}?"
        raise GridError(cause, str(path)) from None
    except OSError as error:
        is_folder = os.path.isdir(file)  # noqa: PTH112 (Path.is_dir raises for a very long name)
        cause = "this is a folder, not a file" if is_folder else str(error.strerror)
        raise GridError(f"cannot be read: {cause}", str(path)) from None


def decode(data: bytes, source: str = "") -> str:
    """The text in the bytes of a file or an upload."""
    from bs4.dammit import UnicodeDammit  # Slow to import, and `parse` does without it.

    refuse_oversized(len(data), source)
    text = UnicodeDammit(data, user_encodings=["utf-8", "cp1252"]).unicode_markup if data else ""
    if text is None or "\0" in text:
        raise GridError("this is not plain text; save the grid as a .txt file in UTF-8", source)
    return text


def write_whole(contents: Mapping[Path, bytes], overwrite: bool = False) -> None:
    """Write every file or, if one cannot be written or the run is stopped, change none of them."""
    drafts: dict[Path, Path] = {}
    try:
        for file, data in contents.items():
            if os.path.lexists(file) and not overwrite:
                raise FileExistsError(f"{file} already exists; pass overwrite=True to replace it")
            drafts[file] = file.resolve().with_name(f".aoclib-{os.getpid()}-{len(drafts)}.part")
            drafts[file].write_bytes(data)
        with ExitStack() as undo:
            for file, draft in drafts.items():
                earlier = file.read_bytes() if file.exists() else None
                draft.replace(file.resolve())
                undo.callback(put_back, file, earlier)
            undo.pop_all()
    except FileExistsError:
        raise
    except OSError as error:
        raise type(error)(f"{file} could not be written: {error.strerror}") from None
    finally:
        for draft in drafts.values():
            with suppress(OSError):  # A read-only disk refuses even to find that it is not there.
                draft.unlink()


def put_back(file: Path, earlier: bytes | None) -> None:
    """Undo the writing of one file, since another that belongs with it could not be written."""
    if earlier is None:
        file.unlink()
    else:
        file.write_bytes(earlier)


def remove_abandoned_drafts(folders: Iterable[Path]) -> None:
    """Delete the drafts that `write_whole` left behind in processes that were killed."""
    import psutil  # A browser has none, and makes no copies.

    for folder in folders:
        for draft in folder.glob(".aoclib-*-*.part"):
            process = draft.name.split("-")[1]
            if process.isdecimal() and not psutil.pid_exists(int(process)):
                draft.unlink(missing_ok=True)

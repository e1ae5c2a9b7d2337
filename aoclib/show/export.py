"""Reels as files: one page that plays by itself, or a still for slides."""

from collections.abc import Sequence
from html import escape
from pathlib import Path

from aoclib.files import write_whole
from aoclib.grid import FilePath
from aoclib.show.draw import svg
from aoclib.show.draw.markup import film_json
from aoclib.show.draw.still import still
from aoclib.show.scene import Reel

PAGE = """<!doctype html>
<html lang="en">
<head>
<meta charset="utf-8">
<meta name="viewport" content="width=device-width, initial-scale=1">
<meta name="color-scheme" content="light dark">
<meta http-equiv="Content-Security-Policy"
      content="default-src 'none'; style-src 'unsafe-inline'; script-src 'unsafe-inline'">
<title>{title}</title>
<style>{style}.aoc-screen{{margin:auto}}</style>
</head>
<body class="aoc-page">
<main><noscript>This page needs JavaScript.</noscript><div id="player"></div></main>
<script type="module">
{script}
mount(document.getElementById("player")).load({film}, {step});
document.querySelector(".aoc-screen").focus();
</script>
</body>
</html>
"""


def page(reels: Sequence[Reel], step: int) -> str:
    return PAGE.format(
        title=escape(" | ".join(reel.title for reel in reels)),
        style=svg.style_sheet(),
        script=svg.asset("player.js"),
        # Either of these could end the script element early, or keep it from ending.
        film=film_json(reels).replace("</", "<\\/").replace("<!", "\\u003c!"),
        step=step,
    )


def save(reels: Sequence[Reel], step: int, path: FilePath, overwrite: bool) -> Path:
    file = Path(path).expanduser()
    kind = file.suffix.lower().removeprefix(".")
    if kind not in ("html", "png", "svg", "pdf"):
        raise ValueError(f"cannot save {file.name}: the name must end in .html, .png, .svg or .pdf")
    data = page(reels, step).encode() if kind == "html" else still(reels, step).render(kind)
    write_whole({file: data}, overwrite)
    return file

"""Opening a folder of lessons in JupyterLab."""

from collections.abc import Sequence
from importlib.metadata import version
from pathlib import Path

from aoclib.course.source import START_PAGE, is_the_source


def advice_on_widgets() -> str:
    """We allow ipywidgets 7 for Colab's sake, but JupyterLab may be unable to show its widgets."""
    if version("ipywidgets").startswith("7."):
        return "If the pictures show errors, run: pip install --upgrade ipywidgets"
    return ""


def open_lab(folder: Path, options: Sequence[str], notice: str = "") -> None:
    """Run JupyterLab in this process, on the start page, until it is shut down.

    Its log soon fills the terminal, so our extension shows `notice` in the browser.
    """
    from jupyterlab.labapp import LabApp

    # JupyterLab brings back the last tabs in any folder. A copy's must not open in the source.
    workspace = "/workspaces/aoclib-source" if is_the_source(folder) else ""
    ours = [
        f"--ServerApp.root_dir={folder.resolve()}",
        f"--LabApp.default_url=/lab{workspace}/tree/{START_PAGE}",
    ]
    server = LabApp.initialize_server(argv=[*ours, *options])  # type: ignore[no-untyped-call]
    server.web_app.settings["page_config_data"]["aoclibNotice"] = notice
    server.start()

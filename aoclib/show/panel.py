"""What every live output shares: widgets made when first shown, and freed when shown no more."""

from collections import defaultdict
from functools import cached_property
from html import escape
from typing import Any
from uuid import uuid4

import anywidget
import ipywidgets
import traitlets
from IPython.core.getipython import get_ipython

from aoclib.show.draw import assets

GONE = """<p class="aoc-gone" role="status"><b>Python has stopped or restarted</b>, so this can no
longer be changed. To go on, choose <b>Run ▸ Run All Cells</b> from the menu.</p>"""
NO_ANYWIDGET = """<p><b>This picture cannot move</b>, because this Jupyter could not load anywidget.
Run <code>pip install anywidget</code> where Jupyter itself is installed, and restart it.
Or open the lessons with <code>python start.py</code> or <code>aoclib lab</code>.</p>"""
RENEWED = '<div class="aoc-renewed" data-html='


class ScriptedWidget(anywidget.AnyWidget):
    """Its script can find its model, as `reconnect.js` needs to."""

    own_id = traitlets.Unicode().tag(sync=True)

    def __init__(self, **traits: Any) -> None:
        own_id = uuid4().hex
        super().__init__(model_id=own_id, own_id=own_id, **traits)


class Panel:
    """Widgets that leave a picture and a line of text where they cannot run."""

    def children(self) -> list[Any]:
        raise NotImplementedError

    def saved_form(self) -> dict[str, Any]:
        """What a saved notebook shows, by MIME type."""
        return {}

    def image(self) -> str:
        """An image to show if the browser cannot load the player."""
        return ""

    @cached_property
    def widget(self) -> Any:
        """The ipywidgets box that shows this."""
        html = f"<style>{assets.read('notices.css')}</style>{GONE}"
        if image := self.image():
            html += f'<div class="aoc-missing">{NO_ANYWIDGET}{image}</div>'
        notices = ipywidgets.HTML(html).add_class("aoc-notices")
        return ipywidgets.VBox([notices, *self.children()]).add_class("aoc-widget")

    def renew_saved_form(self) -> None:
        """An output cannot be changed, so our JupyterLab extension takes this when it saves."""
        if "widget" in vars(self):
            notices, html = self.widget.children[0], self.saved_form().get("text/html", "")
            as_first_shown = notices.value.partition(RENEWED)[0]
            notices.value = f'{as_first_shown}{RENEWED}"{escape(html)}"></div>'

    def close(self) -> None:
        """Free the widgets, in Python and in the browser. Showing it again makes new ones."""
        if "widget" in vars(self):
            close_all(vars(self).pop("widget"))

    def _repr_mimebundle_(self, **options: Any) -> Any:
        OUTPUTS.add(self)
        # A box has no such method in ipywidgets 7, which Colab has, so anywidget's is borrowed.
        # On Colab it also gives the metadata without which our scripts would not be loaded.
        live, metadata = anywidget.AnyWidget._repr_mimebundle_(self.widget) or ({}, {})
        forms = {**live, "text/plain": repr(self), **self.saved_form()}
        return (forms, metadata) if metadata else forms


def close_all(widget: Any) -> None:
    parts = (getattr(widget, name, None) for name in ("layout", "style"))
    for part in [*getattr(widget, "children", ()), *filter(None, parts)]:
        close_all(part)
    widget.close()


class Outputs:
    """The panels that each cell shows. ipywidgets and IPython would keep every one for ever."""

    def __init__(self, shell: Any) -> None:
        self.shell = shell
        self.cell: str | None = None
        self.shown: dict[str | None, list[tuple[int, Panel]]] = defaultdict(list)
        if shell:
            shell.events.register("pre_run_cell", self.before_cell)

    def add(self, panel: Panel) -> None:
        if self.shell:
            self.shown[self.cell].append((self.shell.displayhook.prompt_count, panel))

    def before_cell(self, info: Any) -> None:
        self.cell = info.cell_id or info.raw_cell
        for number, panel in self.shown.pop(self.cell, []):
            if self.shell.user_ns["Out"].get(number) is panel:
                del self.shell.user_ns["Out"][number]
                for names in self.shell.user_ns, self.shell.user_ns_hidden:
                    names.pop(f"_{number}", None)
                getattr(self.shell.history_manager, "outputs", {}).pop(number, None)
            if not any(panel is other for some in self.shown.values() for _, other in some):
                panel.close()


OUTPUTS = Outputs(get_ipython())


def paragraph(text: str, colour: str = "inherit") -> str:
    """`text` for an HTML widget, where it stays text."""
    style = f"margin:0;line-height:1.5;overflow-wrap:anywhere;color:{colour}"
    return f'<p class="mathjax_ignore" role="status" style="{style}">{escape(text)}</p>'


def complaint(error: Exception) -> str:
    return paragraph(str(error), "var(--jp-error-color0, #b71c1c)")

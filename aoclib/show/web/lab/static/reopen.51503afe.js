// A JupyterLab extension. A saved notebook refers to widgets that lived in an earlier kernel, and
// would show "model not found" for each. This puts the picture saved beside it in its place.
(() => {
  const WIDGET = "application/vnd.jupyter.widget-view+json";
  const STATE = "application/vnd.jupyter.widget-state+json";
  const KEPT_GRIDS = "aoclib kept";
  const note = (what) => `<p><b>This is a saved ${what}.</b>
    To go on, choose <b>Run ▸ Run All Cells</b> from the menu.</p>`;

  function savedPicture({ "text/html": html, "image/png": png, "text/plain": text = "" }) {
    if (html) return note(/<img|<svg/.test(html) ? "picture" : "report") + html;
    const words = Object.assign(document.createElement("p"), { textContent: text }).outerHTML;
    if (!png) return note("output") + words;
    const isPlayer = text.includes(" scenes): "); // Its picture holds its title and sentence.
    return note("picture") + (isPlayer ? "" : words) + image(`data:image/png;base64,${png}`, text).outerHTML;
  }

  const asXml = (node) => new XMLSerializer().serializeToString(node);
  const image = (src, alt) => Object.assign(new Image(), { src, alt });

  // Earlier editions saved a report's grid as SVG, which Jupyter strips unless it trusts the file.
  function withImagesForSvg(html) {
    const { body } = new DOMParser().parseFromString(`<body>${html}`, "text/html");
    for (const svg of body.querySelectorAll(".aoc-picture > svg, .aoc-legend span > svg")) {
      const style = body.querySelector("style") ?? new Text();
      const file = `<svg xmlns="http://www.w3.org/2000/svg" class="aoc" style="background:#fff"
        viewBox="0 0 ${svg.viewBox.baseVal.width} ${svg.viewBox.baseVal.height}">${asXml(style)}${asXml(svg)}</svg>`;
      const picture = image(`data:image/svg+xml,${encodeURIComponent(file)}`, "");
      if (svg.closest(".aoc-legend")) picture.width = 20;
      svg.replaceWith(picture, " ");
    }
    return body.innerHTML;
  }

  const outputsOf = ({ outputs }) => Array.from({ length: outputs?.length ?? 0 }, (_, n) => outputs.get(n));
  const widgetIn = (output) => output.data[WIDGET]?.model_id;

  async function liveWidgets({ sessionContext, context }) {
    const sessions = sessionContext.sessionManager;
    await sessions.ready;
    if (![...sessions.running()].some(({ path }) => path === context.path)) return {};
    await sessionContext.ready;
    const kernel = sessionContext.session?.kernel;
    return (await kernel?.requestCommInfo({ target_name: "jupyter.widget" }))?.content.comms ?? {};
  }

  // Only this kernel can have made a widget that is alive in it. So such a cell was run here, and
  // is as safe as it was before the page was reloaded.
  function trustIfRunHere(cell, live) {
    const rich = outputsOf(cell).filter(({ type }) => type !== "stream" && type !== "error");
    if (rich.length && rich.every((output) => live.has(widgetIn(output)))) cell.trusted = true;
  }

  function showSavedPicture(output, isTrusted) {
    const isWidget = Boolean(widgetIn(output));
    let html = isWidget ? savedPicture(output.data) : output.data["text/html"];
    const wouldLoseItsGrid = !isTrusted && html?.includes("aoc-picture");
    if (!isWidget && !wouldLoseItsGrid) return;
    if (wouldLoseItsGrid) html = withImagesForSvg(html);
    output.setData({ data: { "text/html": html, "text/plain": output.data["text/plain"] ?? "" } });
  }

  async function reopen(panel) {
    await panel.context.ready;
    const notebook = panel.context.model;
    const cells = [...notebook.cells];
    if (!cells.some((cell) => cell.sharedModel.source.includes("aoclib"))) return;
    const fromFile = cells.flatMap(outputsOf); // A cell may be run while we wait for the kernel.
    const live = new Set(fromFile.some(widgetIn) ? Object.keys(await liveWidgets(panel)) : []);
    // ipywidgets can also show a widget whose state was saved in the notebook.
    const withState = Object.keys(notebook.getMetadata("widgets")?.[STATE]?.state ?? {});
    const canBeShown = new Set([...live, ...withState]);
    const wasDirty = notebook.dirty;
    for (const cell of cells) {
      trustIfRunHere(cell, live);
      for (const output of outputsOf(cell)) {
        if (!fromFile.includes(output) || canBeShown.has(widgetIn(output))) continue;
        showSavedPicture(output, cell.trusted);
      }
    }
    notebook.dirty = wasDirty;
  }

  // Python is sent a cell's metadata when it is run, but never its outputs. See kept_grid.py.
  function noteKeptGrids(cell) {
    for (const { data } of cell.outputs ?? []) {
      const [, grids] = /^<span data-aoclib-kept="([^"]+)"/.exec(data?.["text/html"]) ?? [];
      if (!grids) continue;
      const kept = { ...cell.metadata[KEPT_GRIDS], ...JSON.parse(decodeURIComponent(grids)) };
      cell.metadata = { ...cell.metadata, [KEPT_GRIDS]: kept };
    }
  }

  // An output holds the picture as it first was. After a click or an upload, the widget has a newer.
  function saveRenewedPictures({ content, context: { model } }) {
    const toJSON = model.toJSON.bind(model);
    model.toJSON = () => {
      const notebook = toJSON();
      notebook.cells.forEach(({ outputs }, number) => {
        const shown = content.widgets[number]?.outputArea?.widgets ?? [];
        outputs?.forEach(({ data }, index) => {
          // A replay that was opened under a report is not part of that output.
          const panel = shown[index]?.node.querySelector(".aoc-widget");
          const renewed = panel?.querySelector(":scope > .aoc-notices .aoc-renewed");
          if (renewed && data?.["text/html"]) outputs[index] = { ...outputs[index], data: { ...data, "text/html": renewed.dataset.html } };
        });
      });
      notebook.cells.forEach(noteKeptGrids);
      return notebook;
    };
  }

  // ipywidgets marks its views on a restart, but not when a kernel is shut down or changed.
  function markAsDisconnected(panel) {
    for (const view of panel.node.querySelectorAll(".aoc-widget")) {
      view.classList.add("jupyter-widgets-disconnected");
    }
  }

  // Opening the start page takes the file browser into notebooks/, from where data/ is not seen.
  function showCourseFolder({ commands }) {
    commands.commandExecuted.connect(async (_, { id, args, result }) => {
      const [, folder] = /^(.*)notebooks\/00_start\.ipynb$/.exec(args?.path) ?? [];
      if (id !== "filebrowser:open-path" || folder === undefined) return;
      await result;
      commands.execute("filebrowser:go-to-path", { path: folder || "/", dontShowBrowser: true });
    });
  }

  // What `aoclib lab` had to say about this copy of the lessons.
  async function showNotice({ commands, restored }) {
    const message = JSON.parse(document.getElementById("jupyter-config-data").textContent).aoclibNotice;
    // The page is given it at every load. A tab's session outlasts a reload, but not a new start.
    if (!message || sessionStorage.aoclibNotice === message) return;
    await restored;
    sessionStorage.aoclibNotice = message;
    commands.execute("apputils:notify", { message, type: "info", options: { autoClose: 30000 } });
  }

  const plugin = {
    id: "aoclib:reopen",
    description: "Reopens a saved lesson with its pictures.",
    autoStart: true,
    activate(app) {
      showCourseFolder(app);
      showNotice(app);
      app.docRegistry.addWidgetExtension("Notebook", {
        createNew(panel) {
          reopen(panel);
          saveRenewedPictures(panel);
          panel.sessionContext.kernelChanged.connect((_, { oldValue }) => {
            if (oldValue) markAsDisconnected(panel);
          });
        },
      });
    },
  };

  // The whole of what JupyterLab asks of a prebuilt extension, so this file needs no build.
  (window._JUPYTERLAB ??= {}).aoclib = { init() {}, get: async () => () => plugin };
})();

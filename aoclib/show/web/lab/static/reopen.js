// A JupyterLab extension. A saved notebook refers to widgets that lived in an earlier kernel, and
// would show "model not found" for each. This puts the picture saved beside it in its place.
(() => {
  const WIDGET = "application/vnd.jupyter.widget-view+json";
  const STATE = "application/vnd.jupyter.widget-state+json";
  const NOTE = `<p><b>This is a saved picture</b>, as the cell first drew it.
    To go on, choose <b>Run ▸ Run All Cells</b> from the menu.</p>`;

  function savedPicture({ "text/html": html, "image/png": png, "text/plain": text }) {
    const image = Object.assign(new Image(), { alt: text ?? "" });
    if (png) image.src = `data:image/png;base64,${png}`;
    const plain = Object.assign(document.createElement("p"), { textContent: text?.split(/\n| \([\d,]+ scenes/)[0] });
    return NOTE + (html ?? plain.outerHTML + (png ? image.outerHTML : ""));
  }

  function widgetOutputs(notebook) {
    const areas = [...notebook.cells].map((cell) => cell.outputs).filter(Boolean);
    return areas
      .flatMap((area) => Array.from({ length: area.length }, (_, index) => area.get(index)))
      .filter((output) => output.data[WIDGET]);
  }

  async function liveWidgets({ sessionContext, context }) {
    const sessions = sessionContext.sessionManager;
    await sessions.ready;
    if (![...sessions.running()].some(({ path }) => path === context.path)) return {};
    await sessionContext.ready;
    const kernel = sessionContext.session?.kernel;
    return (await kernel?.requestCommInfo({ target_name: "jupyter.widget" }))?.content.comms ?? {};
  }

  async function reopen(panel) {
    await panel.context.ready;
    const notebook = panel.context.model;
    const isLesson = [...notebook.cells].some((cell) => cell.sharedModel.source.includes("aoclib"));
    const outputs = isLesson ? widgetOutputs(notebook) : [];
    if (!outputs.length) return;
    const kept = { ...notebook.getMetadata("widgets")?.[STATE]?.state, ...(await liveWidgets(panel)) };
    const wasDirty = notebook.dirty;
    for (const output of outputs.filter(({ data }) => !(data[WIDGET].model_id in kept))) {
      const text = output.data["text/plain"] ?? "";
      output.setData({ data: { "text/html": savedPicture(output.data), "text/plain": text } });
    }
    notebook.dirty = wasDirty;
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

  const plugin = {
    id: "aoclib:reopen",
    description: "Reopens a saved lesson with its pictures.",
    autoStart: true,
    activate(app) {
      showCourseFolder(app);
      app.docRegistry.addWidgetExtension("Notebook", {
        createNew(panel) {
          reopen(panel);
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

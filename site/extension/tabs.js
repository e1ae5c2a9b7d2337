// One file in two tabs. The rule is that a tab never saves over words that it has not seen:
// it takes them in or, if it has new words of its own, goes on under another name.
import { SECOND_VERSION } from "./drive.js";
import { editionOf, joined } from "./edition.js";
import { inTurn } from "./turns.js";

const SAVE_WITHIN_MS = 500;

// Only the part that differs is replaced, so that the cursor stays where it is.
function takeText(shared, words) {
  const old = shared.source;
  const most = Math.min(old.length, words.length);
  let [start, end] = [0, 0];
  while (start < most && old[start] === words[start]) start++;
  while (end < most - start && old.at(-1 - end) === words.at(-1 - end)) end++;
  // An emoji is two of these units, and must not be cut in half.
  if (/[\ud800-\udbff]/.test(old[start - 1] ?? "")) start--;
  if (/[\udc00-\udfff]/.test(old[old.length - end] ?? "")) end--;
  shared.updateSource(start, old.length - end, words.slice(start, words.length - end));
}

// Cell by cell, so that the cursor and the pictures of the other cells stay as they are.
function takeCells(notebook, cells) {
  const ids = new Set(cells.map(({ id }) => id));
  for (let index = notebook.cells.length - 1; index >= 0; index--) {
    if (!ids.has(notebook.cells[index].id)) notebook.deleteCell(index);
  }
  cells.forEach(({ id, cell_type, metadata, attachments, source }, index) => {
    const words = joined(source);
    const here = notebook.cells[index];
    if (!here || here.id !== id || here.cell_type !== cell_type) {
      const moved = notebook.cells.findIndex((cell) => cell.id === id);
      if (moved >= 0) notebook.deleteCell(moved);
      notebook.insertCell(index, { id, cell_type, metadata, attachments, source: words });
    } else if (here.source !== words) {
      takeText(here, words);
      if (cell_type === "code") here.setOutputs([]); // They came from other code.
      else here.setAttachments(attachments);
    }
    // These count towards an edition, as the words do.
    for (const label of ["tags", "slideshow"]) {
      if (metadata?.[label]) notebook.cells[index].setMetadata(label, metadata[label]);
      else notebook.cells[index].deleteMetadata(label);
    }
  });
  notebook.deleteCellRange(cells.length, notebook.cells.length);
}

class OpenFile {
  constructor(context, format, drive, commands) {
    Object.assign(this, { context, format, drive, commands });
    const write = context.save.bind(context);
    // `seen` is the edition that this tab last read or wrote.
    this.ready = context.ready.then(() => (this.seen = this.onScreen()));
    context.save = () => this.ready.then(() => inTurn(() => this.save(write)));
  }

  onScreen() {
    const { model, path } = this.context;
    if (this.format === "text") return editionOf(path, { format: "text", content: model.toString() });
    const cells = model.sharedModel.cells.map(({ cell_type, source, metadata }) => ({ cell_type, source, metadata }));
    return editionOf(path, { format: "json", content: { cells } });
  }

  // True unless this tab and another have each changed the file in their own way.
  async catchUp() {
    const { context, drive, format } = this;
    const stored = await drive.editionAt(context.path);
    if (context.isDisposed || !stored || stored === this.seen) return true;
    const file = await drive.get(context.path, { content: true, format });
    // Nothing below waits, so no key can be pressed between the test and the change.
    const [mine, theirs] = [this.onScreen(), editionOf(context.path, file)];
    if (mine !== theirs) {
      if (mine !== this.seen) return false;
      const wasDirty = context.model.dirty;
      if (format === "text") takeText(context.model.sharedModel, file.content.replace(/\r\n?/g, "\n"));
      else takeCells(context.model.sharedModel, file.content.cells);
      context.model.dirty = wasDirty;
    }
    this.seen = theirs;
    return true;
  }

  // Only a rename takes the open document along, so the other version is put back afterwards.
  async stepAside() {
    const { context, drive } = this;
    const path = context.path;
    const theirs = await drive.saved(path);
    const name = (await drive.freePathBeside(path, SECOND_VERSION)).split("/").at(-1);
    await context.rename(name);
    if (theirs) await drive.save(path, theirs);
    this.commands.execute("apputils:notify", {
      message: `This file was also changed elsewhere, so both are kept. You are now in ${name}`,
      type: "info",
      options: { autoClose: false },
    });
  }

  async save(write) {
    if (!(await this.catchUp())) await this.stepAside();
    if (this.context.isDisposed) return;
    await write();
    this.seen = await this.drive.editionAt(this.context.path);
  }
}

export function keepTabsInStep({ commands, docRegistry, serviceManager }, drive) {
  const open = new Map();

  function watch(widget, context, format) {
    if (!open.has(context)) {
      open.set(context, new OpenFile(context, format, drive, commands));
      context.disposed.connect(() => open.delete(context));
    }
    // Typing is saved as it goes on. Outputs, which are large, can wait for JupyterLab's autosave.
    let isDue = false;
    function saveSoon() {
      if (isDue) return;
      isDue = true;
      setTimeout(() => {
        isDue = false;
        saveIfChanged(context);
      }, SAVE_WITHIN_MS);
    }
    widget.node.addEventListener("keyup", saveSoon, true);
    widget.node.addEventListener("input", saveSoon, true);
    // The pupil may be on their way to another tab, or to File ▸ Download.
    widget.node.addEventListener("focusout", ({ relatedTarget }) => {
      if (!widget.node.contains(relatedTarget)) saveIfChanged(context);
    });
  }

  function saveIfChanged(context) {
    if (!context.isDisposed && context.model.dirty && context.canSave) context.save();
  }

  function catchUp(path) {
    for (const file of open.values()) {
      if (!path || path === file.context.path) file.ready.then(() => inTurn(() => file.catchUp()));
    }
  }

  docRegistry.addWidgetExtension("Notebook", { createNew: (panel, context) => watch(panel, context, "json") });
  docRegistry.addWidgetExtension("Editor", { createNew: (editor, context) => watch(editor, context, "text") });

  const tabs = new BroadcastChannel("aoclib saves");
  tabs.onmessage = ({ data: path }) => catchUp(path);
  serviceManager.contents.fileChanged.connect((_, { newValue }) => {
    if (!newValue) return;
    tabs.postMessage(newValue.path);
    catchUp(newValue.path); // Python or an upload may have written it.
  });
  // A tab that has been asleep has missed those messages.
  document.addEventListener("visibilitychange", () => {
    if (document.hidden) [...open.keys()].forEach(saveIfChanged);
    else catchUp();
  });
}

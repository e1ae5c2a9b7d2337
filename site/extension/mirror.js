// Over plain http, a browser gives Python no way into the pupil's files. So each Python has a
// mirror of them, but for the notebooks, and this keeps the two alike. python.mjs is the other end.
//
// A message says what a file now holds: `{ path, bytes }`, where bytes of null mean that it is gone.
// A folder's path ends in "/". Python also says what it knew the file to hold `before`.
import { EARLIER_VERSION } from "./drive.js";
import { bytesOf } from "./edition.js";

// Of this tab alone, since each tab looks after its own Pythons.
const CHANNEL = `aoclib mirror ${Math.random()}`;
const KERNEL = "@jupyterlite/pyodide-kernel-extension:kernel";
// Where Python sees the top folder: JupyterLite's own way in, or else the mirror.
const COURSE = navigator.serviceWorker ? "/drive/" : "/course/";

const isMirrored = (path) => !path.endsWith(".ipynb");
const withoutSlash = (path) => path.replace(/\/$/, "");

// Before the kernel's plugin reads its settings.
export function startPythonWithMirror(PageConfig) {
  const settings = JSON.parse(PageConfig.getOption("litePluginSettings"));
  const kernel = settings[KERNEL];
  const realPyodide = new URL(kernel.pyodideUrl, PageConfig.getBaseUrl()).href;
  Object.assign(kernel.loadPyodideOptions, { realPyodide, channel: CHANNEL, course: COURSE });
  kernel.pyodideUrl = new URL("python.mjs", import.meta.url).href;
  PageConfig.setOption("litePluginSettings", JSON.stringify(settings));
}

// As text if it is UTF-8, so that the editor can open it.
function asFile(bytes) {
  try {
    const decoder = new TextDecoder("utf-8", { fatal: true, ignoreBOM: true });
    const content = decoder.decode(Uint8Array.from(bytes, (byte) => byte.charCodeAt(0)));
    return { type: "file", format: "text", content };
  } catch {
    return { type: "file", format: "base64", content: btoa(bytes) };
  }
}

class Mirrors {
  constructor(drive) {
    this.drive = drive;
    this.pythons = new BroadcastChannel(CHANNEL);
    this.known = new Map(); // What the Pythons have been told that each file holds.
  }

  // Pairs of a path and its bytes: of a file, or of a folder and all that is in it.
  async read(path) {
    const file = await this.drive.get(path, { content: true }).catch(() => null);
    if (!file) return [];
    if (file.type !== "directory") return [[path, bytesOf(file)]];
    const inside = file.content.map((each) => each.path).filter(isMirrored);
    const found = (await Promise.all(inside.map((each) => this.read(each)))).flat();
    return path ? [[`${path}/`, ""], ...found] : found;
  }

  tell(path, bytes) {
    this.pythons.postMessage({ path, bytes });
    this.note(path, bytes);
  }

  note(path, bytes) {
    if (bytes === null) this.known.delete(path);
    else this.known.set(path, bytes);
  }

  async tellChangesIn(changed) {
    const now = new Map(await this.read(changed));
    const isWithin = (path) => !changed || path === changed || path.startsWith(`${changed}/`);
    const gone = [...this.known.keys()].filter((path) => isWithin(path) && !now.has(path));
    for (const path of gone.sort().reverse()) this.tell(path, null); // A folder after its files.
    for (const [path, bytes] of now) {
      if (bytes !== this.known.get(path)) this.tell(path, bytes);
    }
  }

  async welcome(newcomer) {
    await this.tellChangesIn("");
    this.pythons.postMessage({ newcomer, files: [...this.known] });
  }

  async take({ path, bytes, before }) {
    // JupyterLite would fail half-way through renaming a folder that held such a name.
    if (path.includes("%")) throw new Error("its name has a % in it");
    if (!isMirrored(path)) throw new Error("it is a notebook");
    if (path.endsWith("/")) await this.takeFolder(path, bytes);
    else await this.takeFile(path, bytes, before);
  }

  async takeFolder(path, bytes) {
    this.note(path, bytes);
    if (bytes !== null) return this.drive.makeFoldersFor([path]);
    // One that holds notebooks has only seemed empty to Python.
    const folder = await this.drive.get(withoutSlash(path), { content: true }).catch(() => null);
    if (folder?.content.length === 0) await this.drive.delete(withoutSlash(path));
    else await this.tellChangesIn(withoutSlash(path));
  }

  // While Python is busy it hears of no changes. It may not destroy what it has not seen.
  async takeFile(path, bytes, before) {
    const { drive } = this;
    await this.tellChangesIn(path);
    const stored = this.known.get(path) ?? null;
    if (stored === before) {
      this.note(path, bytes);
    } else {
      if (stored !== null && stored !== bytes) {
        await drive.save(await drive.freePathBeside(path, EARLIER_VERSION), asFile(stored));
      }
      this.tell(path, bytes);
    }
    if (bytes === null) return drive.delete(path);
    await drive.makeFoldersFor([path]);
    await drive.save(path, asFile(bytes));
  }
}

// JupyterLite does this only where Python can reach the files themselves.
function startInTheNotebooksFolder(_, { sessionContext }) {
  function move() {
    const folder = JSON.stringify(COURSE + sessionContext.path.replace(/[^/]*$/, ""));
    const code = `__import__("os").chdir(${folder})`;
    sessionContext.session?.kernel?.requestExecute({ code, silent: true });
  }
  sessionContext.kernelChanged.connect(move);
  // Just after this signal, the kernel forgets all that it was about to send.
  sessionContext.statusChanged.connect((_, status) => status === "restarting" && queueMicrotask(move));
}

export function keepMirrorsInStep({ commands, docRegistry }, drive) {
  const mirrors = new Mirrors(drive);
  const tabs = new BroadcastChannel("aoclib files");

  // One job at a time, or a Python could be sent an older state of a file that it has just written.
  let jobs = Promise.resolve();
  const queue = (job) => (jobs = jobs.then(job).catch(console.error));

  let unsaved = 0;
  async function save(change) {
    try {
      await mirrors.take(change);
    } catch (error) {
      if (change.bytes === null) return; // It was never kept.
      const message = `Python wrote ${change.path}, which could not be kept: ${error.message}`;
      commands.execute("apputils:notify", { message, type: "warning", options: { autoClose: false } });
    } finally {
      unsaved--;
    }
  }
  addEventListener("beforeunload", (event) => unsaved && event.preventDefault());

  mirrors.pythons.onmessage = ({ data }) => {
    if (data.hello) return queue(() => mirrors.welcome(data.hello));
    unsaved++;
    queue(() => save(data));
  };
  tabs.onmessage = ({ data: path }) => queue(() => mirrors.tellChangesIn(path));
  drive.fileChanged.connect((_, { oldValue, newValue }) => {
    for (const path of [oldValue?.path, newValue?.path]) {
      if (!path || !isMirrored(path)) continue;
      tabs.postMessage(path);
      queue(() => mirrors.tellChangesIn(path));
    }
  });
  if (!navigator.serviceWorker) docRegistry.addWidgetExtension("Notebook", { createNew: startInTheNotebooksFolder });
}

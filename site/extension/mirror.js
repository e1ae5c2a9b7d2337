// Over plain http, a browser gives Python no way into the pupil's files. So each Python has a
// mirror of them, but for the notebooks, and this keeps the two alike. python.mjs is the other end.
//
// A message says what a file now holds: `{ path, bytes }`, where bytes of null mean that it is gone.
import { bytesOf } from "./edition.js";

// Of this tab alone, since each tab looks after its own Pythons.
const CHANNEL = `aoclib mirror ${Math.random()}`;
const KERNEL = "@jupyterlite/pyodide-kernel-extension:kernel";

const isMirrored = (path) => !path.endsWith(".ipynb");

// Before the kernel's plugin reads its settings.
export function startPythonWithMirror(PageConfig) {
  const settings = JSON.parse(PageConfig.getOption("litePluginSettings"));
  const kernel = settings[KERNEL];
  const realPyodide = new URL(kernel.pyodideUrl, PageConfig.getBaseUrl()).href;
  Object.assign(kernel.loadPyodideOptions, { realPyodide, channel: CHANNEL });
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

export function keepMirrorsInStep(drive) {
  const pythons = new BroadcastChannel(CHANNEL);
  const tabs = new BroadcastChannel("aoclib files");
  const mirrored = new Map(); // What the Pythons know each file to hold.

  // One job at a time, or a Python could be sent an older state of a file that it has just written.
  let jobs = Promise.resolve();
  const queue = (job) => (jobs = jobs.then(job).catch(console.error));

  async function read(path) {
    const file = await drive.get(encodeURI(path), { content: true }).catch(() => null);
    if (file?.type !== "directory") return file ? [[path, bytesOf(file)]] : [];
    const inside = file.content.map((each) => each.path).filter(isMirrored);
    return (await Promise.all(inside.map(read))).flat();
  }

  // Of a file or a whole folder.
  async function tellPythons(changed) {
    const files = new Map(await read(changed));
    const isWithin = (path) => !changed || path === changed || path.startsWith(`${changed}/`);
    for (const path of new Set([...files.keys(), ...[...mirrored.keys()].filter(isWithin)])) {
      const bytes = files.get(path) ?? null;
      if (bytes !== mirrored.get(path)) pythons.postMessage({ path, bytes });
      mirrored.set(path, bytes);
    }
  }

  async function welcome(newcomer) {
    await tellPythons("");
    pythons.postMessage({ newcomer, files: [...mirrored] });
  }

  async function takeFromPython({ path, bytes }) {
    if (!isMirrored(path)) return;
    mirrored.set(path, bytes);
    if (bytes === null) return drive.delete(encodeURI(path));
    await drive.makeFoldersFor([path]);
    await drive.save(encodeURI(path), asFile(bytes));
  }

  pythons.onmessage = ({ data }) => queue(() => (data.hello ? welcome(data.hello) : takeFromPython(data)));
  tabs.onmessage = ({ data: path }) => queue(() => tellPythons(path));
  drive.fileChanged.connect((_, { oldValue, newValue }) => {
    for (const path of [oldValue?.path, newValue?.path]) {
      if (!path || !isMirrored(path)) continue;
      tabs.postMessage(path);
      queue(() => tellPythons(path));
    }
  });
}

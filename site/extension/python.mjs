// Starts Pyodide, in the kernel's worker, in a mirror of the pupil's files: see mirror.js.
// Where JupyterLite can reach the files themselves, it then moves Python there, and this lies idle.

const ROOT = "/course";
const LOOK_EVERY_MS = 200;

class Mirror {
  constructor(FS, page) {
    Object.assign(this, { FS, page });
    this.stamps = new Map(); // Of each file, as the page last heard of it.
  }

  stampOf(path) {
    const { mtime, size } = this.FS.stat(`${ROOT}/${path}`);
    return `${mtime.getTime()} ${size}`;
  }

  take(path, bytes) {
    const file = `${ROOT}/${path}`;
    if (bytes === null) {
      if (this.FS.analyzePath(file).exists) this.FS.unlink(file);
      this.stamps.delete(path);
    } else {
      this.FS.mkdirTree(file.slice(0, file.lastIndexOf("/")));
      this.FS.writeFile(file, Uint8Array.from(bytes, (byte) => byte.charCodeAt(0)));
      this.stamps.set(path, this.stampOf(path));
    }
  }

  *filesIn(folder) {
    for (const name of this.FS.readdir(`${ROOT}/${folder}`)) {
      if (name.startsWith(".") || name === "__pycache__") continue;
      const { mode } = this.FS.lstat(`${ROOT}/${folder}${name}`);
      if (this.FS.isDir(mode)) yield* this.filesIn(`${folder}${name}/`);
      else if (this.FS.isFile(mode)) yield folder + name;
    }
  }

  sendChanges() {
    const before = this.stamps;
    this.stamps = new Map([...this.filesIn("")].map((path) => [path, this.stampOf(path)]));
    for (const [path, stamp] of this.stamps) {
      if (stamp === before.get(path)) continue;
      const bytes = Array.from(this.FS.readFile(`${ROOT}/${path}`), (byte) => String.fromCharCode(byte));
      this.page.postMessage({ path, bytes: bytes.join("") });
    }
    for (const path of before.keys()) {
      if (!this.FS.analyzePath(`${ROOT}/${path}`).exists) this.page.postMessage({ path, bytes: null });
    }
  }
}

export async function loadPyodide({ realPyodide, channel, ...options }) {
  const indexURL = new URL(".", realPyodide).href;
  const pyodide = await (await import(realPyodide)).loadPyodide({ ...options, indexURL });
  const page = new BroadcastChannel(channel);
  const mirror = new Mirror(pyodide.FS, page);
  const name = `Python ${Math.random()}`;
  await new Promise((begin) => {
    page.onmessage = ({ data }) => {
      if (data.path) mirror.take(data.path, data.bytes);
      if (data.newcomer !== name) return;
      for (const [path, bytes] of data.files) mirror.take(path, bytes);
      begin();
    };
    page.postMessage({ hello: name });
  });
  pyodide.FS.mkdirTree(`${ROOT}/notebooks`);
  pyodide.FS.chdir(`${ROOT}/notebooks`);
  setInterval(() => mirror.sendChanges(), LOOK_EVERY_MS);
  return pyodide;
}

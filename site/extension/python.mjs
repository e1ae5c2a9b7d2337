// Starts Pyodide, in the kernel's worker, in a mirror of the pupil's files: see mirror.js.
// Where JupyterLite can reach the files themselves, it then moves Python there, and the mirror lies idle.

const ROOT = "/course/";
const LOOK_EVERY_MS = 200;

class Mirror {
  constructor(FS, page) {
    Object.assign(this, { FS, page });
    this.known = new Map(); // The bytes and the stamp of each file, as the page last knew it.
  }

  // Changes whenever a file is written.
  stampOf(path) {
    if (path.endsWith("/")) return "folder";
    const { mtime, size } = this.FS.stat(ROOT + path);
    return `${mtime.getTime()} ${size}`;
  }

  read(path) {
    if (path.endsWith("/")) return "";
    return Array.from(this.FS.readFile(ROOT + path), (byte) => String.fromCharCode(byte)).join("");
  }

  take(path, bytes) {
    if (bytes === null) return this.remove(path);
    this.FS.mkdirTree(ROOT + path.replace(/[^/]*$/, ""));
    if (!path.endsWith("/")) this.FS.writeFile(ROOT + path, Uint8Array.from(bytes, (byte) => byte.charCodeAt(0)));
    this.known.set(path, { bytes, stamp: this.stampOf(path) });
  }

  remove(path) {
    try {
      if (path.endsWith("/")) this.FS.rmdir(ROOT + path);
      else this.FS.unlink(ROOT + path);
      this.known.delete(path);
    } catch {
      // It has gone already, or is the folder in which Python is working.
    }
  }

  *pathsIn(folder) {
    for (const name of this.FS.readdir(ROOT + folder)) {
      if (name === "." || name === "..") continue;
      const { mode } = this.FS.lstat(ROOT + folder + name);
      if (this.FS.isFile(mode)) yield folder + name;
      if (this.FS.isDir(mode)) yield* [`${folder}${name}/`, ...this.pathsIn(`${folder}${name}/`)];
    }
  }

  sendChanges() {
    const paths = new Set(this.pathsIn(""));
    const gone = [...this.known.keys()].filter((path) => !paths.has(path));
    // A folder after its files.
    for (const path of gone.sort().reverse()) {
      this.page.postMessage({ path, bytes: null, before: this.known.get(path).bytes });
      this.known.delete(path);
    }
    for (const path of paths) {
      const [stamp, old] = [this.stampOf(path), this.known.get(path)];
      if (stamp === old?.stamp) continue;
      const bytes = this.read(path);
      this.page.postMessage({ path, bytes, before: old?.bytes ?? null });
      this.known.set(path, { bytes, stamp });
    }
  }
}

export async function loadPyodide({ realPyodide, channel, course, ...options }) {
  const indexURL = new URL(".", realPyodide).href;
  const pyodide = await (await import(realPyodide)).loadPyodide({ ...options, indexURL });
  const page = new BroadcastChannel(channel);
  const mirror = new Mirror(pyodide.FS, page);
  const name = `Python ${Math.random()}`;
  const files = await new Promise((begin) => {
    page.onmessage = ({ data }) => data.newcomer === name && begin(data.files);
    page.postMessage({ hello: name });
  });
  pyodide.FS.mkdirTree(`${ROOT}notebooks`);
  pyodide.FS.chdir(`${ROOT}notebooks`);
  // A lesson that is uploaded lands in the top folder, and must find ../data from there too.
  pyodide.FS.symlink(`${course}data`, "/data");
  for (const [path, bytes] of files) mirror.take(path, bytes);
  page.onmessage = ({ data: { path, bytes } }) => {
    if (!path) return;
    mirror.sendChanges(); // Before one of them is written over.
    mirror.take(path, bytes);
  };
  setInterval(() => mirror.sendChanges(), LOOK_EVERY_MS);
  return pyodide;
}

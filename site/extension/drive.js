// The pupil's files. JupyterLite shows a file saved in the browser in place of the site's own, so
// a lesson follows a new edition when its saved copy is dropped.
import { editionOf, joined } from "./edition.js";
import { inTurn } from "./turns.js";

// A notebook file may hold a text as a list of lines. A Jupyter server would join them for us.
function joinLines(notebook) {
  for (const cell of notebook?.cells ?? []) {
    const outputs = cell.outputs ?? [];
    for (const output of outputs.filter(({ text }) => text)) output.text = joined(output.text);
    const bundles = [...outputs.map(({ data }) => data ?? {}), ...Object.values(cell.attachments ?? {})];
    for (const bundle of bundles) {
      for (const type of Object.keys(bundle)) {
        if (!type.endsWith("json")) bundle[type] = joined(bundle[type]);
      }
    }
  }
}

// What the name of another version of a file begins with. The file browser cuts off its end.
export const NEW_EDITION = "New edition";
export const SECOND_VERSION = "Second version";
export const EARLIER_VERSION = "Earlier version";
// Of a version in which the pupil may have gone on working.
const LABEL = new RegExp(`(?<=^|/)(${NEW_EDITION}|${SECOND_VERSION})( \\d+)? of `);

// aoclib saves a file by putting one of these in its place: see `write_whole` in aoclib/common/files.py.
const DRAFT = /^\.aoclib-.*\.part$/;

export const nameOf = (path) => path.split("/").at(-1);
const foldersAbove = (path) => [...path.matchAll(/\//g)].map(({ index }) => path.slice(0, index));

export const courseDrive = (BrowserStorageDrive) =>
  class extends BrowserStorageDrive {
    constructor({ localforage, storageName, filesUrl }) {
      super({ localforage, storageName });
      this.filesUrl = filesUrl;
      // For each of the course's files, the edition that this browser was last given.
      this.record = localforage.createInstance({ name: `${storageName} editions` });
      // For each whose new edition has been put beside it, the last such `{ edition, beside }`.
      this.taken = localforage.createInstance({ name: `${storageName} editions taken` });
      // Files that the pupil has changed, and of which there is a new edition.
      this.behind = new Set();
    }

    // `newest` has the edition of each of the site's files, and `unrecorded` lists those that went
    // out before browsers kept a record.
    followEditions({ newest, unrecorded }) {
      this.newest = new Map(Object.entries(newest));
      return inTurn(async () => {
        const withdrawn = [];
        for (const path of new Set([...Object.keys({ ...newest, ...unrecorded }), ...(await this.record.keys())])) {
          const file = await this.saved(path);
          if (!file) continue;
          const [theirs, given] = [editionOf(path, file), await this.record.getItem(path)];
          const isUntouched = [given, ...(unrecorded[path] ?? [])].includes(theirs);
          if (!this.newest.has(path)) {
            if (isUntouched) withdrawn.push(path);
          } else if (theirs === newest[path]) {
            await this.record.setItem(path, theirs); // Dropping it would only lose their outputs.
          } else if (isUntouched) {
            await this.delete(path);
            await this.record.setItem(path, newest[path]);
          } else if (given !== newest[path]) {
            this.behind.add(path);
          }
        }
        for (const path of withdrawn) await this.dropUnlessLinkedTo(path);
        // Work that lies in a folder which the teacher has taken away would be out of reach.
        await this.makeFoldersFor(await (await this.storage).keys());
      });
    }

    // An older lesson that the pupil has kept must still lead somewhere.
    async dropUnlessLinkedTo(path) {
      const link = `](${nameOf(path)}`;
      const linksToIt = ({ type, content }) => type === "notebook" && JSON.stringify(content).includes(link);
      if (await (await this.storage).iterate((file) => linksToIt(file) || undefined)) return;
      await this.delete(path);
      await this.record.removeItem(path);
    }

    async makeFoldersFor(paths) {
      const storage = await this.storage;
      const existing = new Set([...(await storage.keys()), ...[...this.newest.keys()].flatMap(foldersAbove)]);
      const now = new Date().toISOString();
      for (const path of paths.flatMap(foldersAbove).filter((folder) => !existing.has(folder))) {
        const folder = { type: "directory", format: "json", content: null, writable: true };
        await storage.setItem(path, { ...folder, path, name: nameOf(path), created: now, last_modified: now });
      }
    }

    // The file as it is saved in this browser, if it is.
    async saved(path) {
      const file = await (await this.storage).getItem(path);
      return file?.type === "directory" ? null : file;
    }

    // What opening the file now would give.
    async editionAt(path) {
      const file = await this.saved(path);
      return file ? editionOf(path, file) : this.record.getItem(path);
    }

    // Asks the server, and so also brings the browser's cache up to date. The file's date cannot
    // be trusted, as a teacher may put an older build back.
    async fromSite(path) {
      const response = await fetch(this.filesUrl + encodeURI(path), { cache: "reload" });
      if (!response.ok) throw new Error(`${path} could not be fetched. Reload the page, and try again.`);
      return response.blob();
    }

    async get(address, options) {
      if (!options?.content) return super.get(address, options);
      const path = decodeURIComponent(address.replace(/^\//, ""));
      let file = await this.saved(path);
      if (!file && this.newest.has(path)) {
        await this.fromSite(path);
        file = await super.get(address, options);
        if (!(await this.saved(path))) await this.record.setItem(path, editionOf(path, file));
      } else if (!file || (options.format && options.format !== file.format)) {
        file = await super.get(address, options);
      }
      if (file.type === "notebook") joinLines(file.content);
      return file;
    }

    // JupyterLite would replace a file that has the new name, without asking.
    async rename(from, to) {
      if (from !== to && !DRAFT.test(nameOf(from))) await this.keepWorkAt(to);
      return super.rename(from, to);
    }

    // Only an upload gives its file's name. A large one comes in chunks, which count from 1.
    async save(path, options = {}) {
      if (options.name && (options.chunk ?? 1) === 1) await this.keepWorkAt(path);
      return super.save(path, options);
    }

    // Before another file takes its place.
    async keepWorkAt(path) {
      const file = await this.saved(path);
      if (!file || editionOf(path, file) === this.newest.get(path)) return;
      await super.rename(path, await this.freePathBeside(path, EARLIER_VERSION));
    }

    // Where the pupil may have gone on with this file.
    async versionsOf(path) {
      const paths = await (await this.storage).keys();
      return paths.filter((other) => other !== path && other.replace(LABEL, "") === path);
    }

    // The course's file of which `path` is a version, or else `path` itself.
    originalOf(path) {
      while (!this.newest.has(path) && LABEL.test(path)) path = path.replace(LABEL, "");
      return path;
    }

    // Has the teacher changed this file's original since the pupil last got an edition of it?
    async hasNewEdition(path) {
      const original = this.originalOf(path);
      if (!this.newest.has(original)) return false;
      if (this.behind.has(original) && (await this.saved(original))) return true;
      // They may have deleted the original, which then follows the teacher's by itself.
      const taken = path !== original && (await this.taken.getItem(original));
      return Boolean(taken) && taken.edition !== this.newest.get(original);
    }

    // Such as "New edition of lesson.ipynb", or "New edition 2 of lesson.ipynb" if that is taken.
    async freePathBeside(path, label) {
      const taken = new Set([...(await (await this.storage).keys()), ...this.newest.keys()]);
      const labelled = (words) => path.replace(/[^/]*$/, (name) => `${words} of ${name}`);
      let free = labelled(label);
      for (let number = 2; taken.has(free); number++) free = labelled(`${label} ${number}`);
      return free;
    }
  };

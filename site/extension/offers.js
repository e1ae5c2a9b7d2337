// Offers the new edition of a file that the pupil has changed, to go beside theirs.
import { NEW_EDITION, nameOf } from "./drive.js";
import { inTurn } from "./turns.js";

const TAKE = "aoclib-site:take-new-edition";

async function contentOf(blob, format) {
  if (format === "json") return JSON.parse(await blob.text());
  if (format === "text") return blob.text();
  const bytes = new Uint8Array(await blob.arrayBuffer());
  return btoa(Array.from(bytes, (byte) => String.fromCharCode(byte)).join(""));
}

async function putBeside(drive, path) {
  const { type, format } = await drive.get(path);
  const content = await contentOf(await drive.fromSite(path), format);
  return inTurn(async () => {
    const edition = drive.newest.get(path);
    let taken = await drive.taken.getItem(path);
    // A double click, or another tab, may have put it there already.
    if (taken?.edition !== edition || !(await drive.saved(taken.beside))) {
      taken = { edition, beside: await drive.freePathBeside(path, NEW_EDITION) };
      await drive.save(taken.beside, { type, format, content });
      await drive.taken.setItem(path, taken);
    }
    await drive.record.setItem(path, edition);
    drive.behind.delete(path);
    return taken.beside;
  });
}

export function offerNewEditions({ commands, docRegistry, restored }, drive) {
  async function take({ path }) {
    try {
      await commands.execute("docmanager:open", { path: await putBeside(drive, path) });
    } catch (error) {
      const message = `The new edition did not arrive. ${error.message}`;
      commands.execute("apputils:notify", { message, type: "error", options: { autoClose: false } });
    }
  }

  commands.addCommand(TAKE, { execute: take });

  function offer(path) {
    const button = { label: "Open the new one beside mine", displayType: "accent", commandId: TAKE, args: { path } };
    return commands.execute("apputils:notify", {
      message: `Your changes are kept. There is also a new edition of ${nameOf(path)}`,
      type: "info",
      options: { autoClose: false, actions: [button] },
    });
  }

  // The start page leads to a lesson's first name, though the latest work may be under another.
  function pointTo(path) {
    const button = { label: "Open it", commandId: "docmanager:open", args: { path } };
    return commands.execute("apputils:notify", {
      message: `You also have ${nameOf(path)}`,
      type: "info",
      options: { autoClose: false, actions: [button] },
    });
  }

  // A lesson's offer shows only while the lesson does, or a new term would begin with a heap of them.
  docRegistry.addWidgetExtension("Notebook", {
    createNew(panel, context) {
      const shown = [];
      function withdraw() {
        for (const notice of shown.splice(0)) {
          notice.then((id) => commands.execute("apputils:dismiss-notification", { id }));
        }
      }
      const watcher = new IntersectionObserver(async (changes) => {
        await restored;
        const isBehind = await drive.hasNewEdition(context.path);
        const versions = await drive.versionsOf(context.path);
        withdraw();
        if (!changes.at(-1).isIntersecting) return;
        shown.push(...versions.map(pointTo));
        if (isBehind) shown.push(offer(drive.originalOf(context.path)));
      });
      watcher.observe(panel.node);
      context.pathChanged.connect(withdraw);
      panel.disposed.connect(() => {
        watcher.disconnect();
        withdraw();
      });
    },
  });
  // A grid is used without being opened.
  restored.then(() => [...drive.behind].filter((path) => !path.endsWith(".ipynb")).forEach(offer));
}

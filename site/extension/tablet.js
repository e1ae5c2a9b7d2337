// Room for the lesson on a narrow screen, and menus and files that answer a finger.

const narrow = matchMedia("(max-width: 900px)");

// A menu acts on the item that the pointer last moved over, and a still finger does not move.
function pointAtTouchedItem({ pointerType, target, clientX, clientY }) {
  if (pointerType === "mouse") return;
  target.closest(".lm-Menu")?.dispatchEvent(new PointerEvent("pointermove", { clientX, clientY }));
}

// Lifting a finger counts as leaving the menu, which would close the submenu that it has opened.
function stayInTouchedMenu(event) {
  if (event.pointerType === "touch" && event.target.matches?.(".lm-Menu")) event.stopPropagation();
}

function openTappedFiles(commands) {
  let isTouch = false;
  document.addEventListener("pointerdown", ({ pointerType }) => (isTouch = pointerType === "touch"), true);
  document.addEventListener("click", ({ target }) => {
    const isOnFile = target.closest(".jp-DirListing-item") && !target.closest("input");
    if (isTouch && isOnFile) commands.execute("filebrowser:open");
  });
}

export function suitTablets({ commands, shell, restored }) {
  function makeRoom() {
    if (narrow.matches) shell.collapseLeft();
  }

  // JupyterLite follows the site's link into notebooks/, from where data/ is not seen.
  async function showCourseFolder(_, { id, result }) {
    if (id !== "docmanager:show-in-file-browser") return;
    commands.commandExecuted.disconnect(showCourseFolder);
    await result;
    await commands.execute("filebrowser:go-to-path", { path: "/", dontShowBrowser: true });
    makeRoom();
  }

  if (new URLSearchParams(location.search).has("path")) commands.commandExecuted.connect(showCourseFolder);
  restored.then(makeRoom);
  shell.currentChanged.connect((_, { newValue }) => {
    if (newValue?.context) makeRoom();
  });
  document.addEventListener("pointerdown", pointAtTouchedItem, true);
  document.addEventListener("pointerleave", stayInTouchedMenu, true);
  openTappedFiles(commands);
}

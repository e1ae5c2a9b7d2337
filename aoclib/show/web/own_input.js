// A path box and an upload button. ipywidgets' own do not serve: its box says nothing when the same
// path is entered again, and its button is dead after a file that is too large for one message.

export default {
  render({ model, el }) {
    reconnect(model);
    el.innerHTML = `<div style="display: flex; flex-wrap: wrap; gap: 4px; align-items: center">
      <label style="display: flex; flex: 0 1 28em; min-width: 0; gap: 8px; align-items: center">
        Path <input class="jp-mod-styled" style="flex: 1; min-width: 0" spellcheck="false">
      </label>
      <button class="jupyter-widgets jupyter-button" style="width: 6em">Open</button>
      <button class="jupyter-widgets jupyter-button" style="width: 6em">Upload</button>
      <input type="file" hidden>
    </div>`;
    const [path, chooser] = el.querySelectorAll("input");
    path.value = model.get("path");
    const [open, upload] = el.querySelectorAll("button");
    open.onclick = () => (path.value.trim() ? model.send({ path: path.value }) : path.focus());
    upload.onclick = () => chooser.click();
    path.onkeydown = ({ key, shiftKey, ctrlKey }) => {
      if (key === "Enter" && !shiftKey && !ctrlKey) open.click();
    };
    chooser.onchange = async () => {
      const [file] = chooser.files;
      const buffers = file.size > model.get("limit") ? [] : [await file.arrayBuffer()];
      model.send({ name: file.name, sent: buffers.length > 0 }, undefined, buffers);
      chooser.value = ""; // So that the same file can be chosen again once it is mended.
      path.value = "";
    };
  },
};

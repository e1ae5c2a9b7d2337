// Jupyter drops the connection on a large message, after which ipywidgets' own upload button is
// dead without a word. This one sends only the name of a file that is too large.

export default {
  render({ model, el }) {
    el.innerHTML = `<button class="jupyter-widgets jupyter-button widget-upload">Upload</button>
      <input type="file" hidden>`;
    const input = el.querySelector("input");
    el.querySelector("button").onclick = () => input.click();
    input.onchange = async () => {
      const [file] = input.files;
      const buffers = file.size > model.get("limit") ? [] : [await file.arrayBuffer()];
      model.send({ name: file.name, sent: buffers.length > 0 }, undefined, buffers);
      input.value = ""; // So that the same file can be chosen again once it is mended.
    };
  },
};

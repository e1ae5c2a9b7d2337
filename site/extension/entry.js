// The whole of what JupyterLab asks of a prebuilt extension, so the files beside this need no build.
(() => {
  const main = new URL("plugins.js", document.currentScript.src);
  let shared;

  async function library(name) {
    const [version] = Object.values(shared[name]);
    return (await version.get())();
  }

  (window._JUPYTERLAB ??= {})["aoclib-site"] = {
    init(libraries) {
      shared = libraries;
    },
    async get() {
      const plugins = await (await import(main)).plugins(library);
      return () => plugins;
    },
  };
})();

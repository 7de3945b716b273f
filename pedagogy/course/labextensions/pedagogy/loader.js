// JupyterLab loads an extension as a "federated module": an object with `init` and `get`.
// A bundler usually writes this file. Written by hand, it lets the rest be plain ES modules.
(() => {
  const folder = document.currentScript.src;
  let shared;

  // JupyterLab's own instance of a package: a second copy would have other tokens and signals.
  async function borrow(name) {
    const [version] = Object.values(shared[name]);
    return (await version.get())();
  }

  window._JUPYTERLAB ??= {};
  window._JUPYTERLAB.pedagogy = {
    init(scope) {
      shared = scope;
    },
    async get(file) {
      const { definePlugin } = await import(new URL(file, folder));
      const plugin = await definePlugin(borrow);
      return () => plugin;
    },
  };
})();

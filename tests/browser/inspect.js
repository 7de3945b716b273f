// What the tests ask of the page. `jupyterapp` is exposed by --expose-app-in-browser.
window.course = (() => {
  const SLACK = 2; // Pixels of rounding that do not count as overflow.
  const SMALLEST = 0.9; // A lesson's slide should hardly need to shrink.
  const NOTES = ["Speaker notes", "Notas del docente"];
  const panel = () => window.jupyterapp?.shell.currentWidget;
  const bar = () => document.querySelector(".pg-bar").getBoundingClientRect();
  const all = (root, selector) => [...root.querySelectorAll(selector)];
  const cells = () => panel().content.widgets;
  const shown = () => cells().filter((cell) => drawn(cell.node));
  const drawn = (element) => element.checkVisibility({ visibilityProperty: true });
  const brief = (text) => text.trim().replace(/\s+/g, " ").slice(0, 100);
  const slideType = (cell) => cell.model.getMetadata("slideshow")?.slide_type;
  const frame = () => new Promise((resolve) => requestAnimationFrame(() => setTimeout(resolve)));
  let running = false;

  function rawLatex(root) {
    const found = [];
    const texts = document.createTreeWalker(root, NodeFilter.SHOW_TEXT);
    while (texts.nextNode()) {
      const { data, parentElement } = texts.currentNode;
      const verbatim = parentElement.closest("code, .cm-editor, mjx-container, style");
      const traceback = parentElement.closest("[data-mime-type$='stderr'], .pg-error");
      if (!verbatim && !traceback && /\$\$|\$[^\s\d$]|\S\$|\\[a-zA-Z]{2,}|\\[([]/.test(data)) {
        found.push(`unrendered LaTeX: ${brief(data)}`);
      }
    }
    return found;
  }

  // Faults that do not depend on the layout, so they are also sought in cells that are skipped.
  function contentFaults({ node }) {
    const report = (selector, fault) =>
      all(node, selector)
        .filter((element) => element.textContent.trim())
        .map((element) => `${fault}: ${brief(element.textContent.trim().split("\n").at(-1))}`);
    return [
      ...report("[data-mime-type$='stderr'], [data-mime-type$='error']", "error or stderr"),
      ...report(".pg-error, .jupyter-widgets-error-widget", "widget error"),
      // MathJax draws an unknown macro in red instead of raising an error.
      ...report("merror, mtext[mathcolor='red']", "MathJax error"),
      ...rawLatex(node),
    ];
  }

  function layoutFaults() {
    const faults = [];
    const nodes = shown().map((cell) => cell.node);
    const excess = Math.round(nodes.at(-1).getBoundingClientRect().bottom - bar().top);
    if (excess > SLACK) faults.push(`too tall by ${excess} px`);
    if (size() < SMALLEST) faults.push(`shrinks to ${Math.round(100 * size())}%`);
    for (const node of nodes) {
      const edge = Math.min(node.getBoundingClientRect().right, window.innerWidth);
      let wide = 0;
      for (const element of all(node, "*")) {
        // Formulas are measured whole, and the editor's helpers are not content.
        if (element.closest("mjx-math *, mjx-assistive-mml, .cm-layer, .cm-announced")) continue;
        const box = element.getBoundingClientRect();
        if (!drawn(element) || box.width <= 1 || box.height <= 1) continue;
        wide = Math.max(wide, Math.round(box.right - edge));
        const { overflowX, overflowY } = getComputedStyle(element);
        const across = overflowX === "visible" ? 0 : element.scrollWidth - element.clientWidth;
        const down = overflowY === "visible" ? 0 : element.scrollHeight - element.clientHeight;
        if (Math.max(across, down) > SLACK) {
          const amount = across > SLACK ? `${across} px across` : `${down} px down`;
          faults.push(`scrolls or is cut off by ${amount}: ${brief(element.textContent)}`);
        }
      }
      if (wide > SLACK) faults.push(`too wide by ${wide} px: ${brief(node.textContent)}`);
      if (all(node, "summary").some((s) => drawn(s) && NOTES.includes(s.textContent))) {
        faults.push("speaker notes are on the screen");
      }
    }
    return faults;
  }

  // How large the slide is drawn, as a share of the size of one that has room to spare.
  function size() {
    const slide = panel().content.viewportNode;
    const usual = Math.min(window.innerWidth / 1120, (window.innerHeight - bar().height) / 690);
    return slide.getBoundingClientRect().width / slide.offsetWidth / usual;
  }

  return {
    panel,
    ready(name) {
      const kernel = panel()?.sessionContext?.session?.kernel;
      const loading = document.querySelector("#jupyterlab-splash");
      return !loading && panel()?.context?.path === name && kernel?.status === "idle";
    },
    runAll() {
      running = true;
      window.jupyterapp.commands.execute("notebook:run-all-cells").finally(() => {
        running = false;
      });
    },
    finished: () => !running,
    presenting: () => (panel()?.content?.hasClass("pg-show") ?? false) && shown().length > 0,
    async frames() {
      await frame();
      await frame();
    },
    // Everything that a save would write.
    model: () => panel().model.toJSON(),
    // Markdown, formulas, widgets and pictures all arrive asynchronously.
    rendered: (root = panel().content.node) =>
      cells().every((cell) => !cell.isPlaceholder()) &&
      all(root, ".jp-RenderedMarkdown").every((element) => element.childElementCount) &&
      !/Loading widget/.test(root.textContent) &&
      all(root, "img").every((image) => image.complete) &&
      rawLatex(root).length === 0,
    // Messages arrive in order, so after this reply the widgets have had all earlier ones.
    async kernelReplies() {
      await panel().sessionContext.session.kernel.requestKernelInfo();
      await frame();
    },
    stepText: (stepper) => stepper.querySelector(".jp-OutputArea")?.textContent ?? "",
    reveal: (index) => panel().content.scrollToItem(index),
    indexOf: (element) => cells().findIndex((cell) => cell.node.contains(element)),
    // Returns whether there is more of the notebook below.
    async scrollToPage(number) {
      const view = panel().content.outerNode;
      view.scrollTop = (number - 1) * (view.clientHeight - 40);
      await frame();
      await frame();
      const end = cells().at(-1).node.getBoundingClientRect().bottom;
      return end > window.innerHeight && view.scrollTop + view.clientHeight < view.scrollHeight - 1;
    },
    active: () => panel().content.activeCellIndex,
    shown: () => shown().map((cell) => cells().indexOf(cell)),
    types: () => cells().map((cell) => slideType(cell) ?? null),
    setType: (index, type) => cells()[index].model.setMetadata("slideshow", { slide_type: type }),
    cell: (index) => cells()[index].node,
    contentFaults: (index) => contentFaults(cells()[index]),
    async inspect() {
      await frame();
      await document.fonts.ready;
      const nodes = shown().map((cell) => cell.node);
      const images = nodes.flatMap((node) => all(node, "img"));
      await Promise.allSettled(images.map((image) => image.decode()));
      await frame();
      const heading = nodes.flatMap((node) => all(node, "h1, h2, h3, h4"))[0] ?? nodes[0];
      return {
        heading: brief(heading.textContent.replace("¶", "")).slice(0, 60),
        size: size(),
        faults: [...layoutFaults(), ...shown().flatMap(contentFaults)],
      };
    },
  };
})();

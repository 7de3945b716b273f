// Notes and titles as HTML, by way of JupyterLab's renderer and its sanitiser.
import { element } from "./dom.js";

async function render(rendermime, source) {
  const renderer = rendermime.createRenderer("text/markdown");
  const data = { "text/markdown": source };
  await renderer.renderModel(rendermime.createModel({ data, trusted: false }));
  const node = element("div", {}, ...renderer.node.childNodes);
  renderer.dispose();
  await rendermime.latexTypesetter?.typeset(node);
  // MathJax's drawing needs this page's styles. The MathML beside it works in any window.
  for (const formula of node.querySelectorAll("mjx-container")) {
    formula.replaceWith(formula.querySelector("math") ?? formula);
  }
  for (const anchor of node.querySelectorAll(".jp-InternalAnchorLink")) anchor.remove();
  return node;
}

export async function titleHtml(rendermime, title) {
  return (await render(rendermime, `# ${title}`)).firstElementChild.innerHTML;
}

/** Notes are folded for whoever reads the file elsewhere. The presenter wants them open. */
export async function notesHtml(rendermime, notes) {
  const node = await render(rendermime, notes.join("\n\n"));
  for (const fold of node.querySelectorAll(":scope > details")) {
    fold.querySelector("summary")?.remove();
    fold.replaceWith(...fold.childNodes);
  }
  return node.innerHTML;
}

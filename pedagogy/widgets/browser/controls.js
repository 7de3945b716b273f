// The browser's own controls, for a recording. Each offers some stops, and stands at one of them.

export function element(tag, properties, ...children) {
  const node = Object.assign(document.createElement(tag), properties);
  node.append(...children);
  return node;
}

/** It counts stops and not values, so a key press is one stop however they are spaced. */
function sliderControl({ label, texts }, choose) {
  const input = element("input", { type: "range", min: 0, ariaLabel: label });
  const readout = element("span", { className: "pg-readout", ariaHidden: true });
  readout.style.minWidth = `${Math.max(...texts.map((text) => text.length))}ch`;
  input.addEventListener("input", () => choose(input.valueAsNumber));
  const track = element("span", { className: "pg-track" }, input, readout);
  return {
    node: element("label", { className: "pg-slider" }, element("span", {}, label), track),
    show(stops, stop) {
      input.max = stops.length - 1;
      input.value = stops.indexOf(stop);
      readout.textContent = texts[stop];
      input.setAttribute("aria-valuetext", texts[stop]);
    },
  };
}

function menuControl({ label, texts }, choose) {
  const menu = element("select", { ariaLabel: label }, ...texts.map((text) => new Option(text)));
  menu.addEventListener("change", () => choose(menu.selectedIndex));
  return {
    node: element("label", {}, element("span", {}, label), menu),
    show: (_, stop) => Object.assign(menu, { selectedIndex: stop }),
  };
}

function checkboxControl({ label }, choose) {
  const box = element("input", { type: "checkbox" });
  box.addEventListener("change", () => choose(Number(box.checked)));
  return {
    node: element("label", {}, box, label),
    show: (_, stop) => Object.assign(box, { checked: stop === 1 }),
  };
}

export const CONTROLS = { slider: sliderControl, menu: menuControl, checkbox: checkboxControl };

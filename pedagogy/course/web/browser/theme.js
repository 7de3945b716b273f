// Light or dark: as the system has it, until the reader presses the switch.
import { recall, remember, watch } from "./memory.js";

const system = matchMedia("(prefers-color-scheme: dark)");
const isDark = () => recall("dark") ?? system.matches;

function paint() {
  document.documentElement.dataset.theme = isDark() ? "dark" : "light";
  document.querySelector(".theme")?.setAttribute("aria-pressed", isDark());
}

export function wakeTheme() {
  watch(paint);
  system.addEventListener("change", paint);
}

export function wakeSwitch(button) {
  button.addEventListener("click", () => remember("dark", !isDark()));
  paint();
}

// What the plugin remembers across a reload. It belongs to this browser tab, not to the notebook.
const KEY = "pedagogy-show";

export const recall = () => JSON.parse(sessionStorage.getItem(KEY)) ?? {};

export function remember(changes) {
  sessionStorage.setItem(KEY, JSON.stringify({ ...recall(), ...changes }));
}

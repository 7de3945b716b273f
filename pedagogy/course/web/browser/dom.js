export const all = (selector, node = document) => [...node.querySelectorAll(selector)];

/** The message that Python left in `data-text`, with its slots filled. */
export function say(node, slots) {
  node.textContent = node.dataset.text.replace(/\{(\w+)\}/g, (_, name) => slots[name]);
}

/** What a file of data leaves on its own tag. A page on the disk can load it in no other way. */
export function load(src) {
  return new Promise((resolve, reject) => {
    const script = Object.assign(document.createElement("script"), { src, onerror: reject });
    script.onload = () => resolve(document.head.removeChild(script).content);
    document.head.append(script);
  });
}

// Undoes packing.py.

export async function unsqueezed(text) {
  const letters = atob(text);
  const bytes = new Uint8Array(letters.length);
  for (let i = 0; i < bytes.length; i++) bytes[i] = letters.charCodeAt(i);
  const stream = new Response(bytes).body.pipeThrough(new DecompressionStream("gzip"));
  return new Response(stream).json();
}

/** A pattern, as a function from a row to that row's text. */
export function unpacked({ words, rows, changes }) {
  const tenths = Int32Array.from(changes);
  for (let i = 0; i < tenths.length; i++) if (i % rows) tenths[i] += tenths[i - 1];
  return (row) => words.reduce((text, word, i) => text + tenths[(i - 1) * rows + row] / 10 + word);
}

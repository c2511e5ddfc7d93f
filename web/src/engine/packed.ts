// What the build has packed into the page: gzipped, in base 85 after its length, in a comment inside the element of that id.

const [FIRST, HYPHEN, TILDE] = [37, 45, 126];

export function unpacked(id: "program" | "licences"): Response {
  const text = document.getElementById(id)?.firstChild?.nodeValue ?? "";
  const letters = new TextEncoder().encode(text).subarray(text.indexOf(" ") + 1);
  const words = new DataView(new ArrayBuffer((letters.length / 5) * 4));
  for (let word = 0; word < letters.length / 5; word++) {
    let value = 0;
    for (let place = 0; place < 5; place++) {
      const letter = letters[word * 5 + place] as number;
      value = value * 85 + (letter === TILDE ? HYPHEN : letter) - FIRST;
    }
    words.setUint32(word * 4, value);
  }
  const bytes = new Uint8Array(words.buffer, 0, Number.parseInt(text, 10));
  return new Response(new Response(bytes).body?.pipeThrough(new DecompressionStream("gzip")));
}

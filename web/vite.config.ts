import { createHash } from "node:crypto";
import { cpSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { gzipSync } from "node:zlib";
import { defineConfig, transformWithOxc } from "vite";
import { viteSingleFile } from "vite-plugin-singlefile";

const outDir = "../target/web";
const license = { fileName: "packages.md" };

/** Four bytes to five letters, which is 6% shorter than base64. src/engine/packed.ts reads it. */
function inBase85(bytes: Buffer): string {
  const padded = Buffer.concat([bytes, Buffer.alloc(-bytes.length & 3)]);
  const letters = Buffer.alloc((padded.length / 4) * 5);
  for (let word = 0; word < padded.length / 4; word++) {
    let value = padded.readUInt32BE(word * 4);
    for (let place = 4; place >= 0; place--, value = Math.floor(value / 85))
      letters[word * 5 + place] = 37 + (value % 85);
  }
  // Hyphens could end the comment.
  return `${bytes.length} ${letters.toString("latin1").replaceAll("-", "~")}`;
}

/** Each goes in a comment, which a browser gets through much faster than a string in a script. */
function withProgramAndLicences(page: string): string {
  const program = inBase85(readFileSync(`${outDir}/engine/spellodds_bg.wasm.gz`));
  const notices = ["../NOTICES.txt", `${outDir}/${license.fileName}`].map((path) => readFileSync(path, "utf8"));
  const licences = inBase85(gzipSync(notices.join("\n\n"), { level: 9 }));
  return page
    .replace("<!--PROGRAM-->", () => `<!--${program}-->`)
    .replace("<!--LICENCES-->", () => `<!--${licences}-->`);
}

/** The same page, with what it needs to be installed from a static host. */
async function writeSite(single: string): Promise<void> {
  const page = single
    .replace("img-src data:; worker-src", "manifest-src 'self'; img-src 'self' data:; worker-src 'self'")
    .replace(
      "<title>",
      '<link rel="manifest" href="manifest.json"><link rel="apple-touch-icon" href="icon-192.png">$&',
    );
  for (const file of ["manifest.json", "icon-192.png", "icon-512.png"])
    cpSync(`site/${file}`, `${outDir}/site/${file}`);
  writeFileSync(`${outDir}/site/index.html`, page);
  const { code } = await transformWithOxc(readFileSync("site/keeper.ts", "utf8"), "keeper.ts");
  writeFileSync(`${outDir}/site/keeper.js`, code.replace("DIGEST", createHash("sha256").update(page).digest("hex")));
}

async function finish(): Promise<void> {
  const page = withProgramAndLicences(readFileSync(`${outDir}/index.html`, "utf8"));
  rmSync(`${outDir}/index.html`);
  writeFileSync(`${outDir}/spellodds.html`, page);
  await writeSite(page);
}

export default defineConfig({
  build: { outDir, emptyOutDir: false, modulePreload: false, license },
  plugins: [viteSingleFile(), { name: "finish-the-page-and-the-site", writeBundle: finish }],
});

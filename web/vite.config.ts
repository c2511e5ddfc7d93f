import { createHash } from "node:crypto";
import { cpSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { gzipSync } from "node:zlib";
import { defineConfig, transformWithOxc } from "vite";
import { viteSingleFile } from "vite-plugin-singlefile";

const outDir = "../target/web";
const license = { fileName: "packages.md" };

/** Each goes in a comment, which a browser gets through much faster than a string in a script. */
function withProgramAndLicences(page: string): string {
  const program = readFileSync(`${outDir}/engine/spellodds_bg.wasm.gz`, "base64");
  const notices = ["../NOTICES.txt", `${outDir}/${license.fileName}`].map((path) => readFileSync(path, "utf8"));
  const licences = gzipSync(notices.join("\n\n"), { level: 9 }).toString("base64");
  return page.replace("<!--PROGRAM-->", `<!--${program}-->`).replace("<!--LICENCES-->", `<!--${licences}-->`);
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

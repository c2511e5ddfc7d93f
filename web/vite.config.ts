import { readFileSync, rmSync, writeFileSync } from "node:fs";
import { defineConfig } from "vite";
import { viteSingleFile } from "vite-plugin-singlefile";

const outDir = "../target/web";

/** It goes in a comment, which a browser gets through much faster than a string in a script. */
function addProgram(): void {
  const program = readFileSync(`${outDir}/engine/spellodds_bg.wasm.gz`, "base64");
  const page = readFileSync(`${outDir}/index.html`, "utf8");
  writeFileSync(`${outDir}/spellodds.html`, page.replace("<!--PROGRAM-->", `<!--${program}-->`));
  rmSync(`${outDir}/index.html`);
}

export default defineConfig({
  build: { outDir, emptyOutDir: false, modulePreload: false },
  plugins: [viteSingleFile(), { name: "add-the-program", writeBundle: addProgram }],
});

import { renameSync } from "node:fs";
import { defineConfig } from "vite";
import { viteSingleFile } from "vite-plugin-singlefile";

const outDir = "../target/web";

export default defineConfig({
  assetsInclude: ["**/*.gz"],
  build: { outDir, emptyOutDir: false, modulePreload: false },
  plugins: [
    viteSingleFile(),
    { name: "name-the-page", writeBundle: () => renameSync(`${outDir}/index.html`, `${outDir}/spellodds.html`) },
  ],
});

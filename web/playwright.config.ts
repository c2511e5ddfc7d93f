import { execSync } from "node:child_process";
import { defineConfig } from "@playwright/test";

export const launchOptions = {
  executablePath: process.env.CHROMIUM ?? execSync("command -v chromium").toString().trim(),
  args: ["--disable-gpu", "--disable-quic", "--disable-background-networking", "--disable-component-update"],
};

export default defineConfig({
  testDir: "tests",
  outputDir: "../target/web/test-results",
  workers: 1,
  timeout: 120_000,
  expect: { timeout: 60_000 },
  use: { launchOptions, viewport: { width: 1400, height: 900 } },
});

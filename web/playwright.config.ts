import { execSync } from "node:child_process";
import { defineConfig } from "@playwright/test";

function program(name: string): string {
  return execSync(`command -v ${name} || true`).toString().trim();
}

const chromium = {
  executablePath: process.env.CHROMIUM ?? program("chromium"),
  args: ["--disable-gpu", "--disable-quic", "--disable-background-networking", "--disable-component-update"],
};
const firefox = { executablePath: process.env.FIREFOX ?? program("firefox-esr") };

export default defineConfig({
  testDir: "tests",
  outputDir: "../target/web/test-results",
  workers: 1,
  timeout: 120_000,
  expect: { timeout: 60_000 },
  use: { viewport: { width: 1400, height: 900 } },
  projects: [
    { name: "chromium", use: { launchOptions: chromium } },
    // An ordinary Firefox, through WebDriver BiDi. Playwright is held at 1.64, since 1.65 sends a command that it lacks.
    {
      name: "firefox",
      grep: /@firefox/,
      use: { browserName: "firefox", channel: "moz-firefox", launchOptions: firefox },
    },
  ],
});

import { defineConfig } from "@playwright/test";
import { HOME, PORT, SITE, onPath } from "./tests/browser/environment.js";

export default defineConfig({
  testDir: "tests/browser",
  fullyParallel: true,
  forbidOnly: Boolean(process.env.CI),
  reporter: "list",
  retries: 0,
  workers: process.env.CI ? 2 : 1,
  timeout: 120_000,
  expect: { timeout: 20_000 },
  use: {
    baseURL: HOME,
    locale: "en-US",
    viewport: { width: 1366, height: 768 },
    actionTimeout: 20_000,
    screenshot: "only-on-failure",
    launchOptions: {
      executablePath: process.env.CHROMIUM || onPath("chromium", "google-chrome"),
      args: ["--disable-background-networking"],
    },
  },
  webServer: { command: `node tests/browser/server.js "${SITE}" ${PORT}`, url: HOME },
});

import { existsSync } from "node:fs";
import { delimiter, join } from "node:path";
import { defineConfig } from "@playwright/test";

const onPath = (process.env.PATH ?? "")
  .split(delimiter)
  .map((folder) => join(folder, "chromium"))
  .find(existsSync);

export default defineConfig({
  testDir: "tests",
  workers: 1,
  forbidOnly: true,
  reporter: "list",
  timeout: 120_000,
  expect: { timeout: 30_000 },
  use: {
    viewport: { width: 1360, height: 800 },
    launchOptions: {
      executablePath: process.env.CHROMIUM ?? onPath,
      args: ["--disable-background-networking", "--disable-component-update", "--disable-sync"],
    },
  },
});

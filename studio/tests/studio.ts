/** A project from `cardc init`, with the real binary serving it. */

import { type ChildProcessWithoutNullStreams, execFileSync, spawn } from "node:child_process";
import { once } from "node:events";
import { mkdtempSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join, resolve } from "node:path";
import { test as base, expect, type Locator, type Page } from "@playwright/test";

const CARDC = process.env.CARDC ?? resolve(process.env.CARGO_TARGET_DIR ?? "../target", "debug/cardc");

export class Studio {
  readonly folder = mkdtempSync(join(tmpdir(), "cardc-"));
  readonly page: Page;
  server?: ChildProcessWithoutNullStreams;

  constructor(page: Page) {
    this.page = page;
  }

  run(...words: string[]): string {
    return execFileSync(CARDC, words, { cwd: this.folder, encoding: "utf8", stdio: "pipe" });
  }

  read(file = "cards/set.cards"): string {
    return readFileSync(join(this.folder, file), "utf8");
  }

  write(text: string, file = "cards/set.cards"): void {
    writeFileSync(join(this.folder, file), text);
  }

  async start(game = "swtcg"): Promise<void> {
    this.run("init", "--game", game, "--set", "RIM");
    await this.serve();
  }

  async serve(...paths: string[]): Promise<void> {
    this.server = spawn(CARDC, ["studio", "--no-open", ...paths], { cwd: this.folder });
    const [address] = (await once(this.server.stdout, "data")) as [Buffer];
    await this.page.goto(address.toString().trim());
  }

  button(name: string | RegExp): Locator {
    return this.page.getByRole("button", { name, exact: true });
  }

  field(name: string): Locator {
    return this.page.getByRole("region", { name: "The card's fields" }).getByLabel(name, { exact: true });
  }

  card(name: string): Locator {
    return this.page.getByRole("listbox", { name: "Cards" }).getByRole("option", { name });
  }

  async tab(name: string): Promise<void> {
    await this.page.getByRole("tab", { name }).click();
  }

  get problems(): Locator {
    return this.page.getByRole("list", { name: "Problems" });
  }

  get understood(): Locator {
    return this.page.getByRole("region", { name: "Understood as" });
  }
}

/** Each test also fails on an error in the page's script, and on a request to any other host. */
export const test = base.extend<{ studio: Studio }>({
  studio: async ({ page }, provide) => {
    const faults: string[] = [];
    page.on("pageerror", (error) => faults.push(error.message));
    page.on(
      "request",
      (request) => !/^(data:|http:\/\/127\.0\.0\.1:)/.test(request.url()) && faults.push(request.url()),
    );
    const studio = new Studio(page);
    await provide(studio);
    studio.server?.kill();
    rmSync(studio.folder, { recursive: true, maxRetries: 5 });
    expect(faults).toEqual([]);
  },
});

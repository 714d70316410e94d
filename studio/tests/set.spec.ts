import { expect } from "@playwright/test";
import { test } from "./studio";

test("the overview counts by side, type, rarity and cost", async ({ studio, page }) => {
  const unit = (name: string, side: string, cost: number, rarity: string): string =>
    [name, side, "Ground", cost, 10, 1, 1, rarity, ""].join("\t");
  const header = "Name\tSide\tType\tCost\tSpeed\tPower\tHealth\tRarity\tText";
  const rows = [
    unit("Ox", "D", 2, "C"),
    unit("Elk", "Dark", 2, "C"),
    unit("Yak", "D", 5, "R"),
    unit("Gnu", "L", 1, "C"),
  ];
  studio.write([header, ...rows, "Raid\tL\tBattle\t\t\t\t\tU\tSing."].join("\n"), "rim.txt");
  await studio.serve("rim.txt");
  await studio.tab("Overview");
  const counts = (name: string) => page.getByRole("table", { name }).getByRole("row");
  await expect(counts("By side")).toHaveText(["Dark3", "Light2"]);
  await expect(counts("By type")).toHaveText(["Ground4", "Battle1"]);
  await expect(counts("By rarity")).toHaveText(["C3", "R1", "U1"]);
  const dark = page.getByRole("figure", { name: "Dark 3 cards, mean cost 3.0" });
  await expect(dark.getByRole("img", { name: /: [1-9]/ })).toHaveCount(2);
  await expect(dark.getByRole("img", { name: "Cost 2: 2 cards" })).toBeVisible();
  await studio.button("Raid").click();
  await expect(studio.field("Name")).toHaveValue("Raid");
});

test("a sheet has nine cards of 63 by 88 mm, and is one page", async ({ studio, page }) => {
  await studio.start();
  await studio.field("Text").fill("When this unit attacks, draw a card. ".repeat(16));
  await studio.tab("Print");
  await expect(studio.button("Print 2 sheets")).toBeVisible();
  await page.emulateMedia({ media: "print" });
  const cards = page.locator(".sheet").first().getByRole("figure");
  await expect(cards).toHaveCount(9);
  for (const card of await cards.all()) {
    const box = await card.boundingBox();
    expect([box?.width, box?.height].map((pixels = 0) => (pixels / (96 / 25.4)).toFixed(1))).toEqual(["63.0", "88.0"]);
    expect(await card.locator(".rules").evaluate((text) => text.scrollHeight <= text.clientHeight)).toBe(true);
  }
  for (const format of ["A4", "Letter"]) {
    expect((await page.pdf({ format })).toString("latin1").match(/\/Type \/Page\b/g)).toHaveLength(2);
  }
});

import { expect } from "@playwright/test";
import { test } from "./studio";

test("a misspelt card is mended, tried and saved, and only it changes", async ({ studio, page }) => {
  await studio.start();
  const before = studio.read();
  await studio.card("Warden Oskarn").click();
  await studio.field("Text").press("Control+End");
  await page.keyboard.type("\nPay 2 Force -> Draw a crad.");

  await expect(studio.problems.getByRole("img", { name: "error" })).toBeVisible();
  await expect(page.locator(".cm-lintRange-error")).toHaveText("crad");
  await expect(studio.understood).toBeHidden();
  await studio.button('Write "card"').click();
  await expect(studio.problems).toHaveText(/No problems/);
  await expect(page.locator(".cm-lintRange")).toHaveCount(0);
  await expect(studio.understood).toContainText(/Pay 2 Force -> Draw a card\.Window.+Limit/);
  await expect(page.getByRole("figure")).toContainText("Pay 2 Force → Draw a card.");

  await studio.button("Try").click();
  const trial = page.getByRole("region", { name: "The trial" }).getByRole("article").nth(1);
  await expect(trial).toContainText("Fired: Pay 2 Force -> Draw a card.");
  await expect(trial).toContainText("Dark draws");
  expect(studio.read()).toBe(before);

  await studio.button("Save").click();
  await expect(page.getByText("Saved in set.cards")).toBeVisible();
  const line = "  | When this unit attacks, you gain 1 Force.\n";
  expect(before).toContain(line);
  expect(studio.read()).toBe(before.replace(line, `${line}  | Pay 2 Force -> Draw a card.\n`));
});

test("a card of Unlimited is found, completed, mended and saved by keys alone", async ({ studio, page }) => {
  await studio.start("swu");
  const before = studio.read();
  const { keyboard } = page;
  await expect(studio.problems).toBeVisible();
  for (const key of ["Tab", "Tab"]) await keyboard.press(key);
  await keyboard.type("toll collector");
  await keyboard.press("Enter");
  await expect(studio.field("Text")).toBeFocused();
  await expect(studio.field("Text")).toContainText("Deal 1 damage to a base.");
  for (const key of ["Tab", "Tab", "Enter"]) await keyboard.press(key);
  await keyboard.type("On Atack: Give a Shield token to a fri");
  await expect(page.locator(".cm-tooltip-autocomplete [aria-selected]")).toHaveText("friendly");
  // The editor takes no key in the moment in which the list opens.
  await page.waitForTimeout(400);
  await keyboard.press("Tab");
  await keyboard.type(" unit.");
  await expect(page.locator(".cm-lintRange")).toHaveText(["Atack"]);
  await expect(studio.understood).toContainText("friendly unit.");
  await keyboard.press("Control+.");
  await expect(studio.problems).toHaveText(/No problems/);
  await keyboard.press("Control+s");
  await expect(page.getByText("Saved in set.cards")).toBeVisible();
  expect(studio.read()).toBe(
    before.replace("Raid 1\n", "Raid 1\n  | On Attack: Give a Shield token to a friendly unit.\n"),
  );
});

test("a new card is added at the end, with marks in the right place after curly quotes", async ({ studio, page }) => {
  await studio.start();
  const before = studio.read();
  await studio.button("New card").click();
  await page.keyboard.type("Zoë’s Skiff");
  await expect(studio.problems).toContainText("no speed");
  await expect(studio.field("Speed")).toHaveAttribute("aria-invalid", "true");
  for (const name of ["Cost", "Speed", "Power", "Health"]) await studio.field(name).fill(name === "Speed" ? "20" : "2");
  await studio.field("Side").selectOption("Light");
  await studio.field("Text").fill("Zoë’s Skiff gets “When this unit attakcs, draw a card.”");
  await expect(page.locator(".cm-lintRange")).toHaveText(["attakcs"]);
  await studio.button('Write "attacks"').click();
  await studio.button("Save").click();
  await expect(studio.card("Zoë’s Skiff")).toHaveAccessibleName(/compiles/);
  const block = "card Zoë’s Skiff\n  side: Light\n  type: Space\n  cost: 2\n  stats: 20/2/2\n";
  expect(studio.read()).toBe(`${before}\n${block}  | Zoë’s Skiff gets “When this unit attacks, draw a card.”\n`);
});

test("a change on disk refuses the save, and both changes can be kept", async ({ studio, page }) => {
  await studio.start();
  await studio.card("Quarry Stalker").click();
  await studio.field("Flavor").fill("It waits.");
  await studio.card("Comet Tug").click();
  await studio.field("Name").fill("Comet Barge");
  const tug = "card Skiff\n  side: Dark\n  type: Space\n  cost: 1\n  stats: 10/1/1\n\n";
  const changed = studio.read().replace("card Gloam", `${tug}card Gloam`);
  studio.write(changed);

  await studio.button("Save").click();
  await expect(page.getByRole("alert")).toContainText("has changed on disk");
  expect(studio.read()).toBe(changed);
  await studio.button("Read it again, and keep my changes").click();
  await expect(studio.card("Skiff")).toBeVisible();
  await studio.button("Save").click();
  await expect(page.getByText("Saved in set.cards")).toBeVisible();
  expect(studio.read()).toBe(changed.replace("card Comet Tug", "card Comet Barge"));
  await studio.card("Quarry Stalker").click();
  await expect(studio.field("Flavor")).toHaveValue("It waits.");
  await studio.button("Revert").click();
  await expect(studio.field("Flavor")).toHaveValue("");
});

test("the list shows each card's state, and markup stays text in every view", async ({ studio, page }) => {
  const markup = "<img src=x><b id=injected>Tug</b>";
  const rows = [`${markup}\tD\tBattle\t${markup}`, "Raid\tD\tBattle\tPay 1 Force -> Draw a card.", "Cut\tD"];
  studio.write(["Name\tSide\tType\tText", ...rows].join("\n"), "rim.txt");
  await studio.serve("rim.txt");
  await expect(studio.card(markup)).toHaveAccessibleName(/error/);
  await expect(studio.card("Raid")).toHaveAccessibleName(/compiles/);
  await expect(page.getByRole("figure")).toContainText(markup);
  await page.getByLabel("Search the cards").fill("DRAW force");
  await expect(studio.card("")).toHaveText([/Raid/]);
  for (const tab of ["Overview", "Print"]) {
    await studio.tab(tab);
    await expect(page.getByRole("tabpanel")).toContainText(markup);
    await expect(page.locator("#injected, img[src=x]")).toHaveCount(0);
  }
});

test("the example set says that it is read-only, in the dark too", async ({ studio, page }) => {
  await page.emulateMedia({ colorScheme: "dark" });
  await studio.serve("--game", "swu");
  await studio.field("Cost").fill("9");
  await expect(page.getByRole("note")).toContainText("Read-only: ");
  await expect(studio.button("Save")).toBeDisabled();
  await expect(page.locator("body")).toHaveCSS("background-color", "rgb(20, 22, 26)");
});

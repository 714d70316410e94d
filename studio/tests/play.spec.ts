import { expect } from "@playwright/test";
import { test } from "./studio";

const GAMES = [
  {
    game: "swtcg",
    arenas: ["Space", "Ground", "Character"],
    next: "Turn 2",
    own: /^Dark deploys/,
    bot: /^Light deploys/,
  },
  { game: "swu", arenas: ["Ground", "Space"], next: "Round 3", own: /^Player 1 plays/, bot: /^Player 2 plays/ },
];

for (const { game, arenas, next, own, bot } of GAMES) {
  test(`a turn against the bot in ${game}`, async ({ studio, page }) => {
    await studio.start(game);
    await studio.tab("Table");
    await studio.button("Start the game").click();
    const decision = page.getByRole("region", { name: "Your decision" });
    const options = decision.getByRole("button");
    await expect(options.first()).toBeFocused();
    while (!(await decision.innerText()).includes(next)) {
      const words = await options.allInnerTexts();
      const option = Math.max(
        0,
        words.findIndex((option) => /^.\s(Deploy|Play|Attack|Done)\b/.test(option)),
      );
      const answered = await decision.elementHandle();
      await (option < 9 ? page.keyboard.press(String(option + 1)) : options.nth(option).click());
      await answered.waitForElementState("hidden");
      await expect(options.first()).toBeFocused();
    }
    const log = page.getByRole("list", { name: "Log" }).getByRole("listitem");
    for (const line of [own, bot, / attacks /]) await expect(log.filter({ hasText: line }).first()).toBeAttached();
    await expect(page.getByRole("region", { name: /arena$/ }).getByRole("heading")).toHaveText(arenas);
    await expect(
      page
        .getByRole("region", { name: /arena$/ })
        .getByRole("button")
        .first(),
    ).toBeVisible();
    // Only the player's own hand shows.
    await expect(page.getByRole("group", { name: "Hand" })).toHaveCount(1);
    if (game === "swtcg") {
      const rolled = /rolls ([1-6 ]+)/.exec(await log.filter({ hasText: " rolls " }).last().innerText())?.[1];
      const dice = await page.getByRole("region", { name: "Dice" }).getByRole("img").all();
      expect((await Promise.all(dice.map((die) => die.getAttribute("aria-label")))).join(" ")).toBe(rolled?.trim());
    }
    // The game outlives the page.
    await page.reload();
    await expect(decision).toContainText(next);
  });
}

test("a playtest shows its progress, can be stopped, and gives what `sim` gives", async ({ studio, page }) => {
  await studio.start();
  await studio.tab("Playtest");
  const games = page.getByLabel("Games", { exact: true });
  await games.fill("1000000");
  await studio.button("Play the games").click();
  await expect(page.getByText(/^[1-9][\d,]* of 1,000,000 games/)).toBeVisible();
  await studio.button("Stop").click();
  await expect(page.getByText(/^Stopped after/)).toBeVisible();

  await games.fill("20");
  await studio.button("Play the games").click();
  const report = page.frameLocator("iframe");
  const { wins } = JSON.parse(studio.run("sim", "--games", "20", "--format", "json")) as { wins: number[] };
  await expect(report.getByText("won by the greedy bot")).toHaveText(wins.map((won) => `${won} won by the greedy bot`));
  await expect(report.getByRole("img", { name: "Games by their length in turns" })).toBeVisible();
});

test("a typed deck with an unknown card is refused by its line", async ({ studio, page }) => {
  await studio.start();
  await studio.tab("Table");
  const you = page.getByRole("group", { name: "You", exact: true });
  await you.getByRole("combobox").selectOption("Type a list…");
  await you.getByRole("textbox").fill("30 Gloam Interceptor\n30 Quary Stalker");
  await studio.button("Start the game").click();
  await expect(page.getByRole("alert")).toContainText(/Line 2: .*Quarry Stalker/);
  await you.getByRole("textbox").fill("30 Gloam Interceptor\n30 Quarry Stalker");
  await studio.button("Start the game").click();
  await expect(page.getByRole("list", { name: "Log" })).toContainText("list-1.txt is not a legal deck");
});

/** The choice of decks and bots, which the playtest and the table share. */

import "./play.css";
import type { VNode } from "preact";
import { useState } from "preact/hooks";
import { Notice } from "../notice";
import type { CardSet, Player } from "../server";
import { counted, fileName } from "../text";

type Players = [Player, Player];

export function usePlayers({ decks, default_bot: bot }: CardSet): [Players, (players: Players) => void] {
  const [first] = decks;
  const second = decks.find((deck) => deck.known_by !== first?.known_by) ?? decks[1];
  const player = (deck?: { name: string }): Player => ({ deck: deck ? { named: deck.name } : { typed: "" }, bot });
  return useState<Players>([player(first), player(second)]);
}

interface PlayerProps {
  set: CardSet;
  title: string;
  player: Player;
  change: (player: Player) => void;
  isBot: boolean;
}

const EXAMPLES = {
  swtcg: "4 Ore Barge\n2 Kessa Vane (A)",
  swu: "Leader:\n1 Senna Dral, Beacon Keeper\nBase:\n1 Beacon Rock\nDeck:\n3 Ore Barge",
};

export function PlayerFields({ set, title, player, change, isBot }: PlayerProps): VNode {
  const { deck } = player;
  return (
    <fieldset class="player">
      <legend>{title}</legend>
      <div class="row">
        <label class="grow">
          Deck
          <select
            value={"named" in deck ? deck.named : ""}
            onChange={({ currentTarget: { value } }) =>
              change({ ...player, deck: value ? { named: value } : { typed: "" } })
            }
          >
            {set.decks.map(({ name, known_by }) => (
              <option key={name} value={name}>
                {fileName(name)}
                {known_by !== null && ` (${known_by})`}
              </option>
            ))}
            <option value="">Type a list…</option>
          </select>
        </label>
        {isBot && (
          <label>
            Bot
            <select value={player.bot} onChange={(event) => change({ ...player, bot: event.currentTarget.value })}>
              {set.bots.map((bot) => (
                <option key={bot}>{bot}</option>
              ))}
            </select>
          </label>
        )}
      </div>
      {"typed" in deck && (
        <label>
          On each line, a count and a name
          <textarea
            required
            rows={6}
            spellcheck={false}
            placeholder={EXAMPLES[set.game]}
            value={deck.typed}
            onInput={(event) => change({ ...player, deck: { typed: event.currentTarget.value } })}
          />
        </label>
      )}
    </fieldset>
  );
}

interface NumberProps {
  label: string;
  value: string;
  range: [least: number, most: number];
  change: (value: string) => void;
}

export const SEEDS: NumberProps["range"] = [0, 999_999_999];

export function NumberField({ label, value, range: [least, most], change }: NumberProps): VNode {
  return (
    <label class="grow">
      {label}
      <input
        type="number"
        required
        min={least}
        max={most}
        value={value}
        onInput={(event) => change(event.currentTarget.value)}
      />
    </label>
  );
}

export function UnsavedNotice({ unsaved }: { unsaved: number }): VNode | null {
  if (unsaved === 0) return null;
  return (
    <Notice tone="warning">
      Games use the cards as they are saved. You have changes to {counted(unsaved, "card")} that are not.
    </Notice>
  );
}

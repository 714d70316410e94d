import type { VNode } from "preact";
import { useCallback, useEffect, useState } from "preact/hooks";
import { Notice } from "../notice";
import { call, type CardSet, type Playtest, Refusal } from "../server";
import { counted } from "../text";
import { NumberField, PlayerFields, SEEDS, UnsavedNotice, usePlayers } from "./matchup";

/** In milliseconds. */
const POLL = 150;

export function PlaytestTab({ set, unsaved }: { set: CardSet; unsaved: number }): VNode {
  const [[first, second], setPlayers] = usePlayers(set);
  const [games, setGames] = useState("1000");
  const [seed, setSeed] = useState("1");
  const [[old, next], setSwap] = useState(["", ""] as [string, string]);
  const [run, setRun] = useState<Playtest | null>(null);
  const [failure, setFailure] = useState<string | null>(null);
  const follow = useCallback((answer: Promise<Playtest | null>) => {
    answer.then(setRun, (error: unknown) => setFailure(Refusal.from(error).message));
  }, []);

  useEffect(() => follow(call("playtest", {})), [follow]);
  useEffect(() => {
    if (run?.state !== "running") return;
    const timer = setTimeout(() => follow(call("playtest", {})), POLL);
    return () => clearTimeout(timer);
  }, [run, follow]);

  const isRunning = run?.state === "running";
  const submit = (event: Event): void => {
    event.preventDefault();
    setFailure(null);
    const asked = { players: [first, second], games: Number(games), seed: Number(seed) };
    follow(
      isRunning
        ? call("playtest/stop", {})
        : call("playtest/start", { ...asked, swap: old || next ? [old, next] : null }),
    );
  };
  const error = failure ?? run?.error;
  return (
    <div class="with-side">
      <form class="side" onSubmit={submit}>
        <h2>Playtest</h2>
        <PlayerFields
          set={set}
          title="First deck"
          player={first}
          change={(player) => setPlayers([player, second])}
          isBot
        />
        <PlayerFields
          set={set}
          title="Second deck"
          player={second}
          change={(player) => setPlayers([first, player])}
          isBot
        />
        <div class="row">
          <NumberField label="Games" value={games} range={[1, 1_000_000]} change={setGames} />
          <NumberField label="Seed" value={seed} range={SEEDS} change={setSeed} />
        </div>
        <details>
          <summary>Compare with a card swapped</summary>
          <label>
            Take out
            <input value={old} onInput={(event) => setSwap([event.currentTarget.value, next])} />
          </label>
          <label>
            Put in
            <input value={next} onInput={(event) => setSwap([old, event.currentTarget.value])} />
          </label>
        </details>
        <button class="primary">{isRunning ? "Stop" : "Play the games"}</button>
        {run && (
          <div role="status">
            <progress max={run.games} value={run.played} aria-label="Games played" />
            <p class="quiet">
              {run.state === "stopped" && "Stopped after "}
              {run.played.toLocaleString("en")} of {counted(run.games, "game")}
            </p>
          </div>
        )}
        {error && <Notice tone="error">{error}</Notice>}
        <UnsavedNotice unsaved={unsaved} />
        {run?.notes.map((note) => (
          <Notice key={note} tone="plain">
            {note}
          </Notice>
        ))}
      </form>
      {run?.state === "done" ? (
        <iframe key={run.number} title="Playtest report" src="report" sandbox="" />
      ) : (
        <p class="waiting">
          {isRunning
            ? "The bots are playing…"
            : "Two bots play your decks against each other. Win rates, game lengths and each card’s part show here."}
        </p>
      )}
    </div>
  );
}

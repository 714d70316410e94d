import "./table.css";
import type { VNode } from "preact";
import { useCallback, useEffect, useState } from "preact/hooks";
import { Notice } from "../notice";
import { call, type CardSet, type Game, Refusal } from "../server";
import { NumberField, PlayerFields, SEEDS, UnsavedNotice, usePlayers } from "./matchup";
import { Table } from "./table";

export function TableTab({ set, unsaved }: { set: CardSet; unsaved: number }): VNode {
  const [[own, other], setPlayers] = usePlayers(set);
  const [seed, setSeed] = useState("1");
  const [game, setGame] = useState<Game | null>(null);
  const [isChoosingDecks, setChoosingDecks] = useState(false);
  const [failure, setFailure] = useState<string | null>(null);
  const follow = useCallback((answer: Promise<Game | null>) => {
    // After a double click, or a move in another window, the game is shown as it stands.
    const current = answer.catch((error: unknown) =>
      Refusal.from(error).isStale ? call("game", {}) : Promise.reject(Refusal.from(error)),
    );
    const show = (game: Game | null): void => {
      setGame(game);
      setFailure(null);
      setChoosingDecks(false);
    };
    current.then(show, (error: unknown) => setFailure(Refusal.from(error).message));
  }, []);
  useEffect(() => follow(call("game", {})), [follow]);

  const alert = failure !== null && <Notice tone="error">{failure}</Notice>;
  if (game && !isChoosingDecks) {
    const leave = (): void => {
      setSeed(String(Number(seed) + 1));
      setChoosingDecks(true);
    };
    const choose = (option: number, skips: boolean): void =>
      follow(call("game/choose", { decision: game.decision, option, skips }));
    return (
      <Table game={game} choose={choose} leave={leave}>
        {alert}
      </Table>
    );
  }
  const submit = (event: Event): void => {
    event.preventDefault();
    follow(call("game/start", { players: [own, other], seed: Number(seed) }));
  };
  return (
    <form class="new-game panel" onSubmit={submit}>
      <h2>Play against a bot</h2>
      <PlayerFields set={set} title="You" player={own} change={(player) => setPlayers([player, other])} isBot={false} />
      <PlayerFields
        set={set}
        title="Your opponent"
        player={other}
        change={(player) => setPlayers([own, player])}
        isBot
      />
      <NumberField label="Seed: the same one gives the same shuffle" value={seed} range={SEEDS} change={setSeed} />
      {alert}
      <UnsavedNotice unsaved={unsaved} />
      <div class="row">
        <button class="primary">Start the game</button>
        {game && (
          <button type="button" onClick={() => setChoosingDecks(false)}>
            Back to the last game
          </button>
        )}
      </div>
    </form>
  );
}

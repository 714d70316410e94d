import type { ComponentChildren, VNode } from "preact";
import { useEffect, useRef, useState } from "preact/hooks";
import type { Game, Piece } from "../server";
import { capitalised } from "../text";
import { Board } from "./board";
import { Decision } from "./decision";
import { Dice } from "./dice";

interface Props {
  game: Game;
  choose: (option: number, skips: boolean) => void;
  leave: () => void;
  children: ComponentChildren;
}

/** A game under way: the board, and beside it the decision and the log. */
export function Table({ game, choose, leave, children }: Props): VNode {
  const [picked, pick] = useState<Piece | null>(null);
  const [looked, look] = useState<Piece | null>(null);
  const [pointed, point] = useState<number | null>(null);
  const log = useRef<HTMLOListElement>(null);
  useEffect(() => {
    pick(null);
    log.current?.scrollTo(0, log.current.scrollHeight);
  }, [game]);

  const { board, prompt, ending } = game;
  const described = looked ?? picked;
  return (
    <div class="table">
      <div class="play-area">
        <Board
          players={board.players}
          attention={{ picked, pointed, look, pick: (piece) => pick(piece === picked ? null : piece) }}
        />
        <p class="described" aria-live="polite">
          {described ? (
            <>
              <b>{described.name}</b> {described.text.join(" | ") || <span class="quiet">has no text.</span>}
            </>
          ) : (
            <span class="quiet">
              {game.goal} A unit’s numbers are {game.stats}. Point at a card to read it, and click it to see only its
              options.
            </span>
          )}
        </p>
      </div>
      <aside class="beside" aria-label="The course of the game">
        {children}
        {board.roll && <Dice roll={board.roll} />}
        {prompt && (
          <Decision
            key={game.decision}
            prompt={prompt}
            picked={picked}
            showAll={() => pick(null)}
            point={point}
            choose={choose}
          />
        )}
        {ending && (
          <div role="status">
            <h2>{ending.outcome}</h2>
          </div>
        )}
        <header class="row">
          <h3 class="grow">Log</h3>
          <button onClick={leave}>New game</button>
        </header>
        <ol ref={log} class="log" aria-label="Log" tabIndex={0}>
          {game.notes.map((note) => (
            <li key={note}>{note}</li>
          ))}
          {game.log.map((line, index) => (
            <li key={index} class={index < game.lines_seen ? "quiet" : undefined}>
              {capitalised(line)}
            </li>
          ))}
        </ol>
      </aside>
    </div>
  );
}

import type { VNode } from "preact";
import { useEffect, useState } from "preact/hooks";
import { type Action, type Card, nameOf } from "../desk";
import { Frame } from "../frame/frame";
import { Notice } from "../notice";
import { call, type CardSet, Refusal, type Trial } from "../server";
import { fileName } from "../text";
import { CardForm } from "./card-form";
import { TrialLog } from "./trial-log";
import { Understood } from "./understood";
import { useCheck } from "./use-check";

interface Props {
  set: CardSet;
  card: Card;
  dispatch: (action: Action) => void;
  reload: () => Promise<void>;
  isShown: boolean;
}

/** The form of one card, and beside it what the card comes to. */
export function OpenCard({ set, card, dispatch, reload, isShown }: Props): VNode {
  const { revision } = set;
  const { id, draft, file } = card;
  const [check, checkRefusal] = useCheck(revision, card);
  const [refusal, setRefusal] = useState<Refusal | null>(null);
  const [tried, setTried] = useState<{ trial: Trial; of: string } | null>(null);
  const [isBusy, setBusy] = useState(false);
  const content = JSON.stringify(card.values);
  const canSave = card.isChanged && file.obstacle === null;

  const attempt = (work: () => Promise<void>): void => {
    if (isBusy) return;
    setBusy(true);
    setRefusal(null);
    work()
      .catch((error: unknown) => setRefusal(Refusal.from(error)))
      .finally(() => setBusy(false));
  };
  const save = (): void => {
    if (canSave)
      attempt(async () => dispatch({ kind: "saved", set: await call("card/save", { revision, draft }), id, draft }));
  };
  const tryOut = (): void =>
    attempt(async () => setTried({ trial: await call("card/try", { revision, draft }), of: content }));

  useEffect(() => {
    const shortcut = (event: KeyboardEvent): void => {
      const action = isShown && (event.ctrlKey || event.metaKey) && { s: save, enter: tryOut }[event.key.toLowerCase()];
      if (!action) return;
      event.preventDefault();
      event.stopPropagation();
      action();
    };
    // Before the editor, which has its own use for Ctrl+Enter.
    window.addEventListener("keydown", shortcut, true);
    return () => window.removeEventListener("keydown", shortcut, true);
  });

  const failure = refusal ?? checkRefusal;
  return (
    <>
      <section class="editing" aria-label="The card's fields">
        <header class="row">
          <div class="grow">
            <h2>{nameOf(card)}</h2>
            <p class="quiet" role="status" title={file.name}>
              {file.obstacle !== null ? "From" : card.isChanged ? "Not yet saved to" : "Saved in"} {fileName(file.name)}
            </p>
          </div>
          <button disabled={!card.isChanged} onClick={() => dispatch({ kind: "revert", id })}>
            {card.saved ? "Revert" : "Discard"}
          </button>
          <button class="primary" aria-disabled={!canSave} onClick={save} title="Ctrl+S">
            Save
          </button>
        </header>
        {file.obstacle !== null && (
          <Notice tone="plain">
            Read-only: you can change and try a card, but not save it to this file, since {file.obstacle}.
            {set.is_example && " The command “cardc init” starts a set of your own."}
          </Notice>
        )}
        {failure && (
          <Notice tone="error">
            <span>{failure.message}</span>
            {failure.isStale && <button onClick={() => attempt(reload)}>Read it again, and keep my changes</button>}
          </Notice>
        )}
        <CardForm
          card={card}
          check={check}
          edit={(key, value) => dispatch({ kind: "edit", card, key, value })}
          complete={(typed) => call("card/complete", { revision, draft, typed })}
        />
      </section>
      <aside class="outcome" aria-label="What the card comes to">
        <Frame
          game={set.game}
          values={card.values}
          set={card.saved?.set}
          sides={(check ?? card.saved)?.facets?.sides}
        />
        <div>
          <header class="row">
            <h3 class="grow">Understood as</h3>
            <button aria-disabled={!check?.card} onClick={tryOut} title="Stage a game for each ability (Ctrl+Enter)">
              Try
            </button>
          </header>
          {check && <Understood card={check.card} />}
        </div>
        {tried?.of === content && <TrialLog trial={tried.trial} />}
      </aside>
    </>
  );
}

import type { VNode } from "preact";
import { useCallback, useEffect, useMemo, useReducer, useState } from "preact/hooks";
import { CardsTab } from "./cards/cards-tab";
import { cardsOf, reduce } from "./desk";
import { Notice } from "./notice";
import { OverviewTab } from "./overview/overview-tab";
import { PlaytestTab } from "./play/playtest-tab";
import { TableTab } from "./play/table-tab";
import { PrintTab } from "./print/print-tab";
import { call, Refusal } from "./server";
import { type Tab, TabList, TabPanel, useTab } from "./tabs";
import { capitalised, counted, fileName } from "./text";

export function App(): VNode {
  const [desk, dispatch] = useReducer(reduce, null);
  const [failure, setFailure] = useState<string | null>(null);
  const [tab, setTab] = useTab();
  const cards = useMemo(() => (desk ? cardsOf(desk) : []), [desk]);
  const unsaved = desk?.drafts.size ?? 0;

  const reload = useCallback(async () => {
    try {
      dispatch({ kind: "read", set: await call("set", {}) });
      setFailure(null);
    } catch (error) {
      setFailure(Refusal.from(error).message);
    }
  }, []);
  useEffect(() => void reload(), [reload]);

  // With unsaved cards, the files are read again only on request, so that a save can tell of a change on disk.
  const hasUnsaved = unsaved > 0;
  useEffect(() => {
    const event = hasUnsaved ? "beforeunload" : "focus";
    const listener = (happened: Event): void => (hasUnsaved ? happened.preventDefault() : void reload());
    window.addEventListener(event, listener);
    return () => window.removeEventListener(event, listener);
  }, [hasUnsaved, reload]);

  const alert = failure !== null && (
    <Notice tone="error">
      <span>{failure}</span>
      <button onClick={() => void reload()}>Try again</button>
    </Notice>
  );
  if (!desk) return <main class="waiting">{alert || "Reading the cards…"}</main>;

  const { set } = desk;
  const [only, ...others] = set.files.filter((file) => file.cards.length > 0);
  const title = only && others.length === 0 ? fileName(only.name) : counted(set.files.length, "file");
  const open = (id: string): void => {
    dispatch({ kind: "open", id });
    setTab("cards");
  };
  const panels: Record<Tab, VNode> = {
    cards: <CardsTab desk={desk} cards={cards} dispatch={dispatch} reload={reload} isShown={tab === "cards"} />,
    overview: <>{tab === "overview" && <OverviewTab set={set} cards={cards} open={open} />}</>,
    playtest: <PlaytestTab set={set} unsaved={unsaved} />,
    table: <TableTab set={set} unsaved={unsaved} />,
    print: <PrintTab game={set.game} cards={cards} isShown={tab === "print"} />,
  };
  return (
    <>
      <header class="top">
        <h1>cardc studio</h1>
        <TabList tab={tab} setTab={setTab} />
        <p>
          {set.is_example ? "The example set" : title} · {capitalised(set.game_title)}
        </p>
      </header>
      {alert}
      <main>
        {Object.entries(panels).map(([name, panel]) => (
          <TabPanel key={name} name={name} isShown={name === tab}>
            {panel}
          </TabPanel>
        ))}
      </main>
    </>
  );
}

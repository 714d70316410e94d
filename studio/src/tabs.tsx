import type { ComponentChildren, VNode } from "preact";
import { useEffect, useState } from "preact/hooks";
import { capitalised } from "./text";

const TABS = ["cards", "overview", "playtest", "table", "print"] as const;

export type Tab = (typeof TABS)[number];

const tabOfAddress = (): Tab => TABS.find((tab) => location.hash === `#${tab}`) ?? "cards";

/** The address keeps the tab, so that the Back button and a reload do as expected. */
export function useTab(): [Tab, (tab: Tab) => void] {
  const [tab, setTab] = useState(tabOfAddress);
  useEffect(() => {
    const follow = (): void => setTab(tabOfAddress());
    window.addEventListener("hashchange", follow);
    return () => window.removeEventListener("hashchange", follow);
  }, []);
  const go = (next: Tab): void => {
    location.hash = next;
    setTab(next);
  };
  return [tab, go];
}

export function TabList({ tab, setTab }: { tab: Tab; setTab: (tab: Tab) => void }): VNode {
  const step = (event: KeyboardEvent): void => {
    const at = TABS.indexOf(tab);
    const index = { ArrowLeft: at - 1, ArrowRight: (at + 1) % TABS.length, Home: 0, End: -1 }[event.key];
    const next = index === undefined ? undefined : TABS.at(index);
    if (!next) return;
    setTab(next);
    document.getElementById(`tab-${next}`)?.focus();
  };
  return (
    <div role="tablist" aria-label="Views" onKeyDown={step}>
      {TABS.map((name) => (
        <button
          key={name}
          id={`tab-${name}`}
          role="tab"
          aria-selected={name === tab}
          aria-controls={`panel-${name}`}
          tabIndex={name === tab ? 0 : -1}
          onClick={() => setTab(name)}
        >
          {capitalised(name)}
        </button>
      ))}
    </div>
  );
}

/** One that is not shown keeps its state. */
export function TabPanel({
  name,
  isShown,
  children,
}: {
  name: string;
  isShown: boolean;
  children: ComponentChildren;
}): VNode {
  return (
    <div id={`panel-${name}`} role="tabpanel" aria-labelledby={`tab-${name}`} hidden={!isShown}>
      {children}
    </div>
  );
}

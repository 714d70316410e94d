/** Small things that are done to strings. */

import type { Bytes, Fix } from "./server";

const encoded = (text: string): Uint8Array => new TextEncoder().encode(text);
const decoded = (bytes: Uint8Array): string => new TextDecoder("utf-8", { ignoreBOM: true }).decode(bytes);

/** The same range in the units of a string. */
export function rangeIn(text: string, { start, end }: Bytes): { from: number; to: number } {
  const bytes = encoded(text);
  return { from: decoded(bytes.slice(0, start)).length, to: decoded(bytes.slice(0, end)).length };
}

/** Where the last so many bytes of a text start. */
export function startOfLast(text: string, bytes: number): number {
  return rangeIn(text, { start: Math.max(0, encoded(text).length - bytes), end: 0 }).from;
}

export function fixed(text: string, fix: Fix): string {
  const { from, to } = rangeIn(text, fix.range);
  return text.slice(0, from) + fix.replacement + text.slice(to);
}

export function counted(count: number, noun: string): string {
  return `${count.toLocaleString("en")} ${noun}${count === 1 ? "" : "s"}`;
}

export function capitalised(text: string): string {
  return text.charAt(0).toUpperCase() + text.slice(1);
}

export function fileName(path: string): string {
  return path.replace(/^.*[\\/]/, "");
}

/** Without capitals, accents and curly quotes, for a search. */
export function folded(text: string): string {
  return text.normalize("NFD").replace(/\p{M}/gu, "").replace(/[‘’]/g, "'").toLowerCase();
}

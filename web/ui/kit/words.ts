// Everything is said in English and in Russian.

import type { Lang, Text } from "../core/types";
import { stored } from "./storage";

export const lang = stored<Lang>("lang", navigator.language.startsWith("ru") ? "ru" : "en");

export function say(en: string, ru: string) {
    return lang.value === "ru" ? ru : en;
}

/** A message from the core. */
export function tell(text: Text) {
    return text[lang.value];
}

export function figure(number: number, digits = 2) {
    return number.toLocaleString(lang.value, { maximumFractionDigits: digits });
}

export function percent(share: number) {
    // A score short of full must never show as 100%.
    return `${Math.min(Math.round(share * 100), share < 1 ? 99 : 100)}%`;
}

export function partName(part: number) {
    return say(`Part ${part}`, `Часть ${part}`);
}

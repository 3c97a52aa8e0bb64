// The teacher's settings. The forms only write a config, and the core reads it as `--config` would.

import { computed } from "@preact/signals";
import type { UserFile } from "../kit/files";
import { stored, storedBulk } from "../kit/storage";

export interface Settings {
    /** `null` leaves a value as the task has it. */
    weights: number[] | null;
    gate: number | null;
    /** Each mark, with the least points that earn it. */
    scale: [string, number][];
    waits: boolean;
    mends: boolean;
    seed: number;
    readings: Record<string, string>;
    /** The text of the teacher's own config, which is used in place of all the above. */
    file: string | null;
}

const USUAL: Settings = {
    weights: null,
    gate: null,
    scale: [],
    waits: true,
    mends: true,
    seed: 1,
    readings: {},
    file: null,
};

export const settings = stored("settings", USUAL);
export const roster = stored("roster", "");
/** Empty for the match-3 lab. */
export const [taskFiles, isTaskRead] = storedBulk<UserFile[]>("task", []);

export function adjust(change: Partial<Settings>) {
    settings.value = { ...settings.value, ...change };
}

function toml({ weights, gate, scale, waits, mends, seed, readings }: Settings) {
    // JSON's strings and lists of numbers are TOML's too.
    const line = ([key, value]: [string, unknown]) =>
        `${/^\w+$/.test(key) ? key : JSON.stringify(key)} = ${JSON.stringify(value)}\n`;
    const section = (name: string, rows: [string, unknown][]) =>
        rows.length ? `\n[${name}]\n${rows.map(line).join("")}` : "";
    const top = Object.entries({ weights, gate, pending: waits ? "wait" : "zero", repair: mends, seed });
    return [
        ...top.filter(([, value]) => value !== null).map(line),
        section(
            "readings",
            Object.entries(readings).filter(([, value]) => value),
        ),
        section(
            "scale",
            scale.filter(([mark]) => mark.trim()),
        ),
    ].join("");
}

export const config = computed(() => settings.value.file ?? toml(settings.value));

/** The part of the config that can change what a program scores. The rest needs nothing run again. */
export const judgingConfig = computed(
    () => settings.value.file ?? toml({ ...settings.value, weights: null, gate: null, scale: [], waits: true }),
);

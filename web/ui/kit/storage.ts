// What outlasts a reload. It stays in this browser.

import { type Signal, signal } from "@preact/signals";
import { clear, createStore, get, set } from "idb-keyval";

const PREFIX = "sharik:";
const database = createStore("sharik", "values");

/** The browser is full, or forbids storing anything. */
export const cannotStore = signal(false);

function fail() {
    cannotStore.value = true;
}

function onChange<Value>(state: Signal<Value>, keep: (value: Value) => void) {
    let kept = state.peek();
    state.subscribe(value => {
        if (value !== kept) keep(value);
        kept = value;
    });
}

/** A small value, as JSON. Other tabs follow it, so that a forgotten one cannot write old work over new. */
export function stored<Value>(name: string, initial: Value) {
    const [key, state] = [PREFIX + name, signal(initial)];
    const load = () => {
        const text = localStorage.getItem(key);
        state.value = text === null ? initial : JSON.parse(text);
    };
    try {
        load();
    } catch {
        fail();
    }
    addEventListener("storage", event => event.key === key && event.newValue !== null && load());
    onChange(state, value => {
        try {
            localStorage.setItem(key, JSON.stringify(value));
        } catch {
            fail();
        }
    });
    return state;
}

/** A value that may be large or hold bytes. It is the initial one until it has been read. */
export function storedBulk<Value>(name: string, initial: Value) {
    const state = signal(initial);
    const isRead = get<Value>(name, database).then(value => {
        state.value = value ?? state.peek();
        onChange(state, changed => set(name, changed, database).catch(fail));
    }, fail);
    return [state, isRead] as const;
}

export async function wipe() {
    await clear(database);
    for (const key of Object.keys(localStorage)) if (key.startsWith(PREFIX)) localStorage.removeItem(key);
    location.reload();
}

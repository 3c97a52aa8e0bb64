// A recorded run. Each step holds only its changes, so a jump starts from the nearest checkpoint.

import type { Recording } from "../core/types";

// The numbers of `Change` in src/tasks/match3/replay/tape.rs.
const [READ, WRITE, POP, SWAP, REFUSE, FALL, ASSIGN, FORGET, CALLS, PRINT] = Array(10).keys();
const CHECKPOINT_STEPS = 500;

interface State {
    /** By rows from the top. */
    balls: number[];
    /** The strings of names and values. */
    variables: Map<number, number>;
    calls: number;
    printed: number;
}

export type Effect = "read" | "written" | "popped" | "moved";

function* changesOf(step: number[] = []) {
    for (let at = 1; at < step.length; at += 3) yield step.slice(at, at + 3) as [number, number, number];
}

/** Gives whether the field has changed. */
function apply(state: State, step: number[] | undefined) {
    const { balls } = state;
    let hasChanged = false;
    const put = (cell: number, ball = 0) => {
        hasChanged ||= balls[cell] !== ball;
        balls[cell] = ball;
    };
    for (const [change, first, second] of changesOf(step)) {
        if (change === WRITE) put(first, second);
        else if (change === POP) put(first, 0);
        else if (change === SWAP) {
            const held = balls[first];
            put(first, balls[second]);
            put(second, held);
        } else if (change === ASSIGN) state.variables.set(first, second);
        else if (change === FORGET) state.variables.delete(first);
        else if (change === CALLS) state.calls = first;
        else if (change === PRINT) state.printed = first;
    }
    return hasChanged;
}

export class Tape {
    readonly facts: Recording[0];
    /** The last step is the run's end. */
    readonly last: number;
    readonly fieldChanges = new Set<number>();
    private readonly steps: number[][];
    private readonly checkpoints: State[] = [];

    constructor([facts, steps]: Recording) {
        [this.facts, this.steps, this.last] = [facts, steps, steps.length - 1];
        const state: State = { balls: Array.from(facts.field, Number), variables: new Map(), calls: 0, printed: 0 };
        for (let step = 0; step <= this.last; step++) {
            if (step % CHECKPOINT_STEPS === 0) this.checkpoints.push(structuredClone(state));
            if (apply(state, steps[step])) this.fieldChanges.add(step);
        }
    }

    /** The line that is about to run; 0 after the end. */
    lineAt(step: number) {
        return this.steps[step]?.[0] ?? 0;
    }

    /** The nearest step in a direction that passes a test, or else the end that way. */
    seek(from: number, direction: 1 | -1, isWanted: (step: number) => boolean) {
        let step = from + direction;
        while (step > 0 && step < this.last && !isWanted(step)) step += direction;
        return Math.max(0, Math.min(this.last, step));
    }

    at(step: number) {
        const { strings, calls, output, width } = this.facts;
        const checkpoint = Math.floor(step / CHECKPOINT_STEPS);
        const state = structuredClone(this.checkpoints[checkpoint] as State);
        for (let next = checkpoint * CHECKPOINT_STEPS; next <= step; next++) apply(state, this.steps[next]);

        const [effects, assigned] = [new Map<number, Effect>(), new Set<number>()];
        for (const [change, first, second] of changesOf(this.steps[step])) {
            if (change === READ && !effects.has(first)) effects.set(first, "read");
            else if (change === WRITE || change === FALL) effects.set(first, "written");
            else if (change === POP) effects.set(first, "popped");
            else if (change === SWAP) effects.set(first, "moved").set(second, "moved");
            else if (change === REFUSE) effects.set(first, "read").set(second, "read");
            else if (change === ASSIGN) assigned.add(first);
        }
        const rows = state.balls.join("").match(new RegExp(`.{${width}}`, "g")) ?? [];
        // Names are numbered as they first appear, so this order stays put from step to step.
        const variables = [...state.variables].sort(([one], [other]) => one - other);
        return {
            rows,
            effectOn: ([x, y]: readonly [number, number]) => effects.get((rows.length - 1 - y) * width + x),
            variables: variables.map(([name, value]) => ({
                name: strings[name],
                value: strings[value],
                isNew: assigned.has(name),
            })),
            calls: calls[state.calls] ?? [],
            output: output.slice(0, state.printed),
        };
    }
}

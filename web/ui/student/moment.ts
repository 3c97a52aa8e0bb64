// What the stepper shows at one step of a recorded run.

import { FALL, POP, READ, REFUSE, SWAP, type Tape, WRITE } from "../../../templates/replay/tape.js";
import type { Recording } from "../core/types";

export type Effect = "read" | "written" | "popped" | "moved";

export function momentAt(tape: Tape, { strings, calls, output, width }: Recording[0], step: number) {
    const [state, effects] = [tape.stateAt(step), new Map<number, Effect>()];
    for (const [change, first, second] of tape.changesAt(step)) {
        if (change === READ && !effects.has(first)) effects.set(first, "read");
        else if (change === WRITE || change === FALL) effects.set(first, "written");
        else if (change === POP) effects.set(first, "popped");
        else if (change === SWAP) effects.set(first, "moved").set(second, "moved");
        else if (change === REFUSE) effects.set(first, "read").set(second, "read");
    }
    const rows = state.balls.join("").match(new RegExp(`.{${width}}`, "g")) ?? [];
    return {
        rows,
        effectOn: ([x, y]: readonly [number, number]) => effects.get((rows.length - 1 - y) * width + x),
        variables: state.variables.map(({ name, value, isNew }) => ({
            name: strings[name],
            value: strings[value],
            isNew,
        })),
        calls: calls[state.calls] ?? [],
        output: output.slice(0, state.printed),
    };
}

// A recorded run, for the replay page and the app. Each step holds only its changes, so a jump starts from the
// nearest checkpoint.

/**
 * @typedef {object} State
 * @property {number[]} balls By rows from the top.
 * @property {Map<number, number>} variables The strings of names and values.
 * @property {number} calls
 * @property {number} printed
 */

// The numbers of `Change` in src/tasks/replay/tape.rs.
export const [READ, WRITE, POP, SWAP, REFUSE, FALL, ASSIGN, FORGET, CALLS, PRINT] = Array(10).keys();
const CHECKPOINT_STEPS = 500;

export class Tape {
    /** @type {Set<number>} The steps at which the field has changed. */
    fieldChanges = new Set();
    /** @type {State[]} */
    #checkpoints = [];
    #steps;

    /**
     * @param {string} field The digits by rows from the top.
     * @param {number[][]} steps A step is its line, then three numbers for each change.
     */
    constructor(field, steps) {
        this.#steps = steps;
        /** The last step is the run's end. */
        this.last = steps.length - 1;
        /** @type {State} */
        const state = { balls: Array.from(field, Number), variables: new Map(), calls: 0, printed: 0 };
        for (let step = 0; step <= this.last; step++) {
            if (step % CHECKPOINT_STEPS === 0) this.#checkpoints.push(structuredClone(state));
            if (this.#apply(state, step)) this.fieldChanges.add(step);
        }
    }

    /**
     * The line that is about to run; 0 after the end.
     * @param {number} step
     */
    lineAt(step) {
        return this.#steps[step]?.[0] ?? 0;
    }

    /** @param {number} step */
    *changesAt(step) {
        const numbers = this.#steps[step] ?? [];
        for (let at = 1; at < numbers.length; at += 3) {
            yield /** @type {[change: number, first: number, second: number]} */ (numbers.slice(at, at + 3));
        }
    }

    /** @param {number} step */
    stateAt(step) {
        const checkpoint = Math.floor(step / CHECKPOINT_STEPS);
        const state = structuredClone(/** @type {State} */ (this.#checkpoints[checkpoint]));
        for (let next = checkpoint * CHECKPOINT_STEPS; next <= step; next++) this.#apply(state, next);
        const assigned = [...this.changesAt(step)].filter(([change]) => change === ASSIGN).map(([, name]) => name);
        // Names are numbered as they first appear, so this order stays put from step to step.
        const variables = [...state.variables].sort(([one], [other]) => one - other);
        return { ...state, variables: variables.map(([name, value]) => ({ name, value, isNew: assigned.includes(name) })) };
    }

    /**
     * The nearest step in a direction that passes a test.
     * @param {number} from
     * @param {1 | -1} direction
     * @param {(step: number) => boolean} isWanted
     */
    seek(from, direction, isWanted) {
        for (let step = from + direction; step >= 0 && step <= this.last; step += direction) {
            if (isWanted(step)) return step;
        }
        return undefined;
    }

    /**
     * Gives whether the step changed the field.
     * @param {State} state
     * @param {number} step
     */
    #apply(state, step) {
        const { balls } = state;
        let hasChanged = false;
        const put = (/** @type {number} */ cell, ball = 0) => {
            hasChanged ||= balls[cell] !== ball;
            balls[cell] = ball;
        };
        for (const [change, first, second] of this.changesAt(step)) {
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
}

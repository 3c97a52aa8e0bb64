// Plays a recorded run. Each step holds only its changes, so a jump starts from the nearest checkpoint.

/**
 * @typedef {object} Recording
 * @property {number} width
 * @property {string} field The digits by rows from the top; empty if the field is too large to draw.
 * @property {string[]} strings
 * @property {[name: string, line: number][][]} calls
 * @property {string} output
 * @property {Record<"step" | "end" | "line" | "play" | "pause", string>} words
 *
 * @typedef {object} State
 * @property {Uint8Array} balls
 * @property {Map<number, number>} variables The strings of names and values.
 * @property {number} calls
 * @property {number} printed
 */

// The numbers of `Change` in src/tasks/replay/tape.rs.
const [READ, WRITE, POP, SWAP, REFUSE, FALL, ASSIGN, FORGET, CALLS, PRINT] = Array(10).keys();
const CHECKPOINT_STEPS = 500;
const SHOWN_OUTPUT = 20000;
const LONG_STRIDE = 100;
const ANIMATION_MILLISECONDS = 180;

/** @param {string} id */
function element(id) {
    return /** @type {HTMLElement} */ (document.getElementById(id));
}

/** @param {string} id */
function button(id) {
    return /** @type {HTMLButtonElement} */ (element(id));
}

/** @type {[Recording, number[][]]} A step is its line, then three numbers for each change. */
const [recording, steps] = JSON.parse(element("recording").textContent ?? "");
const lastStep = steps.length - 1;
const slider = /** @type {HTMLInputElement} */ (element("slider"));
const speed = /** @type {HTMLSelectElement} */ (element("speed"));

/**
 * @param {number} step
 * @param {(change: number, first: number, second: number) => void} visit
 */
function eachChange(step, visit) {
    const numbers = steps[step];
    for (let at = 1; at < numbers.length; at += 3) visit(numbers[at], numbers[at + 1], numbers[at + 2]);
}

/**
 * Gives whether the step changed the field.
 * @param {State} state
 * @param {number} step
 */
function apply(state, step) {
    const { balls } = state;
    let changed = false;
    const put = (/** @type {number} */ cell, /** @type {number} */ ball) => {
        changed ||= balls[cell] !== ball;
        balls[cell] = ball;
    };
    eachChange(step, (change, first, second) => {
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
    });
    return changed;
}

/**
 * @param {State} state
 * @returns {State}
 */
function copy(state) {
    return { ...state, balls: state.balls.slice(), variables: new Map(state.variables) };
}

/** One pass over the run: its checkpoints, and the steps at which the field has changed. */
function survey() {
    /** @type {State} */
    const state = { balls: Uint8Array.from(recording.field, Number), variables: new Map(), calls: 0, printed: 0 };
    const [checkpoints, fieldChanges] = [/** @type {State[]} */ ([]), /** @type {number[]} */ ([])];
    for (let step = 0; step <= lastStep; step++) {
        if (step % CHECKPOINT_STEPS === 0) checkpoints.push(copy(state));
        if (apply(state, step)) fieldChanges.push(step);
    }
    return { checkpoints, fieldChanges };
}

const { checkpoints, fieldChanges } = survey();

/** @param {number} step */
function stateAt(step) {
    const checkpoint = Math.floor(step / CHECKPOINT_STEPS);
    const state = copy(checkpoints[checkpoint]);
    for (let next = checkpoint * CHECKPOINT_STEPS; next <= step; next++) apply(state, next);
    return state;
}

/**
 * @param {HTMLElement} parent
 * @param {string} tag
 * @param {string | number} text
 */
function append(parent, tag, text = "") {
    const child = parent.appendChild(document.createElement(tag));
    child.textContent = String(text);
    return child;
}

function buildField() {
    const [table, { width }] = [element("field"), recording];
    const built = [];
    for (let y = recording.field.length / width - 1; y >= 0; y--) {
        const row = append(table, "tr");
        append(row, "th", y);
        for (let x = 0; x < width; x++) {
            const frame = append(row, "td");
            built.push({ frame, ball: append(frame, "i"), shown: -1 });
        }
    }
    if (built.length > 0) {
        const axis = append(table, "tr");
        const corner = append(axis, "th");
        append(corner, "sup", "y");
        append(corner, "sub", "x");
        for (let x = 0; x < width; x++) append(axis, "th", x);
    }
    return built;
}

const cells = buildField();
const lines = new Map([...element("source").querySelectorAll("span")].map(line => [Number(line.dataset.line), line]));
const isCalm = matchMedia("(prefers-reduced-motion: reduce)").matches;
/** @type {HTMLElement[]} */
let marked = [];
let current = 0;
/** @type {number | undefined} The pending animation frame, while the run plays. */
let playing;

/**
 * @param {HTMLElement | undefined} target
 * @param {string} className
 */
function mark(target, className) {
    if (!target || (className === "read" && target.className)) return;
    target.className = className;
    marked.push(target);
}

/**
 * @param {number} cell
 * @param {number} from
 */
function slide(cell, from) {
    const [end, start] = [cells[cell].frame, cells[from].frame];
    const translate = `${start.offsetLeft - end.offsetLeft}px ${start.offsetTop - end.offsetTop}px`;
    cells[cell].ball.animate([{ translate }, { translate: "0 0" }], ANIMATION_MILLISECONDS);
}

/**
 * @param {State} state
 * @param {boolean} animates
 */
function showField(state, animates) {
    if (cells.length === 0) return;
    cells.forEach((cell, index) => {
        if (cell.shown === state.balls[index]) return;
        cell.shown = state.balls[index];
        cell.ball.className = `b${cell.shown}`;
        cell.ball.textContent = String(cell.shown);
    });
    eachChange(current, (change, first, second) => {
        if (change === READ) mark(cells[first].frame, "read");
        else if (change === WRITE) mark(cells[first].frame, "write");
        else if (change === POP) {
            mark(cells[first].frame, "pop");
            if (animates) cells[first].ball.animate([{ scale: 1.4 }, { scale: 1 }], ANIMATION_MILLISECONDS);
        } else if (change === FALL) {
            mark(cells[first].frame, "fall");
            if (animates) slide(first, second);
        } else if (change === SWAP || change === REFUSE) {
            for (const [cell, other] of [[first, second], [second, first]]) {
                mark(cells[cell].frame, change === SWAP ? "swap" : "refuse");
                if (animates && change === SWAP) slide(cell, other);
            }
        }
    });
}

function showSource() {
    const [source, line] = [element("source"), lines.get(steps[current][0])];
    if (current > 0) mark(lines.get(steps[current - 1][0]), "previous");
    mark(line, "marked");
    if (!line) return;
    const [top, margin] = [line.offsetTop - source.scrollTop, 2 * line.offsetHeight];
    if (top < margin || top > source.clientHeight - margin) source.scrollTop = line.offsetTop - source.clientHeight / 2;
}

/**
 * @param {string} id
 * @param {[name: string, value: string, changed: boolean][]} rows
 */
function showTable(id, rows) {
    const table = element(id);
    table.replaceChildren();
    for (const [name, value, changed] of rows) {
        const row = append(table, "tr");
        row.classList.toggle("changed", changed);
        append(row, "th", name);
        append(row, "td", value);
    }
}

/** @param {State} state */
function showValues(state) {
    const { strings, words } = recording;
    const changed = new Set();
    eachChange(current, (change, name) => change === ASSIGN && changed.add(name));
    // Names are numbered as they first appear, so this order stays put from step to step.
    const variables = [...state.variables].sort(([one], [other]) => one - other);
    showTable("variables", variables.map(([name, value]) => [strings[name], strings[value], changed.has(name)]));
    showTable("calls", recording.calls[state.calls].map(([name, callLine], index) => {
        const line = index === 0 ? steps[current][0] : callLine;
        return [name, line > 0 ? `${words.line} ${line}` : "", false];
    }));

    const [output, start] = [element("output"), Math.max(0, state.printed - SHOWN_OUTPUT)];
    const text = (start > 0 ? "…" : "") + recording.output.slice(start, state.printed);
    if (output.textContent === text) return;
    output.textContent = text;
    output.scrollTop = output.scrollHeight;
}

const nextChange = () => fieldChanges.find(step => step > current);
const previousChange = () => fieldChanges.findLast(step => step < current);

function showControls() {
    const { words } = recording;
    slider.value = String(current);
    element("position").textContent = current === lastStep ? words.end : `${words.step} ${current + 1} / ${lastStep}`;
    element("ending").hidden = current !== lastStep;
    button("first").disabled = button("back").disabled = current === 0;
    button("last").disabled = button("forward").disabled = current === lastStep;
    button("next-change").disabled = nextChange() === undefined;
    button("previous-change").disabled = previousChange() === undefined;
}

/**
 * @param {number} step
 * @param {boolean} animates
 */
function show(step, animates) {
    current = Math.max(0, Math.min(lastStep, step));
    for (const target of marked) target.className = "";
    marked = [];
    const state = stateAt(current);
    showField(state, animates && !isCalm);
    showValues(state);
    showControls();
    showSource();
}

function pause() {
    if (playing !== undefined) cancelAnimationFrame(playing);
    playing = undefined;
    element("play").textContent = recording.words.play;
}

function play() {
    if (current === lastStep) show(0, false);
    element("play").textContent = recording.words.pause;
    let [before, owed] = [performance.now(), 1];
    const advance = () => {
        const now = performance.now();
        // A tab that was hidden must not leap ahead.
        owed += (Math.min(now - before, 250) / 1000) * Number(speed.value);
        before = now;
        const stride = Math.floor(owed);
        owed -= stride;
        if (stride > 0) show(current + stride, stride === 1);
        if (current === lastStep) pause();
        else playing = requestAnimationFrame(advance);
    };
    advance();
}

/** @param {number | undefined} step */
function go(step) {
    pause();
    if (step !== undefined) show(step, step > current);
}

/**
 * The next step that runs a line, going round from the end to the start.
 * @param {number} line
 */
function nextRunOf(line) {
    const later = steps.findIndex((step, index) => index > current && step[0] === line);
    const found = later >= 0 ? later : steps.findIndex(step => step[0] === line);
    return found >= 0 ? found : undefined;
}

/** @type {Record<string, (stride: number) => void>} By the id of the button. */
const actions = {
    "first": () => go(0),
    "back": stride => go(current - stride),
    "play": () => (playing === undefined ? play() : pause()),
    "forward": stride => go(current + stride),
    "last": () => go(lastStep),
    "previous-change": () => go(previousChange()),
    "next-change": () => go(nextChange()),
};

/** @type {Record<string, string | undefined>} By the key's place, so that a Russian layout works too. */
const keys = {
    Home: "first",
    ArrowLeft: "back",
    Space: "play",
    ArrowRight: "forward",
    End: "last",
    KeyP: "previous-change",
    KeyN: "next-change",
};

for (const [id, action] of Object.entries(actions)) element(id).addEventListener("click", () => action(1));
for (const [number, line] of lines) line.addEventListener("click", () => go(nextRunOf(number)));
document.addEventListener("keydown", event => {
    const id = keys[event.code];
    if (!id || event.ctrlKey || event.altKey || event.metaKey) return;
    event.preventDefault();
    actions[id](event.shiftKey ? LONG_STRIDE : 1);
});
slider.max = String(lastStep);
slider.addEventListener("input", () => {
    pause();
    show(Number(slider.value), false);
});
show(0, false);

// Plays a recorded run on the replay page.

import { FALL, POP, READ, REFUSE, SWAP, Tape, WRITE } from "./tape.js";

/**
 * @typedef {object} Recording
 * @property {number} width
 * @property {string} field The digits by rows from the top; empty if the field is too large to draw.
 * @property {string[]} strings
 * @property {[name: string, line: number][][]} calls
 * @property {string} output
 * @property {Record<"step" | "end" | "line" | "play" | "pause", string>} words
 *
 * @typedef {ReturnType<Tape["stateAt"]>} State
 */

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

/** @type {[Recording, number[][]]} */
const [recording, steps] = JSON.parse(element("recording").textContent ?? "");
const tape = new Tape(recording.field, steps);
const lastStep = tape.last;
const slider = /** @type {HTMLInputElement} */ (element("slider"));
const speed = /** @type {HTMLSelectElement} */ (element("speed"));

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
    for (const [change, first, second] of tape.changesAt(current)) {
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
    }
}

function showSource() {
    const [source, line] = [element("source"), lines.get(tape.lineAt(current))];
    if (current > 0) mark(lines.get(tape.lineAt(current - 1)), "previous");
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
    showTable("variables", state.variables.map(({ name, value, isNew }) => [strings[name], strings[value], isNew]));
    showTable("calls", recording.calls[state.calls].map(([name, callLine], index) => {
        const line = index === 0 ? tape.lineAt(current) : callLine;
        return [name, line > 0 ? `${words.line} ${line}` : "", false];
    }));

    const [output, start] = [element("output"), Math.max(0, state.printed - SHOWN_OUTPUT)];
    const text = (start > 0 ? "…" : "") + recording.output.slice(start, state.printed);
    if (output.textContent === text) return;
    output.textContent = text;
    output.scrollTop = output.scrollHeight;
}

const isChange = (/** @type {number} */ step) => tape.fieldChanges.has(step);
const nextChange = () => tape.seek(current, 1, isChange);
const previousChange = () => tape.seek(current, -1, isChange);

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
    const state = tape.stateAt(current);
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
    const runsLine = (/** @type {number} */ step) => tape.lineAt(step) === line;
    return tape.seek(current, 1, runsLine) ?? tape.seek(-1, 1, runsLine);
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

// The REPL. The core is told every line so far, so a stopped or restarted worker loses nothing.

import { signal } from "@preact/signals";
import { CornerDownLeft, Eraser, Square } from "lucide-preact";
import { useEffect, useLayoutEffect, useRef } from "preact/hooks";

import { Core } from "../core/client";
import type { Happening, Transcript } from "../core/types";
import { Board, Panels } from "../kit/Board";
import { Button } from "../kit/controls";
import { complain, ProblemNote } from "../kit/failure";
import { download } from "../kit/files";
import { say, tell } from "../kit/words";
import { handIn } from "./work";

const SUGGESTIONS = ["get(0, 0)", "set(2, 2, 0)", ":moves", ":solve 5", ":undo", ":help"];

const NOTHING = { lines: [] as string[], typed: [] as string[] };

const core = new Core();
const transcript = signal<Transcript | undefined>(undefined);
const isBusy = signal(false);
let entered = NOTHING;
let turn: Promise<unknown> = Promise.resolve();

/** Changes what has been entered, once the lines before have run. A change that is stopped is forgotten. */
function revise(change: (past: typeof entered) => typeof entered) {
    const replay = async () => {
        const wanted = change(entered);
        isBusy.value = true;
        try {
            transcript.value = await core.ask("repl", wanted, { files: handIn() });
            entered = transcript.value.hasLeft ? NOTHING : wanted;
        } finally {
            isBusy.value = false;
        }
    };
    turn = turn.then(replay).catch(complain);
}

function enter(...added: string[]) {
    revise(({ lines, typed }) =>
        transcript.value?.wantsInput ? { lines, typed: [...typed, ...added] } : { lines: [...lines, ...added], typed },
    );
}

function Shown({ happening }: { happening: Happening }) {
    if ("entered" in happening) return <pre class="entered">{happening.entered}</pre>;
    if ("said" in happening) return <pre class="muted">{tell(happening.said)}</pre>;
    if ("printed" in happening) return <pre>{happening.printed}</pre>;
    if ("panels" in happening) return <Panels panels={happening.panels} />;
    if ("problem" in happening) return <ProblemNote problem={happening.problem} />;
    if ("field" in happening) return <Board grid={happening.field} room={[200, 24]} />;
    const [name, text] = happening.saved;
    return (
        <button type="button" class="link" onClick={() => download(name, text)}>
            {say("Download", "Скачать")} {name}
        </button>
    );
}

export function Console() {
    const [input, log, recalled] = [useRef<HTMLInputElement>(null), useRef<HTMLDivElement>(null), useRef(0)];
    const now = transcript.value;
    useEffect(() => {
        if (!transcript.value) revise(past => past);
    }, []);
    useLayoutEffect(() => {
        log.current?.scrollTo(0, log.current.scrollHeight);
        // What has been typed ahead stays.
        if (input.current && now?.indent) input.current.value = now.indent + input.current.value.trimStart();
        input.current?.focus();
    }, [now]);

    const onKeyDown = (event: KeyboardEvent) => {
        const [box, earlier] = [input.current as HTMLInputElement, entered.lines.filter(line => line.trim())];
        const direction = { ArrowUp: 1, ArrowDown: -1 }[event.key];
        if (direction) {
            recalled.current = Math.max(0, Math.min(earlier.length, recalled.current + direction));
            box.value = earlier[earlier.length - recalled.current] ?? "";
        } else if (event.key === "Backspace" && /^ {4,}$/.test(box.value)) box.value = box.value.slice(4);
        else return;
        event.preventDefault();
    };
    const onPaste = (event: ClipboardEvent) => {
        const text = event.clipboardData?.getData("text") ?? "";
        if (!text.trim().includes("\n")) return;
        event.preventDefault();
        enter(...text.trimEnd().split(/\r?\n/), "");
    };
    const submit = (event: Event) => {
        event.preventDefault();
        const box = input.current as HTMLInputElement;
        enter(box.value);
        [box.value, recalled.current] = ["", 0];
    };
    return (
        <main class="screen">
            <div class="console">
                <section class="card bench">
                    <div class="scroll log" ref={log} role="log">
                        {now?.happenings.map(happening => (
                            <Shown happening={happening} />
                        ))}
                    </div>
                    <form class="toolbar prompt" onSubmit={submit}>
                        <code>
                            {now?.wantsInput ? say("input:", "ввод:") : typeof now?.indent === "string" ? "...>" : ">"}
                        </code>
                        <input
                            ref={input}
                            class="code"
                            aria-label={say("A line of code", "Строка кода")}
                            autocomplete="off"
                            autocapitalize="off"
                            spellcheck={false}
                            onKeyDown={onKeyDown}
                            onPaste={onPaste}
                        />
                        <Button icon={CornerDownLeft} look="main" label={say("Enter", "Выполнить")} />
                        <Button
                            icon={Square}
                            label={say("Stop", "Стоп")}
                            disabled={!isBusy.value}
                            onClick={() => core.stop()}
                        />
                        <Button
                            icon={Eraser}
                            label={say("Start again", "Начать заново")}
                            onClick={() => revise(() => NOTHING)}
                        />
                    </form>
                </section>
                <aside class="card scroll stack">
                    <h1>{say("Console", "Консоль")}</h1>
                    <div class="playable">{now?.field && <Board grid={now.field} room={[300, 44]} />}</div>
                    <p class="muted">
                        {say(
                            "Each line runs at once. Try one of these:",
                            "Каждая строка выполняется сразу. Попробуйте:",
                        )}
                    </p>
                    <div class="row">
                        {SUGGESTIONS.map(line => (
                            <Button onClick={() => enter(line)}>
                                <span class="code">{line}</span>
                            </Button>
                        ))}
                    </div>
                </aside>
            </div>
        </main>
    );
}

// What one run came to.

import { CircleCheck, CircleX, CornerDownLeft } from "lucide-preact";
import { useEffect, useRef } from "preact/hooks";

import type { Ran } from "../core/types";
import { Panels } from "../kit/Board";
import { Button } from "../kit/controls";
import { ProblemNote, Quoting } from "../kit/failure";
import { say, tell } from "../kit/words";

const SHOWN_OUTPUT = 20_000;

export function Output({ text }: { text: string }) {
    const box = useRef<HTMLPreElement>(null);
    useEffect(() => {
        if (text) box.current?.scrollTo(0, box.current.scrollHeight);
    }, [text]);
    if (!text) return null;
    return (
        <pre class="output" ref={box}>
            {text.length > SHOWN_OUTPUT ? `…${text.slice(-SHOWN_OUTPUT)}` : text}
        </pre>
    );
}

export function Verdict({ ran }: { ran: Ran }) {
    const Icon = ran.hasFailed ? CircleX : CircleCheck;
    return (
        <>
            <h2 class={`verdict ${ran.hasFailed ? "bad" : "good"}`}>
                <Icon aria-hidden />
                {ran.verdict ? tell(ran.verdict) : say("the program has ended", "программа завершилась")}
            </h2>
            {ran.problems.map(problem => (
                <ProblemNote problem={problem} />
            ))}
        </>
    );
}

function LineRequest({ onLine }: { onLine: (line: string) => void }) {
    const input = useRef<HTMLInputElement>(null);
    useEffect(() => input.current?.focus(), []);
    const submit = (event: Event) => {
        event.preventDefault();
        onLine(input.current?.value ?? "");
    };
    return (
        <form class="row fields" onSubmit={submit}>
            <label class="labelled">
                <span>{say("The program is waiting for a line", "Программа ждёт строку")}</span>
                <input ref={input} class="code" autocomplete="off" />
            </label>
            <Button icon={CornerDownLeft} look="main" label={say("Send", "Отправить")} />
        </form>
    );
}

export function Outcome({ ran, onLine }: { ran: Ran; onLine: (line: string) => void }) {
    if (ran.wantsInput) {
        return (
            <div class="stack">
                <Output text={ran.output} />
                <LineRequest onLine={onLine} />
            </div>
        );
    }
    return (
        <div class="stack">
            <Verdict ran={ran} />
            <Output text={ran.output} />
            <Panels panels={ran.panels} />
            <ul class="facts">
                {ran.lines.map(line => (
                    <li>
                        <Quoting text={tell(line)} />
                    </li>
                ))}
            </ul>
        </div>
    );
}

// Telling the user that something went wrong.

import { signal } from "@preact/signals";
import { CircleX, TriangleAlert, Wand, X } from "lucide-preact";

import { Crash, Refusal, Stopped } from "../core/client";
import type { Problem } from "../core/types";
import { Button } from "./controls";
import { say, tell } from "./words";

const latest = signal<Problem | undefined>(undefined);

/** Nothing for a stop that the user asked for. */
export function problemOf(error: unknown): Problem | undefined {
    if (error instanceof Stopped) return undefined;
    if (error instanceof Refusal) return error.problem;
    const message =
        error instanceof Crash
            ? {
                  en: "sharik itself broke down on this, perhaps for want of memory. Nothing you wrote is lost.",
                  ru: "Здесь сломался сам sharik: возможно, не хватило памяти. Всё написанное цело.",
              }
            : { en: "The browser could not do this.", ru: "Браузер не смог это сделать." };
    return { isWarning: false, message, hint: { en: String(error), ru: String(error) }, place: null, mend: null };
}

export function complain(error: unknown) {
    latest.value = problemOf(error) ?? latest.peek();
}

/** Runs what a button starts. */
export function attempt(work: () => Promise<unknown>) {
    latest.value = undefined;
    work().catch(complain);
}

interface Props {
    problem: Problem;
    onShow?: (() => void) | undefined;
    onMend?: (() => void) | undefined;
}

export function ProblemNote({ problem, onShow, onMend }: Props) {
    const line = problem.place && say(`line ${problem.place.line}`, `строка ${problem.place.line}`);
    const Icon = problem.isWarning ? TriangleAlert : CircleX;
    return (
        <div class={`note ${problem.isWarning ? "warn" : "bad"}`}>
            <Icon role="img" aria-label={problem.isWarning ? say("warning", "внимание") : say("error", "ошибка")} />
            <div>
                {line && onShow && (
                    <button type="button" class="link" onClick={onShow}>
                        {line}
                    </button>
                )}
                {line && !onShow && <b>{line}</b>} <Quoting text={tell(problem.message)} />
                {problem.hint && (
                    <p class="muted">
                        <Quoting text={tell(problem.hint)} />
                    </p>
                )}
            </div>
            {problem.mend && onMend && (
                <Button icon={Wand} onClick={onMend}>
                    {say("Fix", "Исправить")}
                </Button>
            )}
        </div>
    );
}

/** Messages quote code between backticks. */
export function Quoting({ text }: { text: string }) {
    return <>{text.split(/`([^`]+)`/).map((piece, index) => (index % 2 ? <code>{piece}</code> : piece))}</>;
}

export function Toast() {
    const close = () => {
        latest.value = undefined;
    };
    return (
        <div role="alert">
            {latest.value && (
                <div class="toast">
                    <ProblemNote problem={latest.value} />
                    <Button icon={X} look="bare" label={say("Close", "Закрыть")} onClick={close} />
                </div>
            )}
        </div>
    );
}

// Plays a game: sends the keys to its worker, and draws each frame that comes back.

import { useSignal } from "@preact/signals";
import { useEffect, useMemo, useRef } from "preact/hooks";

import { Core } from "../core/client";
import type { Frame, Problem, Program } from "../core/types";
import { ProblemNote, problemOf } from "../kit/failure";
import { lang, say } from "../kit/words";
import { Output } from "../student/Outcome";
import { paint } from "./screen";

const NAMED_KEYS: Record<string, string> = {
    ArrowLeft: "left",
    ArrowRight: "right",
    ArrowUp: "up",
    ArrowDown: "down",
    Enter: "enter",
    Escape: "escape",
    Backspace: "backspace",
};
/** For a screen with no keyboard. */
const PAD = { left: "←", up: "↑", down: "↓", right: "→", space: "␣", enter: "⏎", p: "P", r: "R" };

const core = new Core();

export interface Round {
    program: Program;
    options: string[];
}

/** Each new `round` starts the game again. */
export function Player({ round }: { round: Round }) {
    const canvas = useRef<HTMLCanvasElement>(null);
    const keys = useMemo(() => ({ pressed: [] as string[], held: new Map<string, string>() }), []);
    const [problem, hasEnded, printed] = [useSignal<Problem | undefined>(undefined), useSignal(false), useSignal("")];

    useEffect(() => {
        let isShown = true;
        const show = (frame: Frame) => {
            if (canvas.current) paint(canvas.current, frame.picture, canvas.current.clientWidth * devicePixelRatio);
            [problem.value, hasEnded.value, printed.value] = [
                frame.problem ?? undefined,
                frame.hasEnded,
                frame.printed,
            ];
        };
        const play = async () => {
            let frame = await core.ask("startGame", {
                ...round,
                seed: Math.floor(Math.random() * 1e9),
                lang: lang.peek(),
            });
            for (let due = performance.now(); isShown; ) {
                show(frame);
                if (frame.hasEnded) return;
                // Counting from the last deadline keeps the rate steady, and a late frame is not made up for.
                due = Math.max(due + frame.milliseconds, performance.now());
                await new Promise(resolve => setTimeout(resolve, due - performance.now()));
                // A hidden tab gets no animation frames, which pauses the game.
                if (document.hidden) await new Promise(requestAnimationFrame);
                if (isShown)
                    frame = await core.ask("nextFrame", {
                        pressed: keys.pressed.splice(0),
                        held: [...keys.held.values()],
                    });
            }
        };
        [problem.value, hasEnded.value] = [undefined, false];
        canvas.current?.focus();
        play().catch(error => {
            if (isShown) problem.value = problemOf(error);
        });
        return () => {
            isShown = false;
            core.stop();
        };
    }, [round, keys, problem, hasEnded, printed]);

    const press = (place: string, key: string) => {
        keys.pressed.push(key);
        keys.held.set(place, key);
    };
    const onKeyDown = (event: KeyboardEvent) => {
        const key = NAMED_KEYS[event.key] ?? (event.key.length === 1 ? event.key : undefined);
        if (!key || event.ctrlKey || event.metaKey || event.altKey) return;
        event.preventDefault();
        press(event.code, key);
    };
    return (
        <div class="player">
            <canvas
                ref={canvas}
                tabIndex={0}
                aria-label={say("The game", "Игра")}
                onKeyDown={onKeyDown}
                onKeyUp={event => keys.held.delete(event.code)}
                onBlur={() => keys.held.clear()}
            />
            <div class="pad">
                {Object.entries(PAD).map(([key, sign]) => (
                    <button
                        type="button"
                        class="button square"
                        aria-label={key}
                        onPointerDown={() => press(key, key)}
                        onPointerUp={() => keys.held.delete(key)}
                        onPointerLeave={() => keys.held.delete(key)}
                    >
                        {sign}
                    </button>
                ))}
            </div>
            {problem.value && <ProblemNote problem={problem.value} />}
            {hasEnded.value && !problem.value && <p role="status">{say("The game has ended.", "Игра закончилась.")}</p>}
            <Output text={printed.value} />
        </div>
    );
}

// Walks through a recorded run, forwards and back.

import type { Signal } from "@preact/signals";
import { useSignal } from "@preact/signals";
import { ChevronLeft, ChevronRight, ChevronsLeft, ChevronsRight, Info, Pause, Play, Sparkles } from "lucide-preact";
import type { ComponentChildren } from "preact";
import { useEffect } from "preact/hooks";

import type { Tape } from "../../../templates/replay/tape.js";
import type { Recording } from "../core/types";
import { Board, gridOf } from "../kit/Board";
import { Button, isTyping, Note, useKeys } from "../kit/controls";
import { figure, say } from "../kit/words";
import { type Effect, momentAt } from "./moment";
import { Output } from "./Outcome";

const STEP_MILLISECONDS = 220;

interface Props {
    tape: Tape;
    facts: Recording[0];
    step: Signal<number>;
    breakpoints: number[];
    showsField: boolean;
    /** Steps past the cap, before the last one. */
    leftOut: number;
    /** What the run came to, shown at its last step. */
    children: ComponentChildren;
}

export function Stepper({ tape, facts, step, breakpoints, showsField, leftOut, children }: Props) {
    const isPlaying = useSignal(false);
    const isBreak = (at: number) => breakpoints.includes(tape.lineAt(at));
    const go = (direction: 1 | -1, isWanted: (at: number) => boolean) => () => {
        isPlaying.value = false;
        step.value = tape.seek(step.value, direction, isWanted) ?? (direction > 0 ? tape.last : 0);
    };
    const [back, forward] = [go(-1, () => true), go(1, () => true)];
    const [rewind, proceed] = [go(-1, isBreak), go(1, isBreak)];
    const toChange = go(1, at => tape.fieldChanges.has(at));
    const togglePlay = () => {
        if (step.value === tape.last) step.value = 0;
        isPlaying.value = !isPlaying.value;
    };

    useEffect(() => {
        if (!isPlaying.value) return;
        const timer = setTimeout(() => {
            step.value = Math.min(tape.last, step.value + 1);
            isPlaying.value = step.value < tape.last && !isBreak(step.value);
        }, STEP_MILLISECONDS);
        return () => clearTimeout(timer);
    });
    useKeys(event => {
        const action = { ArrowLeft: event.shiftKey ? rewind : back, ArrowRight: event.shiftKey ? proceed : forward }[
            event.key
        ];
        if (!action || isTyping(event) || event.altKey) return false;
        action();
        return true;
    });

    const now = momentAt(tape, facts, step.value);
    const [isFirst, isLast] = [step.value === 0, step.value === tape.last];
    const effects: [Effect, string][] = [
        ["read", say("read", "чтение")],
        ["written", say("write", "запись")],
        ["popped", say("pop", "лопнул")],
        ["moved", say("move", "ход")],
    ];
    return (
        <div class="stack stepper">
            <div class="row spread">
                <div class="row tight">
                    <Button
                        icon={ChevronsLeft}
                        label={say("Back to a breakpoint", "Назад до точки останова")}
                        keys="Shift+←"
                        disabled={isFirst}
                        onClick={rewind}
                    />
                    <Button
                        icon={ChevronLeft}
                        label={say("Step back", "Шаг назад")}
                        keys="←"
                        disabled={isFirst}
                        onClick={back}
                    />
                    <Button
                        icon={isPlaying.value ? Pause : Play}
                        look="main"
                        label={isPlaying.value ? say("Pause", "Пауза") : say("Play", "Пуск")}
                        onClick={togglePlay}
                    />
                    <Button
                        icon={ChevronRight}
                        label={say("Step forward", "Шаг вперёд")}
                        keys="→"
                        disabled={isLast}
                        onClick={forward}
                    />
                    <Button
                        icon={ChevronsRight}
                        label={say("On to a breakpoint", "Вперёд до точки останова")}
                        keys="Shift+→"
                        disabled={isLast}
                        onClick={proceed}
                    />
                    {showsField && (
                        <Button
                            icon={Sparkles}
                            label={say("Next change of the field", "Следующее изменение поля")}
                            disabled={isLast}
                            onClick={toChange}
                        />
                    )}
                </div>
                <output class="muted">
                    {isLast ? say("End", "Конец") : `${figure(step.value + 1)} / ${figure(tape.last)}`}
                </output>
            </div>
            <input
                type="range"
                aria-label={say("Step", "Шаг")}
                min={0}
                max={tape.last}
                value={step.value}
                onInput={event => {
                    [isPlaying.value, step.value] = [false, event.currentTarget.valueAsNumber];
                }}
            />
            {isLast && leftOut > 0 && (
                <Note tone="plain" icon={Info}>
                    {say(
                        "The run is too long to keep whole. Steps left out before the end:",
                        "Запуск слишком длинный. Пропущено шагов перед концом:",
                    )}{" "}
                    {figure(leftOut)}
                </Note>
            )}
            {isLast && children}
            {showsField && now.rows.length > 0 && (
                <div class="playable">
                    <Board grid={gridOf(now.rows)} room={[220, 40]} effectOn={now.effectOn} />
                    <p class="legend muted">
                        {effects.map(([effect, name]) => (
                            <span>
                                <i class={effect} /> {name}
                            </span>
                        ))}
                    </p>
                </div>
            )}
            <table class="variables" aria-label={say("Variables", "Переменные")}>
                <tbody>
                    {now.variables.map(({ name, value, isNew }) => (
                        <tr class={isNew ? "new" : ""}>
                            <th scope="row">{name}</th>
                            <td>{value}</td>
                        </tr>
                    ))}
                </tbody>
            </table>
            {now.calls.length > 1 && (
                <p class="muted">
                    {say("Calls:", "Вызовы:")} {now.calls.map(([name]) => name).join(" ← ")}
                </p>
            )}
            <Output text={now.output} />
            <p class="muted small">
                {say(
                    "The marked line is about to run. Click left of a line's number, or press F9, for a breakpoint.",
                    "Выделенная строка сейчас выполнится. Точка останова — щелчок левее номера строки или F9.",
                )}
            </p>
        </div>
    );
}

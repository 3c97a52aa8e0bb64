// What a program is run on: a field to edit and to play on, and its input.

import { useSignal } from "@preact/signals";
import { Brush, Dices, Hand, RotateCcw } from "lucide-preact";

import { helper } from "../core/client";
import { Board, type Cell, gridOf } from "../kit/Board";
import { Button, Choices, setter, TextField } from "../kit/controls";
import { attempt } from "../kit/failure";
import { Playable } from "../kit/Playable";
import { say } from "../kit/words";
import { draftOf, EXAMPLES, FIRST_FIELD, revise, SANDBOX } from "./work";

const LONGEST_SIDE = 20;
const ROOM: [number, number] = [290, 46];

/** The field grows and shrinks at its top and its right, so that cells keep their coordinates. */
function resized(rows: string[], width: number, height: number) {
    return Array.from({ length: height }, (_, y) =>
        (rows.at(-1 - y) ?? "").padEnd(width, "0").slice(0, width),
    ).reverse();
}

export function FieldSetting({ part }: { part: number }) {
    const { rows, input } = draftOf(part);
    const [isPlaying, brush] = [useSignal(false), useSignal(1)];
    const [width, height] = [rows[0]?.length ?? 0, rows.length];

    const put = ([x, y]: Cell, ball: number) => {
        const changed = (row: string) => row.slice(0, x) + ball + row.slice(x + 1);
        revise(part, { rows: rows.map((row, index) => (index === height - 1 - y ? changed(row) : row)) });
    };
    const shuffle = async () => {
        const seed = Math.floor(Math.random() * 1e9);
        revise(part, await helper.ask("sample", { part: part === SANDBOX ? null : part, seed }));
    };
    return (
        <div class="stack">
            <div class="row spread">
                <Choices
                    label={say("What a click does", "Что делает щелчок")}
                    chosen={isPlaying.value}
                    onChoose={setter(isPlaying)}
                    choices={[
                        [false, [<Brush aria-hidden />, say("Edit", "Рисовать")]],
                        [true, [<Hand aria-hidden />, say("Play", "Играть")]],
                    ]}
                />
                <div class="row">
                    <Button
                        icon={Dices}
                        label={say("A random field", "Случайное поле")}
                        onClick={() => attempt(shuffle)}
                    />
                    <Button
                        icon={RotateCcw}
                        label={say("Back to the example", "Вернуть пример")}
                        onClick={() => revise(part, EXAMPLES[part] ?? { rows: FIRST_FIELD })}
                    />
                </div>
            </div>
            {isPlaying.value ? (
                <Playable rows={rows} room={ROOM} onChange={rows => revise(part, { rows })} />
            ) : (
                <div class="playable">
                    <Board grid={gridOf(rows)} room={ROOM} onPress={cell => put(cell, brush.value)} onDigit={put} />
                    <Choices
                        label={say("The ball to put", "Какой шарик ставить")}
                        chosen={brush.value}
                        onChoose={setter(brush)}
                        choices={[1, 2, 3, 4, 5, 0].map(ball => [ball, <span class={`ball b${ball}`}>{ball}</span>])}
                    />
                </div>
            )}
            <div class="row fields">
                <TextField
                    label={say("Width", "Ширина")}
                    value={width}
                    range={[1, Math.max(LONGEST_SIDE, width), 1]}
                    onInput={text => revise(part, { rows: resized(rows, Number(text), height) })}
                />
                <TextField
                    label={say("Height", "Высота")}
                    value={height}
                    range={[1, Math.max(LONGEST_SIDE, height), 1]}
                    onInput={text => revise(part, { rows: resized(rows, width, Number(text)) })}
                />
                {EXAMPLES[part]?.input && (
                    <TextField
                        label={say("Input", "Ввод")}
                        value={input}
                        placeholder={EXAMPLES[part].input}
                        onInput={input => revise(part, { input })}
                    />
                )}
            </div>
        </div>
    );
}

export function InputSetting({ part }: { part: number }) {
    return (
        <label class="labelled">
            <span>{say("What the program reads", "Что читает программа")}</span>
            <textarea
                class="code"
                rows={12}
                spellcheck={false}
                placeholder={say(
                    "Leave this empty to type as the program asks.",
                    "Оставьте пустым, чтобы вводить по ходу работы.",
                )}
                value={draftOf(part).input}
                onInput={event => revise(part, { input: event.currentTarget.value })}
            />
        </label>
    );
}

import { useSignal } from "@preact/signals";

import { helper } from "../core/client";
import type { Grid } from "../core/types";
import { Board, type Cell, gridOf, rowsOf } from "./Board";
import { attempt } from "./failure";
import { say } from "./words";

const FRAME_MILLISECONDS = 380;

interface Props {
    rows: string[];
    room: [number, number];
    onChange: (rows: string[]) => void;
}

/** A field to play on by hand. The core says whether a move is legal, and what follows it. */
export function Playable({ rows, room, onChange }: Props) {
    const held = useSignal<Cell | undefined>(undefined);
    const frame = useSignal<Grid | undefined>(undefined);
    const latest = useSignal<{ step: string; popped: number } | undefined>(undefined);

    const play = async (from: Cell, to: Cell) => {
        const { step, frames, popped } = await helper.ask("play", { rows, from, to });
        latest.value = { step, popped };
        for (const grid of frames) {
            frame.value = grid;
            await new Promise(resolve => setTimeout(resolve, FRAME_MILLISECONDS));
        }
        if (frame.value) onChange(rowsOf(frame.value));
        frame.value = undefined;
    };
    const press = (cell: Cell) => {
        const from = held.value;
        const distance = from && Math.abs(from[0] - cell[0]) + Math.abs(from[1] - cell[1]);
        if (frame.value) return;
        held.value = distance === 0 || distance === 1 ? undefined : cell;
        if (from && distance === 1) attempt(() => play(from, cell));
    };
    const outcome = (popped: number) =>
        popped > 0
            ? say(`balls popped: ${popped}`, `лопнуло шариков: ${popped}`)
            : say("not a legal move", "так ходить нельзя");
    return (
        <div class="playable">
            <Board grid={frame.value ?? gridOf(rows, held.value)} room={room} onPress={press} />
            <p class="muted" role="status">
                {latest.value ? (
                    <>
                        <code>{latest.value.step}</code> {outcome(latest.value.popped)}
                    </>
                ) : (
                    say("Pick a ball, then its neighbour", "Выберите шарик, затем его соседа")
                )}
            </p>
        </div>
    );
}

// A field of balls. Each shows its digit, so that colour tells nothing alone.

import { useRef, useState } from "preact/hooks";

import type { Grid, Panel } from "../core/types";
import { Quoting } from "./failure";
import { say, tell } from "./words";

export type Cell = readonly [x: number, y: number];

const ARROWS: Record<string, Cell> = { ArrowLeft: [-1, 0], ArrowRight: [1, 0], ArrowUp: [0, 1], ArrowDown: [0, -1] };

/** `rows` are digits, top row first. */
export function gridOf(rows: string[], marked?: Cell): Grid {
    const tile = (digit: string, x: number, y: number) => ({
        digit: Number(digit),
        is_marked: marked?.[0] === x && marked[1] === y,
    });
    return rows.toReversed().map((row, y) => Array.from(row, (digit, x) => tile(digit, x, y)));
}

export function rowsOf(grid: Grid) {
    return grid.map(row => row.map(tile => tile.digit).join("")).reverse();
}

interface Props {
    grid: Grid;
    /** The most pixels across and up, and for one cell. */
    room: [side: number, cell: number];
    /** A class for a cell that something has just happened to. */
    effectOn?: (cell: Cell) => string | undefined;
    onPress?: (cell: Cell) => void;
    onDigit?: (cell: Cell, digit: number) => void;
}

export function Board({ grid, room: [side, most], effectOn, onPress, onDigit }: Props) {
    const [width, height] = [grid[0]?.length ?? 0, grid.length];
    const size = Math.max(14, Math.min(most, Math.floor(side / Math.max(width, height))));
    const [focus, setFocus] = useState<Cell>([0, 0]);
    const board = useRef<HTMLTableElement>(null);

    const onKeyDown = (event: KeyboardEvent, [x, y]: Cell) => {
        const arrow = ARROWS[event.key];
        if (arrow) board.current?.querySelector<HTMLElement>(`[data-at="${x + arrow[0]} ${y + arrow[1]}"]`)?.focus();
        else if (/^[0-5]$/.test(event.key)) onDigit?.([x, y], Number(event.key));
        else return;
        event.preventDefault();
    };
    const ball = (digit: number, x: number, y: number) =>
        onPress ? (
            <button
                type="button"
                class={`ball b${digit}`}
                data-at={`${x} ${y}`}
                aria-label={`x ${x}, y ${y}: ${digit}`}
                tabIndex={x === Math.min(focus[0], width - 1) && y === Math.min(focus[1], height - 1) ? 0 : -1}
                onFocus={() => setFocus([x, y])}
                onClick={() => onPress([x, y])}
                onKeyDown={event => onKeyDown(event, [x, y])}
            >
                {digit}
            </button>
        ) : (
            <span class={`ball b${digit}`}>{digit}</span>
        );
    const rows = grid.map((row, y) => (
        <tr>
            <th scope="row">{y}</th>
            {row.map((tile, x) => (
                <td class={effectOn?.([x, y]) ?? (tile.is_marked ? "marked" : "")}>{ball(tile.digit, x, y)}</td>
            ))}
        </tr>
    ));
    return (
        <table ref={board} class="board" style={{ "--cell": `${size}px` }} aria-label={say("Field", "Поле")}>
            <tbody>
                {rows.reverse()}
                <tr>
                    <td />
                    {grid[0]?.map((_, x) => (
                        <th scope="col">{x}</th>
                    ))}
                </tr>
            </tbody>
        </table>
    );
}

/** Pictures side by side, such as a case, the right result and the program's. */
export function Panels({ panels, side = 150 }: { panels: Panel[]; side?: number }) {
    return (
        <div class="panels">
            {panels.map(({ title, caption, grid, text }) => (
                <figure class={typeof text === "string" ? "wide" : ""}>
                    <figcaption>{tell(title)}</figcaption>
                    {grid && <Board grid={grid} room={[side, 30]} />}
                    {typeof text === "string" && <pre>{text}</pre>}
                    {caption && (
                        <p>
                            <Quoting text={tell(caption)} />
                        </p>
                    )}
                </figure>
            ))}
        </div>
    );
}

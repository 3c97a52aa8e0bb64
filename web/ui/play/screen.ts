// Draws a game's frame as a terminal would.

import type { Picture } from "../core/types";

const BASIC = "000 800 080 880 008 808 088 ccc 888 f00 0f0 ff0 00f f0f 0ff fff".split(" ");

/** The 256 colours that terminals share. */
const PALETTE = Array.from({ length: 256 }, (_, number) => {
    if (number < 16) return `#${BASIC[number]}`;
    const level = (place: number) => [0, 95, 135, 175, 215, 255][Math.floor((number - 16) / place) % 6];
    return `rgb(${number < 232 ? [36, 6, 1].map(level) : Array(3).fill(8 + 10 * (number - 232))})`;
});

/** Blocks are filled and not written, since no font makes them meet. Each has its top, its height and its strength. */
const BLOCKS: Record<string, [number, number, number]> = {
    "█": [0, 1, 1],
    "▀": [0, 0.5, 1],
    "▄": [0.5, 0.5, 1],
    "▓": [0, 1, 0.75],
    "▒": [0, 1, 0.5],
    "░": [0, 1, 0.25],
};

/** `room` is the most device pixels across. */
export function paint(canvas: HTMLCanvasElement, { width, height, cells }: Picture, room: number) {
    const across = Math.max(1, Math.min(24, Math.ceil(room / width)));
    const down = 2 * across;
    if (canvas.width !== width * across || canvas.height !== height * down)
        [canvas.width, canvas.height] = [width * across, height * down];
    const pen = canvas.getContext("2d");
    if (!pen) return;
    pen.fillStyle = "#000";
    pen.fillRect(0, 0, canvas.width, canvas.height);
    Object.assign(pen, {
        font: `${across * 1.66}px Consolas, "DejaVu Sans Mono", Menlo, monospace`,
        textBaseline: "middle",
    });
    for (const [x, y, , , background] of cells) {
        pen.fillStyle = PALETTE[background] ?? "";
        pen.fillRect(x * across, y * down, across, down);
    }
    for (const [x, y, sign, colour] of cells) {
        const [top, share, strength] = BLOCKS[sign] ?? [0, 0, 1];
        [pen.fillStyle, pen.globalAlpha] = [PALETTE[colour] ?? "", strength];
        if (share) pen.fillRect(x * across, (y + top) * down, across, share * down);
        else if (sign !== " ") pen.fillText(sign, x * across, (y + 0.55) * down);
    }
    pen.globalAlpha = 1;
}

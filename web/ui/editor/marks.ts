// Lines that stand out, and breakpoints.

import { RangeSet, StateEffect, StateField, type Text } from "@codemirror/state";
import { Decoration, EditorView, GutterMarker, gutter } from "@codemirror/view";

export interface Marks {
    /** A class for each line, counted from 1. */
    lines?: (readonly [line: number, look: string])[];
    breakpoints?: number[];
}

export const setMarks = StateEffect.define<Marks>();

const marks = StateField.define<Marks>({
    create: () => ({}),
    update: (value, transaction) => transaction.effects.findLast(effect => effect.is(setMarks))?.value ?? value,
});

function startOf(text: Text, line: number) {
    return line >= 1 && line <= text.lines ? [text.line(line).from] : [];
}

const lines = EditorView.decorations.compute([marks, "doc"], state => {
    const ranges = (state.field(marks).lines ?? []).flatMap(([line, look]) =>
        startOf(state.doc, line).map(start => Decoration.line({ class: look }).range(start)),
    );
    return Decoration.set(ranges, true);
});

export const markedLines = [marks, lines];

class Dot extends GutterMarker {
    override elementClass = "breakpoint";
}

export function breakpointGutter(toggle: (line: number) => void) {
    return gutter({
        class: "breakpoints",
        renderEmptyElements: true,
        markers({ state }) {
            const starts = (state.field(marks).breakpoints ?? []).flatMap(line => startOf(state.doc, line));
            return RangeSet.of(
                starts.map(start => new Dot().range(start)),
                true,
            );
        },
        domEventHandlers: {
            mousedown(view, line) {
                toggle(view.state.doc.lineAt(line.from).number);
                return true;
            },
        },
    });
}

// CodeMirror, with the core's errors as you type.

import { acceptCompletion, autocompletion, closeBrackets, closeBracketsKeymap } from "@codemirror/autocomplete";
import { defaultKeymap, history, historyKeymap, indentWithTab } from "@codemirror/commands";
import { bracketMatching, indentOnInput, indentUnit } from "@codemirror/language";
import { type Diagnostic, setDiagnostics } from "@codemirror/lint";
import { highlightSelectionMatches } from "@codemirror/search";
import { Compartment, EditorState } from "@codemirror/state";
import { EditorView, highlightActiveLine, keymap, lineNumbers, placeholder } from "@codemirror/view";
import { CircleCheck } from "lucide-preact";
import { useEffect, useLayoutEffect, useRef, useState } from "preact/hooks";

import { helper } from "../core/client";
import type { Findings, Problem, Program } from "../core/types";
import { ProblemNote, problemOf } from "../kit/failure";
import { lang, say, tell } from "../kit/words";
import { language } from "./language";
import { breakpointGutter, type Marks, markedLines, setMarks } from "./marks";

const PAUSE_BEFORE_CHECKING = 350;

interface Props extends Marks {
    label: string;
    program: Program;
    /** Shown while there is no text. */
    invitation?: string;
    /** A line to bring into view. */
    shownLine?: number | undefined;
    /** With none, the text cannot be changed. */
    onChange?: ((text: string) => void) | undefined;
    examine?: (program: Program) => Promise<Findings>;
    onBreakpoint?: (line: number) => void;
}

const [dialectSlot, wordingSlot] = [new Compartment(), new Compartment()];

function editing(latest: { current: Props }) {
    const toggleHere = ({ state }: EditorView) => {
        latest.current.onBreakpoint?.(state.doc.lineAt(state.selection.main.head).number);
        return true;
    };
    // Enter always breaks the line, so that a list of words cannot change what was typed.
    const keys = [{ key: "Tab", run: acceptCompletion }, { key: "F9", run: toggleHere }, indentWithTab];
    return [
        [history(), closeBrackets(), bracketMatching(), indentOnInput(), indentUnit.of("    ")],
        [highlightActiveLine(), highlightSelectionMatches(), autocompletion({ icons: false, selectOnOpen: false })],
        keymap.of([...keys, ...closeBracketsKeymap, ...defaultKeymap, ...historyKeymap]),
        EditorView.updateListener.of(update => {
            if (update.docChanged) latest.current.onChange?.(update.state.doc.toString());
        }),
    ];
}

function underlines(problems: Problem[], length: number): Diagnostic[] {
    return problems.flatMap(({ place, message, isWarning }) => {
        if (!place) return [];
        const [from, to] = [Math.min(place.from, length), Math.min(place.to, length)];
        return { from, to, severity: isWarning ? "warning" : "error", message: tell(message) };
    });
}

/** What the core finds in a text, once the typing pauses. */
function useFindings({ program: { name, text }, examine }: Props) {
    const [found, setFound] = useState<Findings & { text: string }>();
    useEffect(() => {
        let isWanted = true;
        const look = async () => {
            const broke = (error: unknown) => ({
                dialect: null,
                reading: null,
                problems: [problemOf(error) ?? []].flat(),
            });
            const findings = text.trim() ? await examine?.({ name, text }).catch(broke) : undefined;
            if (isWanted) setFound(findings && { ...findings, text });
        };
        const timer = setTimeout(look, PAUSE_BEFORE_CHECKING);
        return () => {
            isWanted = false;
            clearTimeout(timer);
        };
    }, [name, text, examine]);
    return found;
}

/** Give it a `key` for each file, so that undo stays within one. */
export function Editor(props: Props) {
    const { label, program, invitation, lines, breakpoints, shownLine, examine } = props;
    const [host, view, latest] = [useRef<HTMLDivElement>(null), useRef<EditorView>(null), useRef(props)];
    latest.current = props;
    const findings = useFindings(props);

    useLayoutEffect(() => {
        const { program, onChange, onBreakpoint } = latest.current;
        const extensions = [
            onBreakpoint ? breakpointGutter(line => latest.current.onBreakpoint?.(line)) : [],
            [lineNumbers(), EditorView.lineWrapping, markedLines, dialectSlot.of([]), wordingSlot.of([])],
            onChange ? editing(latest) : [EditorState.readOnly.of(true), EditorView.editable.of(false)],
        ];
        view.current = new EditorView({ doc: program.text, extensions, parent: host.current as HTMLElement });
        return () => view.current?.destroy();
    }, []);

    useLayoutEffect(() => {
        const shown = view.current?.state.doc.toString() ?? "";
        if (shown !== program.text)
            view.current?.dispatch({ changes: { from: 0, to: shown.length, insert: program.text } });
    }, [program.text]);

    useEffect(() => {
        const attributes = EditorView.contentAttributes.of({ "aria-label": label, tabindex: "0" });
        view.current?.dispatch({
            effects: wordingSlot.reconfigure([attributes, invitation ? placeholder(invitation) : []]),
        });
    }, [label, invitation]);

    const dialect = findings?.dialect ?? null;
    useEffect(() => {
        // Highlighting can be done without, and whatever stops it is reported by the next request.
        helper.ask("vocabulary", { name: program.name, dialect }).then(
            words => view.current?.dispatch({ effects: dialectSlot.reconfigure(language(words)) }),
            () => {},
        );
    }, [program.name, dialect]);

    useEffect(() => view.current?.dispatch({ effects: setMarks.of({ lines, breakpoints }) }), [lines, breakpoints]);

    useEffect(() => {
        const text = view.current?.state.doc;
        if (!text || !shownLine || shownLine > text.lines) return;
        view.current?.dispatch({ effects: EditorView.scrollIntoView(text.line(shownLine).from, { yMargin: 60 }) });
    }, [shownLine]);

    const shownLang = lang.value;
    useEffect(() => {
        const state = view.current?.state;
        if (state && shownLang)
            view.current?.dispatch(setDiagnostics(state, underlines(findings?.problems ?? [], state.doc.length)));
    }, [findings, shownLang]);

    const note = (problem: Problem) => {
        const { place, mend } = problem;
        const isCurrent = findings?.text === program.text;
        const act = (change: Parameters<EditorView["dispatch"]>[0]) => () => {
            if (isCurrent) view.current?.dispatch({ ...change, scrollIntoView: true });
            view.current?.focus();
        };
        const onMend = mend && props.onChange ? act({ changes: mend }) : undefined;
        return (
            <ProblemNote
                problem={problem}
                onShow={place ? act({ selection: { anchor: place.from } }) : undefined}
                onMend={onMend}
            />
        );
    };
    return (
        <div class="editor">
            <div class="text" ref={host} />
            {examine && (
                <div class="findings" role="status">
                    {findings?.problems.map(note)}
                    {findings?.reading && (
                        <p class="muted reading">
                            {findings.problems.length === 0 && (
                                <>
                                    <CircleCheck aria-hidden /> {say("No slips found.", "Описок не видно.")}{" "}
                                </>
                            )}
                            {say("Read as", "Язык:")} {tell(findings.reading)}
                        </p>
                    )}
                </div>
            )}
        </div>
    );
}

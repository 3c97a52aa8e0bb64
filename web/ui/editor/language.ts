// Highlighting, indentation and completion that suit every dialect. The words come from the core.

import { type CompletionSource, completeAnyWord } from "@codemirror/autocomplete";
import {
    HighlightStyle,
    indentService,
    StreamLanguage,
    type StringStream,
    syntaxHighlighting,
} from "@codemirror/language";
import { EditorState } from "@codemirror/state";
import { tags } from "@lezer/highlight";

import type { Vocabulary } from "../core/types";
import { tell } from "../kit/words";

const WORD = /[\p{L}_][\p{L}\d_]*/u;
const OPENS_BLOCK = /([:{[(]|(^|[\s)])(then|do|begin|repeat|else|то|иначе|нач|начало))\s*$|^\s*нц(\s|$)/iu;
const CLOSES_BLOCK = /^\s*([}\])]|(else|elif|иначе)\s*:|elif\s)/iu;
const CLOSING_TYPED = /^\s*([}\])]|(else|иначе):|elif )$/iu;

const colours = HighlightStyle.define([
    { tag: tags.keyword, class: "keyword" },
    { tag: tags.string, class: "string" },
    { tag: tags.number, class: "number" },
    { tag: tags.comment, class: "comment" },
    { tag: tags.standard(tags.variableName), class: "built-in" },
]);

function commentSign(dialect: string) {
    return { pseudo: "#", python: "#", kumir: "|" }[dialect] ?? "//";
}

function startsComment(stream: StringStream, dialect: string) {
    if (stream.match(commentSign(dialect), false)) return true;
    // In pseudo-code `//` after an operand divides.
    return (
        dialect === "pseudo" &&
        stream.match("//", false) &&
        /(^|[;{}:]|\s)\s?$/.test(stream.string.slice(0, stream.pos).replace(/ $/, ""))
    );
}

function tokens({ dialect, keywords, builtIns }: Vocabulary) {
    const [reserved, known] = [new Set(keywords), new Set(builtIns.map(builtIn => builtIn.name))];
    const anchoredWord = new RegExp(`^${WORD.source}`, "u");
    return StreamLanguage.define({
        startState: () => ({ closer: "" }),
        languageData: { commentTokens: { line: commentSign(dialect) }, indentOnInput: CLOSING_TYPED },
        token(stream, state) {
            if (!state.closer && stream.match("/*")) state.closer = "*/";
            if (!state.closer && dialect === "pascal" && stream.match("{")) state.closer = "}";
            if (state.closer) {
                if (stream.skipTo(state.closer) && stream.match(state.closer)) state.closer = "";
                else stream.skipToEnd();
                return "comment";
            }
            if (startsComment(stream, dialect)) {
                stream.skipToEnd();
                return "comment";
            }
            if (stream.match(/^("(\\.|[^"\\])*"?|'(\\.|[^'\\])*'?)/)) return "string";
            if (stream.match(/^\d+(\.\d+)?/)) return "number";
            if (!stream.match(anchoredWord)) {
                stream.next();
                return null;
            }
            const word = stream.current();
            if (known.has(word)) return "variableName.standard";
            return reserved.has(word.toLowerCase()) ? "keyword" : null;
        },
    });
}

const indentation = indentService.of((context, position) => {
    const line = context.lineAt(position, 1);
    const above =
        context.simulatedBreak === position
            ? context.lineAt(position, -1)
            : context.lineAt(Math.max(0, line.from - 1), -1);
    const own = context.countColumn(above.text, Math.max(0, above.text.search(/\S|$/)));
    const levels = Number(OPENS_BLOCK.test(above.text)) - Number(CLOSES_BLOCK.test(context.textAfterPos(position)));
    const wanted = Math.max(0, own + levels * context.unit);
    // A line that the typist has moved left stays there.
    return context.simulatedBreak === position ? wanted : Math.min(wanted, context.lineIndent(position));
});

function completions({ keywords, builtIns }: Vocabulary): CompletionSource {
    return context => {
        const typed = context.matchBefore(WORD);
        if (!typed && !context.explicit) return null;
        const named = builtIns.map(({ name, usage, about }) => ({
            label: name,
            ...(usage && about ? { detail: usage, info: tell(about), boost: 1 } : { boost: -1 }),
        }));
        const options = [...named, ...keywords.map(label => ({ label }))];
        return { from: typed?.from ?? context.pos, options };
    };
}

export function language(vocabulary: Vocabulary) {
    const sources = [completions(vocabulary), completeAnyWord].map(autocomplete => ({ autocomplete }));
    return [tokens(vocabulary), syntaxHighlighting(colours), indentation, EditorState.languageData.of(() => sources)];
}

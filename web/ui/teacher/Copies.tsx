// Likely copies, side by side.

import { useSignal } from "@preact/signals";

import type { Class } from "../core/types";
import { Editor } from "../editor/Editor";
import { setter } from "../kit/controls";
import { partName, say } from "../kit/words";

export function Copies({ graded: { copies, students } }: { graded: Class }) {
    const chosen = useSignal(0);
    const pair = copies[chosen.value] ?? copies[0];
    if (!pair)
        return (
            <p class="empty">
                {say("No two programs are alike enough to suspect.", "Подозрительно похожих программ нет.")}
            </p>
        );

    const side = (which: 0 | 1) => {
        const student = students[pair.students[which]];
        const work = student?.parts.find(part => part.finding.part === pair.part)?.finding.work;
        return (
            <section class="card bench" key={`${chosen.value} ${which}`}>
                <div class="toolbar">
                    <h2>{student?.name}</h2> <span class="muted small">{work?.file}</span>
                </div>
                <Editor
                    label={student?.name ?? ""}
                    program={{ name: work?.file ?? "", text: work?.text ?? "" }}
                    lines={pair.lines[which].map(line => [line, "shared"])}
                    shownLine={pair.lines[which][0]}
                />
            </section>
        );
    };
    return (
        <div class="desk pair">
            <aside class="card side">
                <p class="toolbar muted small">
                    {say(
                        "The marked lines are in both programs. Likeness changes no mark.",
                        "Отмеченные строки есть в обеих программах. На оценку сходство не влияет.",
                    )}
                </p>
                <div class="queue">
                    {copies.map((copy, index) => (
                        <button type="button" aria-current={copy === pair} onClick={() => setter(chosen)(index)}>
                            <b>{copy.students.map(student => students[student]?.name).join(" · ")}</b>
                            <span class="muted small">
                                {partName(copy.part)} · {copy.percent}%
                            </span>
                        </button>
                    ))}
                </div>
            </aside>
            {side(0)}
            {side(1)}
        </div>
    );
}

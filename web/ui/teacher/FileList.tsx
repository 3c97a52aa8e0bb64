// Whose file is which part, to look over and to correct.

import { Eye, Info, Undo2 } from "lucide-preact";

import { useReply } from "../kit/answer";
import { Busy, Button, Note, Select } from "../kit/controls";
import { ProblemNote, Quoting } from "../kit/failure";
import { lang, partName, say } from "../kit/words";
import { decisions, files, judgedPile, office, place } from "./pile";

export function FileList() {
    const [pile, all] = [judgedPile.value, files.value];
    const { answer: plan, problem } = useReply(
        () => office.ask("plan", { pile, lang: lang.value }, { files: all }),
        [pile, all, lang.value],
    );
    const undo = (path: string) => (
        <Button
            icon={Undo2}
            look="bare"
            label={say("Undo my correction", "Отменить моё исправление")}
            onClick={() => place(path, null)}
        />
    );
    if (problem) {
        return (
            <section class="card scroll stack">
                <ProblemNote problem={problem} />
                {pile.owners.map(({ path, student }) => (
                    <p class="row">
                        <code>{path}</code> → {student} {undo(path)}
                    </p>
                ))}
            </section>
        );
    }
    if (!plan) return <Busy>{say("Reading the files…", "Читаем файлы…")}</Busy>;

    const row = ({ path, student, parts, reason }: (typeof plan.files)[number]) => {
        const corrected = decisions.value.file.find(file => file.path === path);
        const found = parts.length > 0 ? parts.join(", ") : "—";
        const options = Array.from(
            { length: plan.parts },
            (_, index) => [String(index + 1), partName(index + 1)] as const,
        );
        const rename = (name: string) => place(path, name ? { student: name, part: corrected?.part ?? null } : null);
        const renumber = (part: string) => student && place(path, { student, part: Number(part) || null });
        return (
            <tr key={path}>
                <th scope="row" class="path">
                    {path}
                </th>
                <td>
                    <input
                        list="students"
                        aria-label={`${say("Student", "Ученик")}: ${path}`}
                        placeholder={say("nobody", "ничей")}
                        value={student ?? ""}
                        onChange={event => rename(event.currentTarget.value.trim())}
                    />
                </td>
                <td>
                    {student && (
                        <Select
                            label={`${say("Part", "Часть")}: ${path}`}
                            isLabelHidden
                            value={String(corrected?.part ?? "")}
                            options={[["", corrected?.part ? say("detect", "определить") : found], ...options]}
                            onChoose={renumber}
                        />
                    )}
                </td>
                <td class="muted small">
                    <Quoting text={reason} />
                </td>
                <td>{corrected && undo(path)}</td>
            </tr>
        );
    };
    return (
        <section class="card scroll stack">
            <p>
                <b>
                    {say(
                        `Students: ${plan.students.length}. Files: ${plan.files.length}.`,
                        `Учеников: ${plan.students.length}. Файлов: ${plan.files.length}.`,
                    )}
                </b>{" "}
                <span class="muted">
                    {say(
                        "Correct a name or a part if it is wrong. One name on several files makes them one student's.",
                        "Исправьте имя или часть, если они неверны. Файлы с одним именем достанутся одному ученику.",
                    )}
                </span>
            </p>
            {plan.review.map(({ student, message, pending }) => (
                <Note tone={pending ? "warn" : "plain"} icon={pending ? Eye : Info}>
                    <b>{student}:</b> <Quoting text={message} />
                </Note>
            ))}
            <datalist id="students">
                {plan.students.map(({ name }) => (
                    <option value={name} />
                ))}
            </datalist>
            <table class="list compact">
                <thead>
                    <tr>
                        {[
                            say("File", "Файл"),
                            say("Student", "Ученик"),
                            say("Part", "Часть"),
                            say("Why", "Почему"),
                            "",
                        ].map(heading => (
                            <th>{heading}</th>
                        ))}
                    </tr>
                </thead>
                <tbody>{plan.files.map(row)}</tbody>
            </table>
        </section>
    );
}

// The class's table, and the files to take away.

import { useSignal } from "@preact/signals";
import { Check, Download, Eye, Lock, Minus, PenLine, TriangleAlert, Upload, X } from "lucide-preact";

import type { Class, Problem, Report, Settled } from "../core/types";
import { Button, Note } from "../kit/controls";
import { attempt, ProblemNote } from "../kit/failure";
import { choose } from "../kit/files";
import { figure, partName, percent, say, tell } from "../kit/words";
import { decide, decisions, fillWorksheet, loadDecisions, saveReport, tab } from "./pile";
import { openPart } from "./Review";

export function Standing({ part }: { part: Settled }) {
    const score = percent(part.score);
    const [tone, Icon, shown, meaning] =
        part.standing === "pending"
            ? (["warn", Eye, say("look", "ждёт"), say("waits for you", "ждёт вашего решения")] as const)
            : part.standing === "absent"
              ? (["plain", Minus, "", tell(part.finding.verdict)] as const)
              : part.shutBy !== null
                ? ([
                      "plain",
                      Lock,
                      score,
                      say(`not counted, because of part ${part.shutBy}`, `не засчитано из-за части ${part.shutBy}`),
                  ] as const)
                : part.standing === "decided"
                  ? (["", PenLine, score, say("your decision", "ваше решение")] as const)
                  : ([
                        part.isSolved ? "good" : "bad",
                        part.isSolved ? Check : X,
                        score,
                        tell(part.finding.verdict),
                    ] as const);
    return (
        <span class={`chip ${tone}`} title={meaning}>
            <Icon role="img" aria-label={meaning} /> {shown}
        </span>
    );
}

function Downloads() {
    const save = (report: Report, name: string, title: string) => (
        <Button icon={Download} onClick={() => attempt(() => saveReport(report, name))}>
            {title}
        </Button>
    );
    const warnings = useSignal<Problem[]>([]);
    const fill = async () => {
        const [worksheet] = await choose("file");
        if (worksheet) warnings.value = await fillWorksheet(worksheet);
    };
    return (
        <div class="downloads">
            {save("csv", "marks.csv", say("Marks for Excel", "Оценки для Excel"))}
            {save("pages", "feedback.zip", say("Feedback for each student", "Разбор для каждого ученика"))}
            <Button icon={Download} onClick={() => attempt(fill)}>
                {say("Fill in Moodle's worksheet", "Заполнить ведомость Moodle")}
            </Button>
            {warnings.value.map(problem => (
                <ProblemNote problem={problem} />
            ))}
            {save("json", "results.json", say("Everything, as JSON", "Всё в формате JSON"))}
            {save("decisions", "decisions.toml", say("My decisions", "Мои решения"))}
            <Button icon={Upload} onClick={() => attempt(async () => loadDecisions(await choose("file")))}>
                {say("Load decisions", "Загрузить решения")}
            </Button>
        </div>
    );
}

export function Marks({ graded }: { graded: Class }) {
    const { students, mistakes, orphans } = graded;
    const pending = students.filter(student => student.isPending).length;
    const review = () => {
        tab.value = "review";
    };
    return (
        <div class="console">
            <section class="card scroll">
                <table class="list marks">
                    <thead>
                        <tr>
                            <th>{say("Student", "Ученик")}</th>
                            {graded.parts.map(([part, title]) => (
                                <th title={tell(title)}>{partName(part)}</th>
                            ))}
                            <th>{say("Points", "Баллы")}</th>
                            {graded.givesMarks && <th>{say("Mark", "Отметка")}</th>}
                        </tr>
                    </thead>
                    <tbody>
                        {students.map(student => (
                            <tr>
                                <th scope="row">
                                    {student.name} <span class="muted small">{student.group}</span>
                                </th>
                                {student.parts.map(part => (
                                    <td>
                                        <button
                                            type="button"
                                            class="plain-button"
                                            onClick={() => openPart(student.name, part.finding.part)}
                                        >
                                            <Standing part={part} />
                                        </button>
                                    </td>
                                ))}
                                <td>
                                    <b>{figure(student.points)}</b>{" "}
                                    {student.isPending && <span class="muted small">{say("so far", "пока")}</span>}
                                </td>
                                {graded.givesMarks && (
                                    <td>
                                        <b>{student.mark ?? "…"}</b>
                                    </td>
                                )}
                            </tr>
                        ))}
                    </tbody>
                </table>
            </section>
            <aside class="card scroll stack">
                <div class="figures">
                    <p>
                        {say("Students", "Учеников")} <b>{students.length}</b>
                    </p>
                    <p>
                        {say(`Mean, of ${figure(graded.maxPoints)}`, `В среднем из ${figure(graded.maxPoints)}`)}{" "}
                        <b>{figure(graded.meanPoints, 1)}</b>
                    </p>
                    <p>
                        {say("Waiting", "Ждут вас")} <b>{pending}</b>
                    </p>
                </div>
                {pending > 0 && (
                    <Button icon={Eye} look="main" onClick={review}>
                        {say("Go through what waits", "Разобрать спорные работы")}
                    </Button>
                )}
                {orphans.length > 0 && (
                    <Note tone="warn" icon={TriangleAlert}>
                        {say(
                            "These decisions fit no part of anybody's work, and are not applied:",
                            "Эти решения не подходят ни к чьей работе и не применены:",
                        )}{" "}
                        {orphans.map(index => decisions.value.decision[index]?.student).join(", ")}.{" "}
                        <button type="button" class="link" onClick={() => decide(orphans)}>
                            {say("Remove them", "Убрать их")}
                        </button>
                    </Note>
                )}
                <Downloads />
                {mistakes.length > 0 && <h3>{say("Common mistakes", "Частые ошибки")}</h3>}
                <ul class="facts">
                    {mistakes.map(([title, count]) => (
                        <li>
                            <b>{count} ×</b> {tell(title)}
                        </li>
                    ))}
                </ul>
            </aside>
        </div>
    );
}

// Going through the work that needs a teacher's eye, by keyboard.

import { signal, useSignal } from "@preact/signals";
import { ChevronDown, ChevronUp, Eye, FlaskConical, Info, PartyPopper, Square, Undo2 } from "lucide-preact";
import { useEffect, useMemo, useRef } from "preact/hooks";

import { Core } from "../core/client";
import type { Class, Finding, Marked, ReviewEntry, Settled } from "../core/types";
import { Editor } from "../editor/Editor";
import { Judgement } from "../Judgement";
import { Button, Choices, Note, setter, useKeys } from "../kit/controls";
import { attempt, Quoting } from "../kit/failure";
import { figure, partName, say, tell } from "../kit/words";
import { Standing } from "./Marks";
import { decide, decisions, files, judgedPile, tab } from "./pile";

interface Place {
    name: string;
    part: number;
}

const trier = new Core();
/** With none, the first in the queue is shown; `"end"` is past the last. */
const opened = signal<Place | "end" | undefined>(undefined);

export function openPart(name: string, part: number) {
    [opened.value, tab.value] = [{ name, part }, "review"];
}

/** A score in percent, with no more digits than a person would type. */
const inPercent = (score: number | null) => (score === null ? "" : String(Math.round(score * 10_000) / 100));

interface FormProps {
    student: Marked;
    part: Settled;
    /** What the teacher's mended copy scored. */
    tried: Finding | undefined;
    onDone: () => void;
}

function DecisionForm({ student, part: { finding, standing, decision: place }, tried, onDone }: FormProps) {
    const earlier = place === null ? undefined : decisions.value.decision[place];
    // A score given to an older hand-in is not offered for this one.
    const stands = !earlier?.of || earlier.of === finding.digest;
    // Nor is our own score for work that we could not judge, or a stray Enter would give it.
    const exact = tried?.score ?? (stands ? earlier?.score : null) ?? (standing === "pending" ? null : finding.score);
    const [score, comment] = [useSignal(""), useSignal(earlier?.comment ?? "")];
    const liftsGate = useSignal(earlier?.lift_gate ?? false);
    const input = useRef<HTMLInputElement>(null);
    useEffect(() => {
        score.value = inPercent(exact);
        if (input.current) input.current.value = score.value;
        input.current?.focus({ preventScroll: true });
        input.current?.select();
    }, [exact, score, tried]);

    const submit = (event: Event) => {
        event.preventDefault();
        decide([place], {
            student: student.name,
            part: finding.part,
            score: score.value === inPercent(exact) ? exact : Math.round(Number(score.value) * 100) / 10_000,
            comment: comment.value.trim() || null,
            lift_gate: liftsGate.value || null,
            of: finding.digest,
        });
        onDone();
    };
    return (
        <form class="decision stack" onSubmit={submit}>
            <div class="row fields">
                <label class="labelled">
                    <span>{say("Score, %", "Балл, %")}</span>
                    <input
                        ref={input}
                        type="number"
                        min={0}
                        max={100}
                        step="any"
                        required
                        onInput={event => setter(score)(event.currentTarget.value)}
                    />
                </label>
                <label class="labelled">
                    <span>{say("Comment for the student", "Комментарий для ученика")}</span>
                    <input value={comment.value} onInput={event => setter(comment)(event.currentTarget.value)} />
                </label>
            </div>
            <label class="row small">
                <input
                    type="checkbox"
                    checked={liftsGate.value}
                    onChange={event => setter(liftsGate)(event.currentTarget.checked)}
                />
                {say("Count later parts whatever this one scores", "Засчитать следующие части при любом балле")}
            </label>
            <div class="row">
                <Button look="main" keys="Enter">
                    {say("Decide and go on", "Принять и дальше")} ⏎
                </Button>
                {earlier && (
                    <Button icon={Undo2} onClick={() => decide([place])}>
                        {say("Take back", "Отменить решение")}
                    </Button>
                )}
            </div>
        </form>
    );
}

interface CaseProps {
    index: number;
    student: Marked;
    part: Settled;
    entries: ReviewEntry[];
    onDone: () => void;
}

function Case({ index, student, part, entries, onDone }: CaseProps) {
    const { finding } = part;
    const handedIn = finding.work?.text ?? "";
    const [text, tried, isTrying] = [useSignal(handedIn), useSignal<Finding | undefined>(undefined), useSignal(false)];
    const shown = tried.value ?? finding;
    useEffect(() => () => trier.stop(), []);

    const retry = () =>
        attempt(async () => {
            const request = {
                pile: judgedPile.value,
                student: index,
                part: finding.part,
                path: finding.work?.path ?? "",
                text: text.value,
            };
            isTrying.value = true;
            tried.value = await trier
                .ask("retry", request, { files: files.value })
                .finally(() => setter(isTrying)(false));
        });
    const restore = () => {
        [text.value, tried.value] = [handedIn, undefined];
    };
    useKeys(event => {
        if (event.key !== "Enter" || !(event.ctrlKey || event.metaKey)) return false;
        if (text.value !== handedIn) retry();
        return true;
    });
    const failedLine = (shown.example?.failure ?? shown.error)?.line ?? undefined;
    const lines = useMemo(
        () => [...shown.mends.map(({ line }) => [line, "mended"] as const), [failedLine ?? 0, "failed"] as const],
        [shown, failedLine],
    );
    const firstLine = handedIn.slice(0, Math.max(0, handedIn.search(/\S/))).split("\n").length;
    return (
        <>
            <section class="card bench">
                <div class="toolbar">
                    <h2>{student.name}</h2>
                    <span class="gap" />
                    <Choices
                        label={say("Parts", "Части")}
                        chosen={finding.part}
                        onChoose={part => openPart(student.name, part)}
                        choices={student.parts.map(({ finding }) => [finding.part, finding.part])}
                    />
                </div>
                <Editor
                    label={say("The program as handed in", "Сданная программа")}
                    program={{ name: finding.work?.file ?? "", text: text.value }}
                    invitation={say("No program was found for this part.", "Для этой части программа не найдена.")}
                    onChange={finding.work ? setter(text) : undefined}
                    lines={lines}
                    shownLine={failedLine ?? firstLine}
                />
                <div class="toolbar prompt">
                    <span class="gap muted small path">{finding.work?.path}</span>
                    {text.value !== handedIn && (
                        <Button icon={Undo2} label={say("As handed in", "Как сдано")} onClick={restore} />
                    )}
                    {isTrying.value ? (
                        <Button icon={Square} look="danger" onClick={() => trier.stop()}>
                            {say("Stop", "Стоп")}
                        </Button>
                    ) : (
                        <Button
                            icon={FlaskConical}
                            keys="Ctrl+Enter"
                            disabled={text.value === handedIn}
                            onClick={retry}
                        >
                            {say("Edit, and try", "Поправить и проверить")}
                        </Button>
                    )}
                </div>
            </section>
            <section class="card side">
                <div class="scroll stack gap">
                    {entries.map(entry => (
                        <Note tone={entry.isPending ? "warn" : "plain"} icon={entry.isPending ? Eye : Info}>
                            <Quoting text={tell(entry.text)} />
                        </Note>
                    ))}
                    {tried.value && <h3>{say("With your edit", "С вашей правкой")}</h3>}
                    <Judgement finding={shown} />
                </div>
                <DecisionForm student={student} part={part} tried={tried.value} onDone={onDone} />
            </section>
        </>
    );
}

export function Review({ graded: { students, review } }: { graded: Class }) {
    // What waits comes first, and each part stands once.
    const queue: (Place & { entry: ReviewEntry; settled: Settled })[] = [];
    for (const entry of review.toSorted((one, other) => Number(other.isPending) - Number(one.isPending))) {
        const student = students[entry.student ?? -1];
        const settled = student?.parts.find(part => part.finding.part === entry.part);
        const isListed = queue.some(item => item.settled === settled);
        if (student && settled && !isListed)
            queue.push({ name: student.name, part: settled.finding.part, entry, settled });
    }
    const aboutFiles = review.filter(entry => entry.student === null || entry.part === null);

    const wanted = opened.value === "end" ? undefined : opened.value;
    const place =
        opened.value === "end"
            ? undefined
            : students.some(student => student.name === wanted?.name)
              ? wanted
              : queue[0];
    const index = students.findIndex(student => student.name === place?.name);
    const student = students[index];
    const part = student?.parts.find(part => part.finding.part === place?.part);
    const position = queue.findIndex(item => item.settled === part);
    const go = (direction: number) => () => {
        opened.value = queue[position < 0 ? 0 : Math.max(0, position + direction)] ?? "end";
    };
    useEffect(() => () => setter(opened)(undefined), []);
    useKeys(event => {
        const direction = event.altKey ? { ArrowDown: 1, ArrowUp: -1 }[event.key] : undefined;
        if (direction) go(direction)();
        return direction !== undefined;
    });
    return (
        <div class="desk">
            <aside class="card side">
                <div class="toolbar">
                    <h2 class="gap">{say("To look at", "Посмотреть")}</h2>
                    <Button icon={ChevronUp} label={say("Previous", "Предыдущая")} keys="Alt+↑" onClick={go(-1)} />
                    <Button icon={ChevronDown} label={say("Next", "Следующая")} keys="Alt+↓" onClick={go(1)} />
                </div>
                <div class="queue">
                    {queue.map(({ name, part: number, entry, settled }) => (
                        <button type="button" aria-current={settled === part} onClick={() => openPart(name, number)}>
                            <span class="row spread">
                                <b>{name}</b> <Standing part={settled} />
                            </span>
                            <span class="muted small">
                                {partName(number)} · {say("points at stake:", "баллов на кону:")} {figure(entry.stake)}
                            </span>
                        </button>
                    ))}
                    {aboutFiles.map(entry => (
                        <button type="button" onClick={() => setter(tab)("files")}>
                            <span class="row spread">
                                <b>{students[entry.student ?? -1]?.name ?? say("Files", "Файлы")}</b>
                                {entry.isPending && <span class="chip warn">{say("look", "ждёт")}</span>}
                            </span>
                            <span class="muted small">
                                <Quoting text={tell(entry.text)} />
                            </span>
                        </button>
                    ))}
                </div>
            </aside>
            {student && part ? (
                <Case
                    key={`${part.finding.part} ${student.name}`}
                    index={index}
                    student={student}
                    part={part}
                    entries={review.filter(
                        entry => entry.student === index && (entry.part ?? part.finding.part) === part.finding.part,
                    )}
                    onDone={go(1)}
                />
            ) : (
                <section class="card invitation rest">
                    <PartyPopper aria-hidden />
                    <h1>
                        {review.some(entry => entry.isPending)
                            ? say("That was the last; some still wait", "Это всё, но часть работ ещё ждёт")
                            : say("Nothing waits for you", "Спорных работ нет")}
                    </h1>
                    <Button look="main" onClick={() => setter(tab)("marks")}>
                        {say("To the marks", "К оценкам")}
                    </Button>
                </section>
            )}
        </div>
    );
}

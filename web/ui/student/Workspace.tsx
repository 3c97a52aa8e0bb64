// A student's desk: the task, the editor, and what the program does.

import { useSignal } from "@preact/signals";
import { Check, CircleCheck, Download, FolderOpen, Footprints, Play, Square } from "lucide-preact";
import { useCallback, useEffect, useMemo, useRef } from "preact/hooks";

import { Tape } from "../../../templates/replay/tape.js";
import { Core, helper } from "../core/client";
import type { Finding, Problem, Program, Ran, Recording, TaskFacts } from "../core/types";
import { Editor } from "../editor/Editor";
import { Judgement } from "../Judgement";
import { useAnswer } from "../kit/answer";
import { Busy, Button, Choices, Select, setter, TextField, useKeys } from "../kit/controls";
import { Drop } from "../kit/Drop";
import { attempt, ProblemNote, problemOf } from "../kit/failure";
import { choose } from "../kit/files";
import { lang, partName, percent, say } from "../kit/words";
import { ownTask } from "../task";
import { Outcome, Verdict } from "./Outcome";
import { FieldSetting, InputSetting } from "./Setting";
import { LabStatement, OwnStatement } from "./Statement";
import { Stepper } from "./Stepper";
import { author, chosenPart, draftOf, filesFor, hasWork, openWork, programOf, revise, SANDBOX, saveWork } from "./work";

type Shown =
    | { kind: "busy" }
    | { kind: "problem"; problem: Problem }
    | { kind: "ran"; ran: Ran; onLine: (line: string) => void }
    | { kind: "traced"; ran: Ran; tape: Tape; facts: Recording[0]; text: string }
    | { kind: "checked"; finding: Finding };

const runner = new Core();

export function languages(extension: string): [string, string][] {
    const known: [string, string][] = [
        ["txt", say("Any language", "Любой язык")],
        ["m3", say("Pseudo-code", "Псевдокод")],
        ["py", "Python"],
        ["pas", say("Pascal", "Паскаль")],
        ["cpp", "C++"],
        ["cs", "C#"],
        ["java", "Java"],
        ["js", "JavaScript"],
        ["kum", say("KuMir", "КуМир")],
    ];
    return known.some(([other]) => other === extension) ? known : [...known, [extension, `.${extension}`]];
}

function SaveButton() {
    const dialog = useRef<HTMLDialogElement>(null);
    return (
        <>
            <Button icon={Download} disabled={!hasWork()} onClick={() => dialog.current?.showModal()}>
                {say("Save to hand in", "Сохранить для сдачи")}
            </Button>
            <dialog ref={dialog}>
                <form method="dialog" class="stack" onSubmit={() => attempt(saveWork)}>
                    <h2>{say("All your parts in one zip", "Все части в одном архиве")}</h2>
                    <TextField
                        label={say("Your surname and name", "Ваши фамилия и имя")}
                        value={author.value}
                        onInput={setter(author)}
                    />
                    <div class="row">
                        <Button look="main" disabled={!/[\p{L}\d]/u.test(author.value)}>
                            {say("Save", "Сохранить")}
                        </Button>
                        <Button onClick={() => dialog.current?.close()}>{say("Cancel", "Отмена")}</Button>
                    </div>
                </form>
            </dialog>
        </>
    );
}

function Desk({ part, task }: { part: number; task: TaskFacts | undefined }) {
    const [draft, program] = [draftOf(part), programOf(part)];
    const [shown, showsResult] = [useSignal<Shown | undefined>(undefined), useSignal(false)];
    const [step, breakpoints] = [useSignal(0), useSignal<number[]>([])];
    const side = useRef<HTMLElement>(null);
    useEffect(() => () => runner.stop(), []);

    const show = (work: () => Promise<Shown>) => {
        runner.stop();
        const busy: Shown = { kind: "busy" };
        [shown.value, showsResult.value] = [busy, true];
        side.current?.scrollIntoView({ block: "nearest" });
        const failed = (error: unknown): Shown | undefined => {
            const problem = problemOf(error);
            return problem && { kind: "problem", problem };
        };
        void work()
            .catch(failed)
            .then(result => {
                if (shown.value === busy) shown.value = result;
            });
    };
    // A worker cannot wait for a line, so a program that wants one is run again with it. Runs are repeatable.
    const run = (isTraced: boolean, typed: string[] = []) =>
        show(async () => {
            const [{ rows, input }, { name, text }] = [draftOf(part), programOf(part)];
            const request = { name, part: part || null, rows, input, typed, isTraced, lang: lang.value };
            const ran = await runner.ask("run", request, { files: filesFor(part) });
            if (!ran.recording) return { kind: "ran", ran, onLine: line => run(isTraced, [...typed, line]) };
            step.value = 0;
            const [facts, steps] = ran.recording;
            return { kind: "traced", ran, tape: new Tape(facts.field, steps), facts, text };
        });
    const check = () =>
        show(async () => {
            const finding = await runner.ask("check", { part }, { files: filesFor(part) });
            if (draftOf(part).text === program.text) revise(part, { score: finding.score });
            return { kind: "checked", finding };
        });
    const isEmpty = !program.text.trim();
    useKeys(event => {
        if (event.key !== "Enter" || !(event.ctrlKey || event.metaKey) || isEmpty) return false;
        if (event.shiftKey && part !== SANDBOX) check();
        else run(false);
        return true;
    });

    const now = shown.value;
    const isStale = now?.kind === "traced" && now.text !== program.text;
    const line = now?.kind === "traced" && showsResult.value && !isStale ? now.tape.lineAt(step.value) : undefined;
    const lines = useMemo(() => (line ? [[line, "current"] as const] : []), [line]);
    const examine = useCallback(
        ({ name }: Program) => helper.ask("examine", { name, part: part || null }, { files: filesFor(part) }),
        [part],
    );
    const toggleBreakpoint = (line: number) => {
        const others = breakpoints.value.filter(other => other !== line);
        breakpoints.value = others.length < breakpoints.value.length ? others : [...others, line];
    };

    const result = () => {
        if (!now || isStale)
            return (
                <p class="empty">
                    {say(
                        "Run the program, and its result will be here.",
                        "Запустите программу, и здесь появится результат.",
                    )}
                </p>
            );
        if (now.kind === "busy") return <Busy>{say("Running…", "Выполняется…")}</Busy>;
        if (now.kind === "problem") return <ProblemNote problem={now.problem} />;
        if (now.kind === "ran") return <Outcome ran={now.ran} onLine={now.onLine} />;
        if (now.kind === "checked") {
            const stepThrough = (setting: { rows: string[]; input: string }) => {
                revise(part, setting);
                run(true);
            };
            return <Judgement finding={now.finding} onStep={stepThrough} />;
        }
        return (
            <Stepper
                tape={now.tape}
                facts={now.facts}
                step={step}
                breakpoints={breakpoints.value}
                showsField={!task}
                leftOut={now.ran.leftOut}
            >
                <Verdict ran={now.ran} />
            </Stepper>
        );
    };
    return (
        <div class="desk">
            <aside class="card statement">
                {task ? <OwnStatement task={task} part={part} /> : <LabStatement part={part} />}
            </aside>
            <section class="card bench">
                <div class="toolbar">
                    {now?.kind === "busy" ? (
                        <Button icon={Square} look="danger" onClick={() => runner.stop()}>
                            {say("Stop", "Стоп")}
                        </Button>
                    ) : (
                        <Button icon={Play} look="go" keys="Ctrl+Enter" disabled={isEmpty} onClick={() => run(false)}>
                            {say("Run", "Запустить")}
                        </Button>
                    )}
                    <Button icon={Footprints} disabled={isEmpty} onClick={() => run(true)}>
                        {say("Step through", "По шагам")}
                    </Button>
                    {part !== SANDBOX && (
                        <Button icon={Check} look="main" keys="Ctrl+Shift+Enter" disabled={isEmpty} onClick={check}>
                            {say("Check", "Проверить")}
                        </Button>
                    )}
                    <span class="gap" />
                    <Select
                        label={say("Language", "Язык программы")}
                        isLabelHidden
                        value={draft.extension}
                        options={languages(draft.extension)}
                        onChoose={extension => revise(part, { extension })}
                    />
                </div>
                <Editor
                    label={say("Program", "Программа")}
                    program={program}
                    invitation={say(
                        "Write here, in pseudo-code or in any school language.",
                        "Пишите здесь: на псевдокоде или на любом школьном языке.",
                    )}
                    onChange={text => text !== draftOf(part).text && revise(part, { text })}
                    examine={examine}
                    lines={lines}
                    shownLine={line}
                    breakpoints={breakpoints.value}
                    onBreakpoint={toggleBreakpoint}
                />
            </section>
            <section class="card side" ref={side}>
                <Choices
                    label={say("Side panel", "Боковая панель")}
                    look="tabs"
                    chosen={showsResult.value}
                    onChoose={setter(showsResult)}
                    choices={[
                        [false, task ? say("Input", "Ввод") : say("Field", "Поле")],
                        [true, say("Result", "Результат")],
                    ]}
                />
                <div class="scroll">
                    {showsResult.value ? result() : task ? <InputSetting part={part} /> : <FieldSetting part={part} />}
                </div>
            </section>
        </div>
    );
}

function tabOf(part: number) {
    const { score } = draftOf(part);
    if (part === SANDBOX) return say("Sandbox", "Песочница");
    const badge =
        score === 1 ? (
            <CircleCheck class="good" role="img" aria-label={say("solved", "решено")} />
        ) : (
            score !== null && <small>{percent(score)}</small>
        );
    return [partName(part), badge];
}

export function Workspace() {
    const ask = async () => (ownTask ? helper.ask("task", { config: "" }, { files: ownTask.files }) : undefined);
    const task = useAnswer(ask, []);
    if (ownTask && !task) return <main />;
    const parts = task ? task.parts.map(brief => brief.part) : [1, 2, 3, 4, 5, SANDBOX];
    const part = parts.includes(chosenPart.value) ? chosenPart.value : 1;
    return (
        <Drop class="screen" onFiles={openWork}>
            <div class="row spread">
                <Choices
                    label={say("Parts", "Части")}
                    chosen={part}
                    onChoose={setter(chosenPart)}
                    choices={parts.map(part => [part, tabOf(part)])}
                />
                <div class="row">
                    <Button icon={FolderOpen} onClick={() => attempt(async () => openWork(await choose("files")))}>
                        {say("Open", "Открыть")}
                    </Button>
                    <SaveButton />
                </div>
            </div>
            <Desk key={part} part={part} task={task} />
        </Drop>
    );
}

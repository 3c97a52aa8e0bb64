// The task, the points, the class list and how programs are judged.

import { Download, FolderOpen, Plus, Undo2, Upload, X } from "lucide-preact";
import type { ComponentChildren } from "preact";

import type { TaskFacts } from "../core/types";
import { useReply } from "../kit/answer";
import { Button, Select, setter, TextField } from "../kit/controls";
import { attempt, ProblemNote, Quoting } from "../kit/failure";
import { choose, download } from "../kit/files";
import { partName, say, tell } from "../kit/words";
import { asTask, pageForStudents } from "../task";
import { files, office, setTask } from "./pile";
import { adjust, config, roster, settings, taskFiles } from "./settings";

const MOST_POINTS = 1_000_000;
/** The usual Russian marks, each with the share of the points that earns it. */
const FIVE_POINT_SCALE = [
    ["5", 0.85],
    ["4", 0.65],
    ["3", 0.4],
    ["2", 0],
] as const;

async function chooseText() {
    const files = await choose("file");
    return office.ask("text", { path: files[0]?.path ?? "" }, { files });
}

function Section({ title, children }: { title: string; children: ComponentChildren }) {
    return (
        <section class="card stack">
            <h2>{title}</h2>
            {children}
        </section>
    );
}

function TaskSection({ task }: { task: TaskFacts | undefined }) {
    const isOwn = taskFiles.value.length > 0;
    // Points that were set for one task mean nothing for another.
    const change = (files: Parameters<typeof setTask>[0]) => {
        adjust({ weights: null, gate: null, scale: [], readings: {}, file: null });
        setTask(files);
    };
    const load = (what: "file" | "folder") => async () => {
        const chosen = await choose(what);
        await office.ask("task", { config: "" }, { files: asTask(chosen) });
        change(chosen);
    };
    const handOut = async () => {
        const shown = isOwn && (await office.ask("handout", { config: config.value }, { files: files.value }));
        download(
            "sharik-students.html",
            pageForStudents(task && shown ? { title: task.title.en, files: shown } : null),
        );
    };
    return (
        <Section title={say("The task", "Задача")}>
            {task && (
                <p>
                    <b>{tell(task.title)}</b>{" "}
                    <span class="muted">
                        · {say("tests:", "тестов:")} {task.parts.reduce((sum, part) => sum + part.cases, 0)}
                    </span>
                </p>
            )}
            {task?.warnings.map(problem => (
                <ProblemNote problem={problem} />
            ))}
            <p class="muted small">
                <Quoting
                    text={say(
                        "Your own task is a folder of tests, `NAME.in` and `NAME.ans`. The page for students has the statement and the samples, and no other test and no solution.",
                        "Своя задача — это папка с тестами `ИМЯ.in` и `ИМЯ.ans`. В странице для учеников будут условие и примеры, но не остальные тесты и не решения.",
                    )}
                />
            </p>
            <div class="row">
                <Button icon={FolderOpen} onClick={() => attempt(load("folder"))}>
                    {say("Load my own task", "Загрузить свою задачу")}
                </Button>
                <Button onClick={() => attempt(load("file"))}>{say("From a zip", "Из архива")}</Button>
                {isOwn && (
                    <Button icon={Undo2} onClick={() => change([])}>
                        {say("Back to match-3", "Вернуть «Три в ряд»")}
                    </Button>
                )}
                <Button icon={Download} look="main" disabled={!task} onClick={() => attempt(handOut)}>
                    {say("Save a page for students", "Сохранить страницу для учеников")}
                </Button>
            </div>
        </Section>
    );
}

function PointsSection({ task }: { task: TaskFacts }) {
    const { scale, gate } = settings.value;
    const weights = settings.value.weights ?? task.parts.map(part => part.weight);
    const most = weights.reduce((sum, weight) => sum + weight, 0);
    const addMark = () =>
        adjust({
            scale: scale.length
                ? [...scale, ["", 0]]
                : FIVE_POINT_SCALE.map(([mark, share]) => [mark, Math.round(share * most)]),
        });
    return (
        <Section title={say("Points and marks", "Баллы и отметки")}>
            <div class="row">
                {weights.map((weight, index) => (
                    <TextField
                        label={partName(index + 1)}
                        value={weight}
                        range={[0, MOST_POINTS, "any"]}
                        onInput={text => adjust({ weights: weights.with(index, Number(text)) })}
                    />
                ))}
            </div>
            {weights.length > 1 && (
                <TextField
                    label={say(
                        "Later parts count only after a score of, %",
                        "Следующие части засчитываются при результате от, %",
                    )}
                    value={Math.round((gate ?? task.gate) * 100)}
                    range={[0, 100, 1]}
                    onInput={text => adjust({ gate: Number(text) / 100 })}
                />
            )}
            {scale.map(([mark, least], index) => (
                <div class="row fields">
                    <TextField
                        label={say("Mark", "Отметка")}
                        value={mark}
                        onInput={text => adjust({ scale: scale.with(index, [text, least]) })}
                    />
                    <TextField
                        label={say("From points", "От баллов")}
                        value={least}
                        range={[0, MOST_POINTS, "any"]}
                        onInput={text => adjust({ scale: scale.with(index, [mark, Number(text)]) })}
                    />
                    <Button
                        icon={X}
                        look="bare"
                        label={say("Remove this mark", "Убрать отметку")}
                        onClick={() => adjust({ scale: scale.toSpliced(index, 1) })}
                    />
                </div>
            ))}
            <div class="row">
                <Button icon={Plus} onClick={addMark}>
                    {scale.length
                        ? say("Add a mark", "Добавить отметку")
                        : say("Add a scale of marks", "Добавить шкалу отметок")}
                </Button>
            </div>
        </Section>
    );
}

function JudgingSection() {
    const { mends, waits, seed, readings } = settings.value;
    const tick = (label: string, isOn: boolean, onChange: (isOn: boolean) => void) => (
        <label class="row fields tick">
            <input type="checkbox" checked={isOn} onChange={event => onChange(event.currentTarget.checked)} /> {label}
        </label>
    );
    const reading = (name: string, label: string, options: [string, string][]) => (
        <Select
            label={label}
            value={readings[name] ?? ""}
            options={[["", say("accept any", "принимать любой вариант")], ...options]}
            onChoose={value => adjust({ readings: { ...readings, [name]: value } })}
        />
    );
    return (
        <Section title={say("Judging", "Проверка")}>
            {tick(say("Mend slips of the pen", "Исправлять описки"), mends, mends => adjust({ mends }))}
            {tick(
                say("Hold a doubtful mark until I have looked", "Не ставить спорную отметку без меня"),
                waits,
                waits => adjust({ waits }),
            )}
            {taskFiles.value.length === 0 && (
                <>
                    {reading("pop", say("Part 2 pops", "В части 2 лопается"), [
                        ["chain", say("the whole combination", "вся комбинация")],
                        ["cross", say("only the lines through the cell", "только ряды через клетку")],
                    ])}
                    {reading(
                        "score",
                        say("A move that makes two combinations scores", "За ход с двумя комбинациями даётся"),
                        [
                            ["largest", say("the larger", "бо́льшая из них")],
                            ["total", say("their total", "их сумма")],
                        ],
                    )}
                    {reading("into-empty", say("A move into an empty cell is legal", "Ход в пустую клетку допустим"), [
                        ["swap", say("if it makes a line", "если даёт ряд")],
                        ["never", say("never", "никогда")],
                        ["fall", say("always, and the balls fall", "всегда, и шарики падают")],
                    ])}
                    <TextField
                        label={say("The seed of the tests", "Номер набора тестов")}
                        value={seed}
                        range={[0, 1e9, 1]}
                        onInput={text => adjust({ seed: Number(text) })}
                    />
                </>
            )}
        </Section>
    );
}

export function SettingsForm() {
    const [all, text] = [files.value, config.value];
    const { answer: task } = useReply(() => office.ask("task", { config: "" }, { files: all }), [all]);
    const { problem } = useReply(() => office.ask("task", { config: text }, { files: all }), [all, text]);
    const { file } = settings.value;
    return (
        <>
            {problem && <ProblemNote problem={file === null ? { ...problem, place: null } : problem} />}
            <div class="forms">
                <div class="stack">
                    <TaskSection task={task} />
                    <Section title={say("The class list", "Список класса")}>
                        <p class="muted small">
                            {say(
                                "One student a line. Files are matched to these names, and those who handed in nothing are listed too.",
                                "По ученику в строке. Файлы сопоставляются с этими именами, а не сдавшие тоже попадают в таблицу.",
                            )}
                        </p>
                        <textarea
                            rows={6}
                            aria-label={say("The class list", "Список класса")}
                            value={roster.value}
                            onChange={event => setter(roster)(event.currentTarget.value)}
                        />
                        <div class="row">
                            <Button
                                icon={Upload}
                                onClick={() => attempt(async () => setter(roster)(await chooseText()))}
                            >
                                {say("From a file", "Из файла")}
                            </Button>
                        </div>
                    </Section>
                </div>
                {file === null && task && <PointsSection task={task} />}
                <div class="stack">
                    {file === null && <JudgingSection />}
                    <Section title={say("As a file", "Настройки файлом")}>
                        {file !== null && <pre class="output">{file}</pre>}
                        <div class="row">
                            <Button icon={Download} onClick={() => download("config.toml", text)}>
                                {say("Save", "Сохранить")}
                            </Button>
                            <Button
                                icon={Upload}
                                onClick={() => attempt(async () => adjust({ file: await chooseText() }))}
                            >
                                {say("Load", "Загрузить")}
                            </Button>
                            {file !== null && (
                                <Button icon={Undo2} onClick={() => adjust({ file: null })}>
                                    {say("Back to the forms", "Вернуть формы")}
                                </Button>
                            )}
                        </div>
                    </Section>
                </div>
            </div>
        </>
    );
}

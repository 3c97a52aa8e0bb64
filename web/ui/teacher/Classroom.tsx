// The teacher's screen.

import { FilePlus, FolderOpen, FolderPlus, Inbox, ListChecks, RefreshCw, Square } from "lucide-preact";

import { useAnswer, useReply } from "../kit/answer";
import { Busy, Button, Choices, setter } from "../kit/controls";
import { Drop } from "../kit/Drop";
import { attempt, ProblemNote } from "../kit/failure";
import { choose } from "../kit/files";
import { say } from "../kit/words";
import { Copies } from "./Copies";
import { FileList } from "./FileList";
import { Marks } from "./Marks";
import {
    addFiles,
    cancel,
    decisions,
    grade,
    gradedFiles,
    hasFiles,
    isRead,
    office,
    openSampleClass,
    pile,
    prepare,
    progress,
    startAfresh,
    tab,
} from "./pile";
import { Review } from "./Review";
import { SettingsForm } from "./SettingsForm";

const add = (what: "files" | "folder") => () => attempt(async () => addFiles(await choose(what)));

function Invitation() {
    return (
        <section class="card invitation">
            <Inbox aria-hidden />
            <h1>{say("Drop the class's work here", "Перетащите сюда работы класса")}</h1>
            <p class="lead">
                {say(
                    "Zips, folders or loose files, just as they came: programs, Word reports, a download from Moodle. They stay on this computer.",
                    "Архивы, папки или отдельные файлы, как есть: программы, отчёты в Word, выгрузка из Moodle. Всё остаётся на этом компьютере.",
                )}
            </p>
            <div class="row">
                <Button icon={FilePlus} look="main" onClick={add("files")}>
                    {say("Choose files or a zip", "Выбрать файлы или архив")}
                </Button>
                <Button icon={FolderOpen} onClick={add("folder")}>
                    {say("Choose a folder", "Выбрать папку")}
                </Button>
                <Button look="bare" onClick={() => attempt(openSampleClass)}>
                    {say("Sample class", "Пример класса")}
                </Button>
            </div>
        </section>
    );
}

function GradeButton() {
    return (
        <Button icon={ListChecks} look="go" onClick={() => attempt(grade)}>
            {say("Grade", "Проверить")}
        </Button>
    );
}

function Progress({ done, all }: { done: number; all: number }) {
    return (
        <div class="card toolbar prompt progress">
            <output>{say(`Grading: ${done} of ${all || "…"}`, `Проверено: ${done} из ${all || "…"}`)}</output>
            <progress aria-label={say("Grading", "Проверка")} value={done} max={all || 1} />
            <Button icon={Square} look="danger" onClick={cancel}>
                {say("Cancel", "Отмена")}
            </Button>
        </div>
    );
}

export function Classroom() {
    const isReady = useAnswer(() => isRead, []);
    useAnswer(prepare, []);
    const [files, request] = [gradedFiles.value, { pile: pile.value, decisions: decisions.value }];
    const settle = async () => files && { files, graded: await office.ask("settle", request, { files }) };
    const { answer, problem } = useReply(settle, [files, request.pile, request.decisions]);
    const graded = files && answer?.files === files ? answer.graded : undefined;
    if (!isReady) return <main />;

    const count = (number = 0, tone = "plain") => number > 0 && <small class={`chip ${tone}`}>{number}</small>;
    const waiting = graded?.review.filter(entry => entry.isPending).length;
    const body = () => {
        if (tab.value === "settings") return <SettingsForm />;
        if (!hasFiles.value) return <Invitation />;
        if (tab.value === "files") return <FileList />;
        if (problem) return <ProblemNote problem={problem} />;
        if (!graded && (files || progress.value)) return <Busy>{say("Grading…", "Идёт проверка…")}</Busy>;
        if (!graded)
            return (
                <p class="empty">
                    {say(
                        "The work has not been graded as it now stands. Press Grade.",
                        "В нынешнем виде работы ещё не проверены. Нажмите «Проверить».",
                    )}
                </p>
            );
        return tab.value === "marks" ? (
            <Marks graded={graded} />
        ) : tab.value === "review" ? (
            <Review graded={graded} />
        ) : (
            <Copies graded={graded} />
        );
    };
    return (
        <Drop class="screen" onFiles={addFiles}>
            <div class="row spread">
                <Choices
                    label={say("Steps", "Этапы")}
                    chosen={tab.value}
                    onChoose={setter(tab)}
                    choices={[
                        ["files", say("Files", "Файлы")],
                        ["marks", say("Marks", "Оценки")],
                        ["review", [say("Review", "Разбор"), count(waiting, "warn")]],
                        ["copies", [say("Likely copies", "Похожие работы"), count(graded?.copies.length)]],
                        ["settings", say("Settings", "Настройки")],
                    ]}
                />
                {hasFiles.value && (
                    <div class="row">
                        {!files && !progress.value && <GradeButton />}
                        <Button icon={FilePlus} onClick={add("files")}>
                            {say("Add files", "Добавить файлы")}
                        </Button>
                        <Button
                            icon={FolderPlus}
                            label={say("Add a folder", "Добавить папку")}
                            onClick={add("folder")}
                        />
                        <Button icon={RefreshCw} onClick={startAfresh}>
                            {say("Another class", "Другой класс")}
                        </Button>
                    </div>
                )}
            </div>
            {progress.value && <Progress {...progress.value} />}
            {body()}
        </Drop>
    );
}

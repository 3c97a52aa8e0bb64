// The frame around every screen.

import { effect, signal } from "@preact/signals";
import { Moon, Sun, Trash, TriangleAlert } from "lucide-preact";
import { render } from "preact";

import { Home } from "./Home";
import { Button, Note, setter } from "./kit/controls";
import { attempt, Toast } from "./kit/failure";
import { cannotStore, stored, wipe } from "./kit/storage";
import { lang, say } from "./kit/words";
import { Arena } from "./play/Arena";
import { Games } from "./play/Games";
import { Console } from "./student/Console";
import { Workspace } from "./student/Workspace";
import { isForStudents, ownTask } from "./task";
import { Classroom } from "./teacher/Classroom";

const isDark = stored("dark", matchMedia("(prefers-color-scheme: dark)").matches);
const address = signal(location.hash);
addEventListener("hashchange", () => setter(address)(location.hash));

effect(() => {
    document.documentElement.lang = lang.value;
    document.documentElement.dataset.theme = isDark.value ? "dark" : "light";
});

function confirmWipe() {
    const question = say(
        "Erase everything that sharik has stored in this browser? Programs, hand-ins and decisions will be gone. Files that you have saved stay.",
        "Стереть всё, что sharik хранит в этом браузере? Пропадут программы, работы и решения. Сохранённые вами файлы останутся.",
    );
    if (confirm(question)) attempt(wipe);
}

function App() {
    const [named, detail] = address.value.slice(1).split("/");
    const screens = [
        ["lab", ownTask ? say("Task", "Задача") : say("Lab", "Задачи"), <Workspace />],
        ["console", say("Console", "Консоль"), <Console />],
        ["games", say("Games", "Игры"), <Games name={detail} />],
        ["arena", say("Arena", "Арена"), <Arena />],
        ["class", say("Teacher", "Учителю"), <Classroom />],
    ] as const;
    // A page that carries a teacher's task is for solving it.
    const offered = ownTask ? screens.slice(0, 1) : isForStudents ? screens.slice(0, -1) : screens;
    const shown = offered.find(([name]) => name === named || ownTask);
    return (
        <>
            <header>
                <a class="logo" href="#home">
                    <i class="b1" />
                    <i class="b3" />
                    <i class="b4" />
                    sharik
                </a>
                <nav>
                    {offered.map(([name, title]) => (
                        <a href={`#${name}`} aria-current={name === shown?.[0] ? "page" : undefined}>
                            {title}
                        </a>
                    ))}
                </nav>
                <div class="row tight">
                    <Button look="bare" onClick={() => setter(lang)(lang.value === "ru" ? "en" : "ru")}>
                        {say("Русский", "English")}
                    </Button>
                    <Button
                        icon={isDark.value ? Sun : Moon}
                        look="bare"
                        label={say("Light or dark", "Светлая или тёмная тема")}
                        onClick={() => setter(isDark)(!isDark.value)}
                    />
                    <Button
                        icon={Trash}
                        look="bare"
                        label={say("Erase what is stored", "Стереть сохранённое")}
                        onClick={confirmWipe}
                    />
                </div>
            </header>
            {cannotStore.value && (
                <Note tone="warn" icon={TriangleAlert}>
                    {say(
                        "This browser is not keeping your work. Save it to a file before you close the page.",
                        "Этот браузер не запоминает вашу работу. Сохраните её в файл, прежде чем закрыть страницу.",
                    )}
                </Note>
            )}
            {shown?.[2] ?? <Home />}
            <Toast />
        </>
    );
}

render(<App />, document.body.appendChild(Object.assign(document.createElement("div"), { id: "app" })));

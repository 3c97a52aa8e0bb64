// The first screen: what this is, and a sample for each kind of visitor.

import { useSignal } from "@preact/signals";
import { Dices, Gamepad2, GraduationCap, type LucideIcon, Pencil, ShieldCheck } from "lucide-preact";
import type { ComponentChildren } from "preact";

import { helper } from "./core/client";
import { Button, setter } from "./kit/controls";
import { attempt } from "./kit/failure";
import { Playable } from "./kit/Playable";
import { say } from "./kit/words";
import { chosenPart, FIRST_FIELD, SANDBOX } from "./student/work";
import { isForStudents } from "./task";
import { openSampleClass } from "./teacher/pile";

function Door({
    icon: Icon,
    title,
    about,
    children,
}: {
    icon: LucideIcon;
    title: string;
    about: string;
    children: ComponentChildren;
}) {
    return (
        <section class="card door">
            <h2>
                <Icon aria-hidden /> {title}
            </h2>
            <p class="muted">{about}</p>
            <div class="row">{children}</div>
        </section>
    );
}

export function Home() {
    const rows = useSignal(FIRST_FIELD);
    const shuffle = async () => {
        rows.value = (await helper.ask("sample", { part: null, seed: Math.floor(Math.random() * 1e9) })).rows;
    };
    const openPart = (part: number) => () => {
        chosenPart.value = part;
        location.hash = "lab";
    };
    const openClass = () => {
        location.hash = "class";
        attempt(openSampleClass);
    };
    return (
        <main class="page">
            <div class="hero">
                <div class="stack">
                    <h1>
                        {say("Write it your way.", "Пишите по-своему.")}
                        <br />
                        <em>{say("Watch it run.", "Смотрите, как работает.")}</em>
                    </h1>
                    <p class="lead">
                        {say(
                            "sharik runs and checks school algorithms: pseudo-code, Python, Pascal, C++, C#, Java, JavaScript or KuMir. It forgives slips of the pen, and shows exactly where an idea goes wrong.",
                            "sharik запускает и проверяет школьные алгоритмы: псевдокод, Python, Паскаль, C++, C#, Java, JavaScript, КуМир. Он прощает описки и показывает, где именно ошибка в идее.",
                        )}
                    </p>
                    <p class="row muted">
                        <ShieldCheck aria-hidden />{" "}
                        {say(
                            "Works offline. Nothing leaves this computer.",
                            "Работает без интернета. Ничего никуда не отправляется.",
                        )}
                    </p>
                </div>
                <div class="card toy">
                    <Playable rows={rows.value} room={[280, 44]} onChange={setter(rows)} />
                    <Button
                        icon={Dices}
                        look="bare"
                        label={say("A random field", "Случайное поле")}
                        onClick={() => attempt(shuffle)}
                    />
                </div>
            </div>
            <div class="doors">
                <Door
                    icon={Pencil}
                    title={say("I am a student", "Я учусь")}
                    about={say(
                        "Solve the five parts of the match-3 lab, and check them before you hand in.",
                        "Решите пять частей лабораторной «Три в ряд» и проверьте себя до сдачи.",
                    )}
                >
                    <Button look="main" onClick={openPart(chosenPart.value || 1)}>
                        {say("Open the lab", "К задачам")}
                    </Button>
                    <Button onClick={openPart(SANDBOX)}>{say("Sample program", "Пример программы")}</Button>
                </Door>
                {!isForStudents && (
                    <Door
                        icon={GraduationCap}
                        title={say("I am a teacher", "Я преподаю")}
                        about={say(
                            "Drop in the whole class's work. Look only at what needs your eye.",
                            "Перетащите работы всего класса и смотрите только спорные.",
                        )}
                    >
                        <a class="button main" href="#class">
                            {say("Grade a class", "Проверить класс")}
                        </a>
                        <Button onClick={openClass}>{say("Sample class", "Пример класса")}</Button>
                    </Door>
                )}
                <Door
                    icon={Gamepad2}
                    title={say("I want to play", "Хочу играть")}
                    about={say(
                        "Tetris, Snake, Life and a battle of bots, all with code that you can change.",
                        "Тетрис, змейка, «Жизнь» и битва ботов. Код каждой игры можно менять.",
                    )}
                >
                    <a class="button main" href="#games">
                        {say("Games", "Игры")}
                    </a>
                    <a class="button" href="#arena">
                        {say("Arena", "Арена")}
                    </a>
                </Door>
            </div>
        </main>
    );
}

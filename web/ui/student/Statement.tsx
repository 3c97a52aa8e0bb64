// What a part asks for, with an example that the core solves and draws.

import { helper } from "../core/client";
import type { TaskFacts } from "../core/types";
import { useAnswer } from "../kit/answer";
import { Panels } from "../kit/Board";
import { Quoting } from "../kit/failure";
import { partName, say, tell } from "../kit/words";
import { EXAMPLES } from "./work";

/** The title, what to do, and what to read and give. */
export function labPart(part: number) {
    const giveMove = say("Finish with `stop(x, y, dir, score)`.", "Закончите командой `stop(x, y, dir, очки)`.");
    const parts = [
        [
            say("Sandbox", "Песочница"),
            say(
                "Write anything here. Every command is unlocked, and nothing is graded.",
                "Здесь можно писать что угодно: все команды открыты, оценок нет.",
            ),
            say(
                "Press Run, or Step through to watch it line by line.",
                "Нажмите «Запустить» или «По шагам», чтобы увидеть работу каждой строки.",
            ),
        ],
        [
            say("Is the move legal?", "Допустим ли ход?"),
            say(
                "A move swaps a ball with a different neighbour. It is legal if either of the two is then in a line.",
                "Ход меняет шарик местами с соседом другого цвета. Он допустим, если хотя бы один из двух оказался в ряду.",
            ),
            say(
                "Read the move with `read(x, y, dir)`, and finish with `stop(true)` or `stop(false)`.",
                "Прочитайте ход командой `read(x, y, dir)` и закончите `stop(true)` или `stop(false)`.",
            ),
        ],
        [
            say("Pop one combination", "Лопнуть комбинацию"),
            say(
                "Pop the combination that passes through a cell, if there is one. Nothing falls.",
                "Лопните комбинацию, которая проходит через клетку, если она есть. Ничего не падает.",
            ),
            say(
                "Read the cell with `read(x, y)`. The field that you leave is the answer.",
                "Прочитайте клетку командой `read(x, y)`. Ответ — само изменённое поле.",
            ),
        ],
        [
            say("Pop them all", "Лопнуть всё"),
            say(
                "Pop every combination on the field. Nothing falls.",
                "Лопните все комбинации на поле. Ничего не падает.",
            ),
            say(
                "There is no input. The field that you leave is the answer.",
                "Ввода нет. Ответ — само изменённое поле.",
            ),
        ],
        [
            say("The largest combination", "Самая большая комбинация"),
            say(
                "Find the move that makes the largest combination. Its score is the number of balls. Any best move is right.",
                "Найдите ход, который даёт самую большую комбинацию. Очки — число шариков в ней. Подходит любой из лучших ходов.",
            ),
            giveMove,
        ],
        [
            say("The best chain reaction", "Лучшая цепная реакция"),
            say(
                "Now all lines pop at once, balls fall, and new lines pop in turn. Find the move that pops most.",
                "Теперь все ряды лопаются разом, шарики падают, и лопаются новые ряды. Найдите ход, который лопнет больше всего.",
            ),
            giveMove,
        ],
    ] as const;
    return parts[part] ?? parts[0];
}

function commands(): [from: number, usage: string, about: string][] {
    return [
        [
            1,
            "get(x, y)",
            say(
                "The ball in a cell. Outside the field it is an error.",
                "Шарик в клетке. За границей поля это ошибка.",
            ),
        ],
        [1, "set(x, y, v)", say("Writes 0 to 5.", "Записывает число от 0 до 5.")],
        [1, "size_x, size_y", say("The width and the height.", "Ширина и высота поля.")],
        [
            1,
            say("create(name, size, kind)", "create(имя, размер, вид)"),
            say(
                "Makes an array, list, stack, queue, dict or matrix.",
                "Создаёт array, list, stack, queue, dict или matrix.",
            ),
        ],
        [
            1,
            say("stop(answer)", "stop(ответ)"),
            say("Ends the program with its answer.", "Завершает программу с этим ответом."),
        ],
        [
            2,
            "move(x, y, dir)",
            say(
                "Swaps if it may, and says whether it did. dir is up, down, left or right.",
                "Делает ход, если можно, и сообщает, получилось ли. dir — это up, down, left или right.",
            ),
        ],
        [
            3,
            "pop(x, y)",
            say(
                "Pops the combination through a cell, and gives its size.",
                "Лопает комбинацию через клетку и даёт её размер.",
            ),
        ],
    ];
}

function Example({ part }: { part: number }) {
    const example = EXAMPLES[part];
    const solved = useAnswer(async () => example && helper.ask("solve", { part, ...example }), [part]);
    if (!solved) return null;
    return (
        <>
            <h3>{say("Example", "Пример")}</h3>
            {example?.input && (
                <p>
                    {say("Input:", "Ввод:")} <code>{example.input}</code>
                </p>
            )}
            <Panels panels={solved.panels} side={100} />
            <p>
                {say("Answer:", "Ответ:")} <b>{tell(solved.answer)}</b>
            </p>
        </>
    );
}

export function LabStatement({ part }: { part: number }) {
    const [title, aim, form] = labPart(part);
    const unlocked = commands().filter(([from]) => part === 0 || from <= part);
    return (
        <>
            {part > 0 && <p class="eyebrow">{partName(part)}</p>}
            <h1>{title}</h1>
            <p>{aim}</p>
            <p>
                <Quoting text={form} />
            </p>
            <Example part={part} />
            <h3>{say("The rules", "Правила")}</h3>
            <p>
                <Quoting
                    text={say(
                        "`x` goes right and `y` goes up, both from 0. A cell holds a ball, 1 to 5, or 0. Three or more equal balls side by side are a line. Lines that share a ball are one combination.",
                        "`x` растёт вправо, `y` — вверх, оба от 0. В клетке шарик от 1 до 5 или 0. Три и больше одинаковых шариков подряд — это ряд. Ряды с общим шариком — одна комбинация.",
                    )}
                />
            </p>
            <h3>{say("Commands", "Команды")}</h3>
            <dl>
                {unlocked.map(([, usage, about]) => (
                    <>
                        <dt>
                            <code>{usage}</code>
                        </dt>
                        <dd>{about}</dd>
                    </>
                ))}
            </dl>
        </>
    );
}

export function OwnStatement({ task, part }: { task: TaskFacts; part: number }) {
    const brief = task.parts.find(brief => brief.part === part);
    return (
        <>
            {brief && task.parts.length > 1 && <p class="eyebrow">{tell(brief.title)}</p>}
            <h1>{tell(task.title)}</h1>
            <p class="lines">
                <Quoting text={task.statement ?? ""} />
            </p>
            {brief?.samples.map((panels, index) => (
                <>
                    <h3>{say(`Example ${index + 1}`, `Пример ${index + 1}`)}</h3>
                    <Panels panels={panels} />
                </>
            ))}
        </>
    );
}

// Gold Battle: your bot against the bundled ones, and against classmates' files.

import { signal, useSignal } from "@preact/signals";
import { Download, FolderOpen, Square, Swords, X } from "lucide-preact";

import { Core, helper } from "../core/client";
import type { Battle } from "../core/types";
import { Editor } from "../editor/Editor";
import { useAnswer } from "../kit/answer";
import { Button, Choices, Select, setter, TextField } from "../kit/controls";
import { Drop } from "../kit/Drop";
import { attempt, ProblemNote, Quoting } from "../kit/failure";
import { choose, download, inFolder, textFile, type UserFile } from "../kit/files";
import { stored } from "../kit/storage";
import { figure, lang, say } from "../kit/words";
import { languages } from "../student/Workspace";
import { examineAlone } from "./Games";

const FIRST_BOT = `function mine(me, others, storage) {
    if (me.hp < 50) return heal();
    const weak = others.find(bot => bot.hp <= 5 + 1.25 * me.levels.attack);
    if (weak) return attack(weak.uid);
    if (me.gold >= cost(me.levels.farm)) return upgrade("farm");
    return farm();
}
`;

const core = new Core();
const mine = stored("bot", { extension: "js", text: FIRST_BOT });
const rounds = signal(20);
const guests = signal<UserFile[]>([]);
const battle = signal<Battle | undefined>(undefined);
/** Rounds played, while a tournament goes on. */
const played = signal<number | undefined>(undefined);

const ownName = () => `mine.${mine.value.extension}`;

async function fight() {
    const files = [textFile(ownName(), mine.value.text), ...inFolder("guests", guests.value)];
    played.value = 0;
    try {
        const request = { bots: files.map(file => file.path), rounds: rounds.value, lang: lang.value };
        battle.value = await core.ask("arena", request, { files, onProgress: setter(played) });
    } finally {
        played.value = undefined;
    }
}

async function invite(files: UserFile[]) {
    guests.value = [...guests.value.filter(guest => files.every(file => file.path !== guest.path)), ...files];
}

function Rules() {
    const moves = [
        ["farm()", say("Earns 2L + 5 gold, costs 2 HP", "Даёт 2L + 5 золота, отнимает 2 HP")],
        ["heal()", say("Restores L + 5 HP", "Лечит L + 5 HP")],
        ["shield()", say("Adds 1.5L + 5 to the shield", "Прибавляет к щиту 1,5L + 5")],
        ["attack(uid)", say("Deals 1.25L + 5", "Наносит урон 1,25L + 5")],
        ["stun(uid)", say("The target misses a turn", "Цель пропускает ход")],
        [
            'upgrade("farm")',
            say(
                "Buys a level of farm, heal, shield or attack, for cost(L)",
                "Покупает уровень farm, heal, shield или attack за cost(L)",
            ),
        ],
    ];
    return (
        <>
            <p>
                <Quoting
                    text={say(
                        "A bot is one function, which returns one move a turn. It sees `me` (hp, gold, shield, levels) and `others` (uid, hp, worth, attack), and keeps notes in `storage`. The one with most worth wins. L is the level of a skill.",
                        "Бот — это функция, которая каждый ход возвращает одно действие. Она видит `me` (hp, gold, shield, levels) и `others` (uid, hp, worth, attack), а заметки хранит в `storage`. Побеждает самый богатый. L — уровень навыка.",
                    )}
                />
            </p>
            <dl class="columns">
                {moves.map(([usage, about]) => (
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

function Standings({ battle: { results, leftOut, log, page } }: { battle: Battle }) {
    const most = Math.max(1, ...results.bots.map(bot => bot.worth));
    const own = results.bots.find(bot => bot.file === ownName());
    return (
        <>
            {leftOut.map(([file, problem]) => (
                <div>
                    <b>{file}</b> {say("cannot play:", "не может играть:")}
                    <ProblemNote problem={problem} />
                </div>
            ))}
            <table class="list">
                <thead>
                    <tr>
                        {[
                            "#",
                            say("Bot", "Бот"),
                            say("Worth", "Богатство"),
                            say("Wins", "Победы"),
                            say("Errors", "Ошибки"),
                        ].map(heading => (
                            <th>{heading}</th>
                        ))}
                    </tr>
                </thead>
                <tbody>
                    {results.bots.map((bot, index) => (
                        <tr class={bot === own ? "own" : ""}>
                            <td>{index + 1}</td>
                            <th scope="row">
                                {bot.name} {bot === own && <small class="chip">{say("you", "вы")}</small>}
                            </th>
                            <td class="bar" style={{ "--share": bot.worth / most }}>
                                {figure(bot.worth, 0)}
                            </td>
                            <td>{bot.wins}</td>
                            <td>{bot.errors + bot.wasted}</td>
                        </tr>
                    ))}
                </tbody>
            </table>
            {own?.first_error && (
                <p class="note bad">
                    {say("Your first error:", "Ваша первая ошибка:")} {own.first_error.message}
                </p>
            )}
            <div class="row">
                <Button icon={Download} onClick={() => download("arena.html", page)}>
                    {say("Report with charts", "Отчёт с графиками")}
                </Button>
            </div>
            {log && (
                <details>
                    <summary>{say("Your bot's moves in the first round", "Ходы вашего бота в первом раунде")}</summary>
                    <pre class="output">{log}</pre>
                </details>
            )}
        </>
    );
}

export function Arena() {
    const bundled = useAnswer(() => helper.ask("bots", {}), []) ?? [];
    const opened = useSignal("");
    const rival = bundled.find(bot => bot.name === opened.value);
    const revise = (change: Partial<typeof mine.value>) => setter(mine)({ ...mine.value, ...change });
    return (
        <Drop class="screen" onFiles={invite}>
            <Choices
                label={say("Whose code to show", "Чей код показать")}
                chosen={opened.value}
                onChoose={setter(opened)}
                choices={[["", say("My bot", "Мой бот")], ...bundled.map(({ name }) => [name, name] as const)]}
            />
            <div class="halves">
                <section class="card bench">
                    <div class="toolbar">
                        {played.value === undefined ? (
                            <Button icon={Swords} look="go" onClick={() => attempt(fight)}>
                                {say("Fight", "В бой")}
                            </Button>
                        ) : (
                            <Button icon={Square} look="danger" onClick={() => core.stop()}>
                                {say("Stop", "Стоп")}
                            </Button>
                        )}
                        <Button icon={FolderOpen} onClick={() => attempt(async () => invite(await choose("files")))}>
                            {say("Add rivals", "Добавить соперников")}
                        </Button>
                        <span class="gap" />
                        {!rival && (
                            <Select
                                label={say("Language", "Язык программы")}
                                isLabelHidden
                                value={mine.value.extension}
                                options={languages(mine.value.extension)}
                                onChoose={extension => revise({ extension })}
                            />
                        )}
                    </div>
                    {rival ? (
                        <Editor key={rival.name} label={rival.name} program={rival} />
                    ) : (
                        <Editor
                            key=""
                            label={say("Program", "Программа")}
                            program={{ name: ownName(), text: mine.value.text }}
                            onChange={text => revise({ text })}
                            examine={examineAlone}
                        />
                    )}
                </section>
                <section class="card scroll stack">
                    <div class="row spread">
                        <h1>Gold Battle</h1>
                        <TextField
                            label={say("Rounds", "Раундов")}
                            value={rounds.value}
                            range={[1, 10_000, 1]}
                            onInput={text => setter(rounds)(Number(text))}
                        />
                    </div>
                    {guests.value.length > 0 && (
                        <div class="row">
                            {guests.value.map(guest => (
                                <Button
                                    icon={X}
                                    onClick={() => setter(guests)(guests.value.filter(other => other !== guest))}
                                >
                                    {guest.path}
                                </Button>
                            ))}
                        </div>
                    )}
                    {played.value !== undefined && (
                        <progress aria-label={say("Rounds", "Раундов")} value={played.value} max={rounds.value} />
                    )}
                    {battle.value && <Standings battle={battle.value} />}
                    <Rules />
                </section>
            </div>
        </Drop>
    );
}

// The games, each with its source to change and play.

import { useSignal } from "@preact/signals";
import { ArrowLeft, CodeXml, Play, Undo2 } from "lucide-preact";
import { useEffect, useRef, useState } from "preact/hooks";

import { Core, helper } from "../core/client";
import type { GameEntry, Picture, Program } from "../core/types";
import { Editor } from "../editor/Editor";
import { useAnswer } from "../kit/answer";
import { Button, setter, useKeys } from "../kit/controls";
import { stored } from "../kit/storage";
import { lang, say, tell } from "../kit/words";
import { Player, type Round } from "./Player";
import { paint } from "./screen";

/** By the game's name. */
const changed = stored<Record<string, string | undefined>>("games", {});

export const examineAlone = (program: Program) => helper.ask("examineAlone", program);

const painter = new Core();
const covers = new Map<string, Promise<Picture>>();

/** A frame of the game itself. */
function coverOf(name: string) {
    const cover = covers.get(name) ?? painter.ask("cover", { name, lang: lang.peek() });
    covers.set(name, cover);
    return cover;
}

function Cover({ game }: { game: GameEntry }) {
    const canvas = useRef<HTMLCanvasElement>(null);
    const picture = useAnswer(() => coverOf(game.name), [game.name]);
    useEffect(() => {
        if (picture && canvas.current) paint(canvas.current, picture, 480);
    }, [picture]);
    return <canvas ref={canvas} />;
}

function Stage({ game }: { game: GameEntry }) {
    const program = { name: `${game.name}.m3`, text: changed.value[game.name] ?? game.text };
    const [showsSource, options] = [useSignal(false), useSignal("")];
    const [round, setRound] = useState<Round>({ program, options: [] });
    const start = () => setRound({ program, options: options.value.split(/\s+/).filter(Boolean) });
    const change = (text: string) => {
        changed.value = { ...changed.value, [game.name]: text === game.text ? undefined : text };
    };
    useKeys(event => {
        if (event.key !== "Enter" || !(event.ctrlKey || event.metaKey)) return false;
        start();
        return true;
    });
    const submit = (event: Event) => {
        event.preventDefault();
        start();
    };
    // The page has no files for a game to read.
    const usable = game.options.filter(option => !option.endsWith("=FILE"));
    return (
        <main class="screen">
            <form class="row" onSubmit={submit}>
                <a class="button" href="#games">
                    <ArrowLeft aria-hidden /> {say("All games", "Все игры")}
                </a>
                <h1>{game.name}</h1>
                <span class="gap" />
                {usable.length > 0 && (
                    <input
                        class="code options"
                        aria-label={say("Options", "Параметры")}
                        title={usable.join(" ")}
                        placeholder={usable.join(" ")}
                        onInput={event => setter(options)(event.currentTarget.value)}
                    />
                )}
                <Button icon={Play} look="go" keys="Ctrl+Enter">
                    {say("Start again", "Заново")}
                </Button>
                {program.text !== game.text && (
                    <Button icon={Undo2} onClick={() => change(game.text)}>
                        {say("Undo my changes", "Вернуть исходную")}
                    </Button>
                )}
                <Button
                    icon={CodeXml}
                    look={showsSource.value ? undefined : "main"}
                    onClick={() => setter(showsSource)(!showsSource.value)}
                >
                    {showsSource.value ? say("Hide the code", "Скрыть код") : say("Change the code", "Изменить код")}
                </Button>
            </form>
            <div class="stage">
                {showsSource.value && (
                    <section class="card bench">
                        <Editor
                            label={say("Program", "Программа")}
                            program={program}
                            onChange={change}
                            examine={examineAlone}
                        />
                    </section>
                )}
                <Player round={round} />
            </div>
        </main>
    );
}

export function Games({ name }: { name: string | undefined }) {
    const games = useAnswer(() => helper.ask("games", {}), []);
    const chosen = games?.find(game => game.name === name);
    if (chosen) return <Stage key={chosen.name} game={chosen} />;
    return (
        <main class="page">
            <h1>{say("Games", "Игры")}</h1>
            <p class="lead">
                {say(
                    "Each is a short program in the same language as yours. Play it, then change it.",
                    "Каждая — короткая программа на том же языке, что и ваши. Сыграйте, а потом переделайте.",
                )}
            </p>
            <div class="gallery">
                {games?.map(game => (
                    <a class="card" href={`#games/${game.name}`}>
                        <Cover game={game} />
                        <b>{game.name}</b>
                        <span class="muted">{tell(game.about)}</span>
                    </a>
                ))}
            </div>
        </main>
    );
}

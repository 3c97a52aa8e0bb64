// How one part was judged, for its author or for the teacher.

import { CircleCheck, CircleX, Footprints, Info, Lightbulb, Wand } from "lucide-preact";

import type { Finding, Problem, Said } from "./core/types";
import { Panels } from "./kit/Board";
import { Button, Note } from "./kit/controls";
import { ProblemNote, Quoting } from "./kit/failure";
import { percent, say, tell } from "./kit/words";
import { Output } from "./student/Outcome";

function problemOf({ json: [en, ru], line }: Said, isWarning: boolean): Problem {
    return {
        isWarning,
        message: { en: en.message, ru: ru.message },
        hint: en.hint && ru.hint ? { en: en.hint, ru: ru.hint } : null,
        place: line === null ? null : { line, from: 0, to: 0 },
        mend: null,
    };
}

interface Props {
    finding: Finding;
    /** Steps through the program on the failing case. */
    onStep?: (setting: { rows: string[]; input: string }) => void;
}

export function Judgement({ finding, onStep }: Props) {
    const { isAccepted, example, diagnosis, passed, cases } = finding;
    const Icon = isAccepted ? CircleCheck : CircleX;
    const error = example?.failure ?? finding.error;
    const { field = [], input }: { field?: string[]; input?: string } = Object.fromEntries(example?.facts ?? []);
    const facts = [
        finding.dialect && `${say("Language:", "Язык:")} ${tell(finding.dialect[1])}`,
        finding.input_layout && `${say("Input:", "Ввод:")} ${tell(finding.input_layout)}`,
        finding.answer_layout && `${say("Answer:", "Ответ:")} ${tell(finding.answer_layout)}`,
        ...finding.assumptions.map(({ word, meaning }) => (word ? `\`${word}\` — ${tell(meaning)}` : tell(meaning))),
        finding.scoring && tell(finding.scoring),
    ];
    return (
        <div class="stack">
            <div class={`score ${isAccepted ? "good" : "bad"}`}>
                <div class="ring" style={{ "--share": finding.score }}>
                    {percent(finding.score)}
                </div>
                <div>
                    <h2 class="verdict">
                        <Icon aria-hidden /> {tell(finding.verdict)}
                    </h2>
                    <p class="muted">
                        {say(`Tests passed: ${passed} of ${cases}`, `Пройдено тестов: ${passed} из ${cases}`)}
                    </p>
                </div>
            </div>
            {diagnosis && (
                <Note tone="warn" icon={Lightbulb}>
                    <b>{tell(diagnosis.title)}</b>
                    <p>
                        <Quoting text={tell(diagnosis.advice)} />
                    </p>
                </Note>
            )}
            {error && <ProblemNote problem={problemOf(error, false)} />}
            {example && (
                <>
                    <h3>
                        <Quoting text={tell(example.title)} />
                    </h3>
                    <Panels panels={example.panels} side={104} />
                    <Output text={example.output} />
                </>
            )}
            {onStep && input !== undefined && (
                <Button icon={Footprints} look="main" onClick={() => onStep({ rows: field, input })}>
                    {say("Step through this case", "Разобрать этот случай по шагам")}
                </Button>
            )}
            {finding.mends.map(({ line, message }) => (
                <Note tone="plain" icon={Wand}>
                    <b>{say(`line ${line}`, `строка ${line}`)}</b> <Quoting text={tell(message)} />
                </Note>
            ))}
            {finding.warnings.map(warning => (
                <ProblemNote problem={problemOf(warning, true)} />
            ))}
            {onStep &&
                !finding.error &&
                finding.notes.map(({ text }) => (
                    <Note tone="plain" icon={Info}>
                        <Quoting text={tell(text)} />
                    </Note>
                ))}
            <ul class="facts">
                {facts.map(
                    fact =>
                        fact && (
                            <li>
                                <Quoting text={fact} />
                            </li>
                        ),
                )}
            </ul>
        </div>
    );
}

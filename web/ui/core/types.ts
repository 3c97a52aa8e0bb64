// The JSON that passes between the page and web/src. Names in snake case come straight from the core's own types.

export type Lang = "en" | "ru";
export type Text = Record<Lang, string>;
/** Bottom row first. */
export type Grid = { digit: number; is_marked: boolean }[][];

export interface Panel {
    title: Text;
    caption: Text | null;
    grid: Grid | null;
    text: string | null;
}

export interface Problem {
    isWarning: boolean;
    message: Text;
    hint: Text | null;
    /** Offsets count UTF-16 units, as the editor does. */
    place: { line: number; from: number; to: number } | null;
    mend: { from: number; to: number; insert: string }[] | null;
}

export interface Program {
    name: string;
    text: string;
}

export interface Findings {
    dialect: string | null;
    /** The title of that dialect. */
    reading: Text | null;
    problems: Problem[];
}

export interface Vocabulary {
    dialect: string;
    keywords: string[];
    builtIns: { name: string; usage: string | null; about: Text | null }[];
}

export interface TaskFacts {
    title: Text;
    statement: string | null;
    parts: { part: number; title: Text; weight: number; cases: number; samples: Panel[][] }[];
    gate: number;
    warnings: Problem[];
}

/** As in the replay page. A step is its line, then three numbers for each change. */
export type Recording = [
    { width: number; field: string; strings: string[]; calls: [name: string, line: number][][]; output: string },
    number[][],
];

export interface Ran {
    output: string;
    /** The run got as far as `output`, and needs one more typed line. */
    wantsInput: boolean;
    hasFailed: boolean;
    verdict: Text | null;
    panels: Panel[];
    lines: Text[];
    problems: Problem[];
    recording: Recording | null;
    leftOut: number;
}

export interface Said {
    /** In English and in Russian. */
    json: [SaidIn, SaidIn];
    line: number | null;
}

interface SaidIn {
    message: string;
    hint: string | null;
}

export interface Finding {
    part: number;
    verdict: Text;
    isAccepted: boolean;
    score: number;
    scoring: Text | null;
    passed: number;
    cases: number;
    digest: string;
    work: { path: string; file: string; text: string } | null;
    dialect: [name: string, title: Text] | null;
    input_layout: Text | null;
    answer_layout: Text | null;
    mends: { line: number; message: Text }[];
    assumptions: { word: string | null; meaning: Text }[];
    warnings: Said[];
    error: Said | null;
    diagnosis: { title: Text; advice: Text } | null;
    example: { title: Text; panels: Panel[]; failure: Said | null; output: string; facts: [string, unknown][] } | null;
    notes: { text: Text }[];
}

export type Happening =
    | { entered: string }
    | { said: Text }
    | { printed: string }
    | { field: Grid }
    | { panels: Panel[] }
    | { problem: Problem }
    | { saved: [name: string, text: string] };

export interface Transcript {
    happenings: Happening[];
    field: Grid | null;
    /** Inside a block, what the next line should start with. */
    indent: string | null;
    wantsInput: boolean;
    hasLeft: boolean;
}

export interface GameEntry extends Program {
    about: Text;
    options: string[];
}

export interface Picture {
    width: number;
    height: number;
    /** Those that are not blank. */
    cells: [x: number, y: number, sign: string, colour: number, background: number][];
}

export interface Frame {
    picture: Picture;
    milliseconds: number;
    hasEnded: boolean;
    problem: Problem | null;
    printed: string;
}

export interface Battle {
    /** What `sharik arena --json` prints. */
    results: {
        bots: {
            name: string;
            file: string;
            worth: number;
            wins: number;
            errors: number;
            wasted: number;
            first_error: SaidIn | null;
        }[];
    };
    leftOut: [file: string, Problem][];
    log: string | null;
    page: string;
}

export interface Decision {
    student: string;
    part: number | null;
    score: number | null;
    comment: string | null;
    lift_gate: boolean | null;
    of: string | null;
}

export interface Ownership {
    path: string;
    student: string;
    part: number | null;
}

export interface Decisions {
    decision: Decision[];
    file: Ownership[];
}

/** Everything that decides whose file is which part, and how it is judged. */
export interface Pile {
    paths: string[];
    /** A teacher's TOML. */
    config: string;
    roster: string;
    owners: Ownership[];
}

export interface Plan {
    /** How many the task has. */
    parts: number;
    students: { name: string }[];
    files: { path: string; student: string | null; parts: number[]; reason: string }[];
    review: { student: string; message: string; pending: boolean }[];
}

export interface Settled {
    finding: Finding;
    standing: "judged" | "pending" | "absent" | "decided";
    score: number;
    isSolved: boolean;
    shutBy: number | null;
    /** Its place among the decisions. */
    decision: number | null;
}

export interface Marked {
    name: string;
    group: string | null;
    points: number;
    isPending: boolean;
    mark: string | null;
    parts: Settled[];
}

export interface ReviewEntry {
    student: number | null;
    part: number | null;
    text: Text;
    isPending: boolean;
    stake: number;
}

export interface Class {
    maxPoints: number;
    meanPoints: number;
    givesMarks: boolean;
    parts: [part: number, title: Text][];
    students: Marked[];
    /** The highest stake first. */
    review: ReviewEntry[];
    mistakes: [title: Text, count: number][];
    copies: { students: [number, number]; part: number; percent: number; lines: [number[], number[]] }[];
    /** The places of the decisions that fit nobody in this class. They are left out of everything. */
    orphans: number[];
}

type Nothing = Record<string, never>;

/** Each is answered by the function of that name in web/src. */
export interface Requests {
    examine(request: { name: string; part: number | null }): Findings;
    examineAlone(request: Program): Findings;
    vocabulary(request: { name: string; dialect: string | null }): Vocabulary;

    sample(request: { part: number | null; seed: number }): { rows: string[]; input: string };
    solve(request: { part: number; rows: string[]; input: string }): { panels: Panel[]; answer: Text };
    play(request: { rows: string[]; from: readonly number[]; to: readonly number[] }): {
        step: string;
        frames: Grid[];
        popped: number;
    };

    task(request: { config: string }): TaskFacts;
    handout(request: { config: string }): [path: string, text: string][];
    programs(request: Nothing): { part: number | null; extension: string; text: string }[];
    run(request: {
        name: string;
        part: number | null;
        rows: string[];
        input: string;
        typed: string[];
        isTraced: boolean;
        lang: Lang;
    }): Ran;
    check(request: { part: number }): Finding;
    repl(request: { lines: string[]; typed: string[] }): Transcript;

    games(request: Nothing): GameEntry[];
    cover(request: { name: string; lang: Lang }): Picture;
    startGame(request: { program: Program; options: string[]; seed: number; lang: Lang }): Frame;
    nextFrame(request: { pressed: string[]; held: string[] }): Frame;
    bots(request: Nothing): Program[];
    arena(request: { bots: string[]; rounds: number; lang: Lang }): Battle;

    text(request: { path: string }): string;
    decisions(request: { path: string }): Partial<Decisions>;
    plan(request: { pile: Pile; lang: Lang }): Plan;
    retry(request: { pile: Pile; student: number; part: number; path: string; text: string }): Finding;
    worksheet(request: { pile: Pile; decisions: Decisions; path: string; lang: Lang }): {
        text: string;
        warnings: Problem[];
    };
    settle(request: { pile: Pile; decisions: Decisions }): Class;
}

export type Report = "csv" | "json" | "pages" | "decisions";

/** Requests that are answered with bytes. */
export interface Downloads {
    zip: Nothing;
    /** A paper. The page does not look inside, since its numbers may not fit JavaScript's. */
    mark: { pile: Pile; student: number; replays: Lang[]; broken: number[] };
    report: { pile: Pile; decisions: Decisions; report: Report; lang: Lang };
}

//! Gold Battle, through the command.

use std::path::{Path, PathBuf};
use std::process::Output;

use assert_cmd::cargo::cargo_bin_cmd;
use serde_json::{Value, json};
use tempfile::TempDir;

/// Never earns, and never dies on its own.
const IDLE: &str = "function idle() { return heal(); }";

fn fixture(name: &str) -> PathBuf {
    Path::new(env!("CARGO_MANIFEST_DIR")).join("tests/fixtures/arena").join(name)
}

/// A folder of bots, in which the command runs.
struct Folder(TempDir);

impl Folder {
    fn with(files: &[(&str, &str)]) -> Self {
        let folder = TempDir::new().unwrap();
        files.iter().for_each(|(name, text)| std::fs::write(folder.path().join(name), text).unwrap());
        Self(folder)
    }

    fn run(&self, flags: &str) -> Output {
        let mut command = cargo_bin_cmd!("sharik");
        let lang = (!flags.contains("--lang")).then_some("--lang=en");
        command.current_dir(self.0.path()).arg("arena").args(lang).args(flags.split_whitespace()).output().unwrap()
    }

    fn printed(&self, flags: &str) -> String {
        let output = self.run(flags);
        assert!(output.status.success(), "{}", String::from_utf8_lossy(&output.stderr));
        String::from_utf8(output.stdout).unwrap()
    }

    fn json(&self, flags: &str) -> Value {
        serde_json::from_str(&self.printed(&format!("{flags} --json"))).unwrap()
    }

    fn read(&self, name: &str) -> String {
        std::fs::read_to_string(self.0.path().join(name)).unwrap()
    }
}

fn bot<'a>(results: &'a Value, name: &str) -> &'a Value {
    let found = results["bots"].as_array().unwrap().iter().find(|bot| bot["name"] == name);
    found.unwrap_or_else(|| panic!("{name} is not in {results}"))
}

/// One round of the bot called `tried` against an idle one.
fn against_idle(file: &str, text: &str) -> Value {
    let results = Folder::with(&[(file, text), ("idle.js", IDLE)]).json(". --rounds 1");
    bot(&results, "tried").clone()
}

#[test]
fn the_contests_rounds_are_reproduced() {
    let rounds = std::fs::read_to_string(fixture("rounds.jsonl")).unwrap();
    assert_eq!(rounds.lines().count(), 21);
    for (seed, line) in rounds.lines().enumerate() {
        let expected: Value = serde_json::from_str(line).unwrap();
        let worths = expected["worth"].as_object().unwrap();
        let mut command = cargo_bin_cmd!("sharik");
        command.args(["arena", "--rounds=1", "--json", &format!("--seed={seed}")]);
        let output = command.args(worths.keys().map(|name| fixture(&format!("{name}.js")))).output().unwrap();
        let results: Value = serde_json::from_slice(&output.stdout).unwrap();
        assert_eq!(results["turns"], expected["turns"], "{line}");
        worths.iter().for_each(|(name, worth)| assert_eq!(&bot(&results, name)["worth"], worth, "{name} in {line}"));
    }
}

#[test]
fn a_seed_gives_one_result_at_any_jobs_and_in_any_order() {
    let folder = Folder::with(&[]);
    let alone = folder.printed("gambler sentry vulture --rounds 7 --seed 5 --json --jobs 1");
    assert_eq!(alone, folder.printed("vulture gambler sentry --rounds 7 --seed 5 --json --jobs 3"));
    let worth = |results: &Value| bot(results, "gambler")["worth"].clone();
    assert_ne!(worth(&serde_json::from_str(&alone).unwrap()), worth(&folder.json("gambler sentry vulture --rounds 7")));
}

#[test]
fn the_bundled_bots_lose_no_turns() {
    let results = Folder::with(&[]).json("--rounds 3");
    let bots = results["bots"].as_array().unwrap();
    assert_eq!(bots.len(), std::fs::read_dir(concat!(env!("CARGO_MANIFEST_DIR"), "/programs/bots")).unwrap().count());
    assert!(bots.iter().all(|bot| bot["errors"] == 0 && bot["wasted"] == 0), "{results}");
    assert!(bots.is_sorted_by(|one, other| one["worth"].as_f64() >= other["worth"].as_f64()));
}

#[test]
fn a_bad_turn_costs_that_turn_alone() {
    let hazards = [
        "while (true) {}",
        "for (;;) try { while (true) {} } catch (error) {}",
        "(function again() { again(); })()",
        "let text = 'ab'; for (;;) text += text;",
        "storage.hoard = []; for (;;) storage.hoard.push([turn()]);",
        "new Array(1e9).fill(0)",
        "for (;;) console.log('flood'.repeat(1000));",
        "/(a*)*b/.test('a'.repeat(50))",
        "others.sort(() => { throw 1; }), others.forEach(() => null.x)",
        "eval('1')",
        "missing()",
    ];
    for hazard in hazards {
        let text = format!(
            "function tried(me, others, storage) {{\n\
                 storage.calls = (storage.calls || 0) + 1;\n\
                 if (turn() == 3) {{ {hazard} }}\n\
                 return storage.calls <= 10 ? farm() : heal();\n\
             }}"
        );
        let tried = against_idle("tried.js", &text);
        assert_eq!((&tried["worth"], &tried["errors"]), (&json!(45), &json!(1)), "{hazard}: {tried}");
        assert_eq!((&tried["first_error"]["turn"], &tried["first_error"]["line"]), (&json!(3), &json!(3)), "{hazard}");
    }
}

#[test]
fn a_bot_that_keeps_too_much_starts_afresh() {
    let text = "function tried(me, others, storage) {
        if (turn() < 30) (storage.hoard ??= []).push('x'.repeat(1500000));
        return turn() == 1000 ? farm() : heal();
    }";
    let tried = against_idle("tried.js", text);
    assert_eq!((&tried["worth"], &tried["errors"]), (&json!(5), &json!(1)), "{tried}");
    assert!(tried["first_error"]["message"].as_str().unwrap().contains("32 MiB"));
}

#[test]
fn forged_and_impossible_moves_are_wasted() {
    let moves = [
        "['farm']",
        "'farm'",
        "({ type: 'farm' })",
        "2 << 16 | 256",
        "farm",
        "[farm()]",
        "({ ...farm() })",
        "/farm/",
        "attack(me.uid)",
        "stun(me.uid)",
        "attack(others[0].uid + 256)",
        "attack(others[0].uid + 0.5)",
        "attack()",
        "upgrade('constructor')",
        "(me.gold = 1e9, turn() < 3 ? upgrade('farm') && null : upgrade('Farm'))",
    ];
    for forged in moves {
        let tried = against_idle("tried.js", &format!("function tried(me, others) {{ return {forged}; }}"));
        assert_eq!((&tried["wasted"], &tried["survival"]), (&json!(1000), &json!(1)), "{forged}: {tried}");
    }
    let rich = against_idle("tried.js", "function tried(me) { me.gold = 1e9; return upgrade('farm'); }");
    assert_eq!(rich["wasted"], 998);
}

#[test]
fn a_bot_changes_only_its_own_copies() {
    let vandal = "function vandal(me, others, storage) {
        shared = storage.shared = 1;
        others.forEach(bot => { bot.hp = 0; bot.worth = 1e9; });
        others.length = 0;
        me.levels.farm = 99; me.hp = 100;
        return farm();
    }";
    let witness = "function witness(me, others, storage) {
        const isClean = typeof shared == 'undefined' && !storage.shared && others[0].worth < 1e9;
        return isClean && turn() <= 10 ? farm() : heal();
    }";
    let results = Folder::with(&[("a.js", vandal), ("b.js", witness)]).json(". --rounds 1");
    assert_eq!((&bot(&results, "vandal")["worth"], &bot(&results, "witness")["worth"]), (&json!(250), &json!(50)));
    assert_eq!(results["turns"], 50);
}

#[test]
fn nothing_passes_from_one_round_to_the_next() {
    let text = "let calls = 0;
        function tried(me, others, storage) {
            storage.calls = ++calls + (storage.calls | 0) + (this.calls = (this.calls | 0) + 1);
            return storage.calls <= 6 ? farm() : heal();
        }";
    let results = Folder::with(&[("tried.js", text), ("idle.js", IDLE)]).json(". --rounds 3 --jobs 1");
    assert_eq!(bot(&results, "tried")["interval"], json!([10, 10]));
}

#[test]
fn the_bot_is_found_in_many_forms_and_dialects() {
    let forms = [
        ("tried.js", "function (me, others, storage) { return turn() < 4 ? farm() : heal(); }"),
        ("tried.js", "_=>turn()<4?farm():heal()"),
        ("x.js", "(function tried(me) { return [heal, farm][+(turn() < 4)](); })"),
        ("x.js", "tried=m=>turn()<4?farm():heal()"),
        ("x.js", "module.exports = function tried(me) { return turn() < 4 ? farm() : heal(); };"),
        ("x.js", "export default function tried(me) { return turn() < 4 ? farm() : heal(); }"),
        (
            "x.js",
            "const tried = (...all) => pick(...all)\nfunction pick(me, o, s) { return s && turn() < 4 ? farm() : heal() }",
        ),
        (
            "x.js",
            "function spare(a) {}\nfunction tried(me, o, s) { s.move ??= farm(); return turn() < 4 ? s.move : heal() }",
        ),
        (
            "x.py",
            "def tried(me, others, storage):\n  storage['n'] = storage.get('n', 0) + 1\n  return farm() if storage['n'] < 4 and me['hp'] > 0 else heal()",
        ),
        (
            "x.m3",
            "функция tried(me, others, storage)\n  если turn() < 4 и me.hp > 0 то вернуть farm()\n  вернуть heal()\nконец",
        ),
        (
            "x.cpp",
            "Move tried(Me me, vector<Other> others, map<string, int>& storage) { return ++storage[\"n\"] < 4 && others[0].hp > 0 ? farm() : heal(); }",
        ),
        (
            "x.java",
            "class X { static Move tried(Me me, List<Other> others, Map<String, Integer> storage) { storage.put(\"n\", storage.getOrDefault(\"n\", 0) + 1); return storage.get(\"n\") < 4 ? farm() : heal(); } }",
        ),
        (
            "x.cs",
            "class X { static Move tried(Me me, List<Other> others) { return turn() < 4 && others.Count == 1 ? farm() : heal(); } }",
        ),
        (
            "x.pas",
            "function tried(me: TMe; others: array of TOther): TMove;\nbegin\n  if (turn < 4) and (me.HP > 0) then Result := farm else Result := heal;\nend;\nbegin end.",
        ),
    ];
    for (file, text) in forms {
        let tried = against_idle(file, text);
        assert_eq!((&tried["worth"], &tried["errors"]), (&json!(15), &json!(0)), "{text}: {tried}");
    }
}

#[test]
fn a_broken_bot_is_named_and_the_others_play() {
    let files =
        [("a.js", IDLE), ("b.js", IDLE), ("broken.js", "function broken() {\n  return farm(;\n}"), ("empty.js", "")];
    let folder = Folder::with(&files);
    let results = folder.json(". --rounds 1");
    assert_eq!(
        (bot(&results, "idle#2")["wasted"].clone(), results["left_out"][0]["error"]["line"].clone()),
        (json!(0), json!(2))
    );
    assert!(folder.printed(". --rounds 1").contains("empty.js did not play: the file has no function"));
    assert_eq!(folder.run("a.js broken.js").status.code(), Some(1));
}

#[test]
fn a_tournament_takes_from_2_to_100_bots() {
    let names: Vec<_> = (0..100).map(|number| format!("{number}.js")).collect();
    let folder = Folder::with(&names.iter().map(|name| (name.as_str(), "_=>farm()")).collect::<Vec<_>>());
    assert_eq!(folder.json(". --rounds 1")["bots"].as_array().unwrap().len(), 100);
    for wrong in [". farmer", "1.js", "1.js missing.js", "--rounds 0", "--log nobody", "--rounds 2 --show-round 3"] {
        assert_eq!(folder.run(wrong).status.code(), Some(2), "{wrong}");
    }
}

#[test]
fn the_leaderboard_counts_wins_kills_and_ties() {
    let killer = "function killer(me, others) { return attack(others[0].uid); }";
    let results = Folder::with(&[("a.js", killer), ("prey.js", "_=>farm()")]).json(". --rounds 2");
    let figures =
        |name| ["worth", "wins", "kills", "survival", "level_with_next"].map(|key| bot(&results, name)[key].clone());
    assert_eq!(json!([figures("prey"), figures("killer")]), json!([[75, 2, 0, 0, false], [38, 0, 2, 1, false]]));

    let twins = Folder::with(&[]).printed("farmer farmer --rounds 2");
    assert_eq!(twins.lines().filter(|line| line.contains('≈')).count(), 2, "{twins}");
}

#[test]
fn the_log_has_two_levels() {
    let text =
        "function tried(me) { if (turn() == 1) { console.log('hi\\x1b[2J'); return upgrade('farm'); } return farm(); }";
    let folder = Folder::with(&[("tried.js", text), ("idle.js", IDLE)]);
    let words = |flags| -> Vec<String> {
        folder.printed(flags).lines().map(|line| line.split_whitespace().collect::<Vec<_>>().join(" ")).collect()
    };
    let moves = words(". --rounds 1 --log tried");
    assert_eq!([&moves[2], &moves[4], &moves[53]], ["1 upgrade farm", "2 farm", "51 farm; died"]);
    assert!(moves[3].starts_with("> hi") && !moves[3].contains('\x1b'));
    assert_eq!(words(". --rounds 1 --log tried.js --log-level full")[4], "2 98 0 22 7 0/0/0/1 farm");
    assert_eq!(folder.json(". --rounds 1 --log tried --log-level full")["log"]["turns"][1]["gold"], 22);
}

#[test]
fn users_text_stays_text_in_the_reports() {
    let folder = Folder::with(&[
        ("=1+1.js", "_=>{throw '<script>'}"),
        ("b.js", "b=_=>turn()<2&&Math.random()<.5?farm():heal()"),
    ]);
    folder.printed(". --rounds 8 --csv en.csv --html page.html");
    folder.printed(". --rounds 8 --csv ru.csv --lang ru");
    let (english, russian, page) = (folder.read("en.csv"), folder.read("ru.csv"), folder.read("page.html"));
    assert!(english.starts_with("\u{feff}rank,bot,worth") && english.contains("2,_1_1,0,"), "{english}");
    let figures = |csv: &str| csv.split_once('\n').unwrap().1.to_owned();
    assert_eq!(figures(&russian), figures(&english).replace(',', ";").replace('.', ","));
    assert_eq!(page.matches("<polyline").count(), 4);
    assert!(!page.contains("<script") && page.contains("script") && !page.contains("://"));
}

//! Slips of the pen: what each is mended to, what is left alone, and that a mend never changes a score.

use std::fs;
use std::path::Path;
use std::process::{Command, Output};

use serde_json::Value;

fn sharik(folder: &Path, arguments: &[&str]) -> Output {
    let mut command = Command::new(env!("CARGO_BIN_EXE_sharik"));
    command.current_dir(folder).args(["--lang", "en"]).args(arguments).output().unwrap()
}

fn folder_of(files: &[(&str, &str)]) -> tempfile::TempDir {
    let folder = tempfile::tempdir().unwrap();
    for (name, text) in files {
        let path = folder.path().join(name);
        fs::create_dir_all(path.parent().unwrap()).unwrap();
        fs::write(path, text).unwrap();
    }
    folder
}

fn text(bytes: &[u8]) -> String {
    String::from_utf8_lossy(bytes).into_owned()
}

/// The entry for one part of a lone hand-in, and the whole review list as text.
fn graded(name: &str, program: &str, part: usize, more: &[&str]) -> (Value, String) {
    let folder = folder_of(&[(name, program), ("strict.toml", "repair = false\n")]);
    let done = sharik(folder.path(), &[&["grade", name, "--json", "--part", &part.to_string()], more].concat());
    let report: Value = serde_json::from_slice(&done.stdout).unwrap_or_else(|_| panic!("{}", text(&done.stderr)));
    let parts = report["students"][0]["parts"].as_array().unwrap();
    (parts.iter().find(|entry| entry["part"] == part).unwrap().clone(), report["review"].to_string())
}

/// In each fixture `⟦was→now⟧` is a slip and its mend. All else must stay as it is.
#[test]
fn each_slip_gets_its_mend_and_nothing_else_changes() {
    let fixtures = Path::new(env!("CARGO_MANIFEST_DIR")).join("tests/fixtures/mending");
    let mut faults = Vec::new();
    for entry in fs::read_dir(fixtures).unwrap() {
        let path = entry.unwrap().path();
        let (name, marked) = (path.file_name().unwrap().to_str().unwrap(), fs::read_to_string(&path).unwrap());
        let side = |side: usize| -> String {
            let pieces = marked.split(['⟦', '⟧']).enumerate();
            pieces.map(|(at, piece)| if at % 2 == 0 { piece } else { piece.split('→').nth(side).unwrap() }).collect()
        };
        let done = sharik(folder_of(&[(name, &side(0))]).path(), &["check", "--fix", name]);
        let said = text(&done.stderr);
        if text(&done.stdout) != side(1) || !done.status.success() || said.contains("is not valid") {
            faults.push(format!("{name}:\n{}{}", text(&done.stdout), said.lines().last().unwrap_or("")));
        }
    }
    assert!(faults.is_empty(), "{}", faults.join("\n\n"));
}

/// Each program follows a line `=== NAME [INPUT]`, and each file beside it a line `--- NAME`.
#[test]
fn programs_that_were_never_run_give_their_answer() {
    let programs =
        fs::read_to_string(Path::new(env!("CARGO_MANIFEST_DIR")).join("tests/fixtures/never_run.txt")).unwrap();
    let mut faults = Vec::new();
    for section in programs.split("\n=== ").skip(1) {
        let section = format!("{section}\n");
        let mut files: Vec<_> = section.split("\n--- ").map(|file| file.split_once('\n').unwrap()).collect();
        let (name, input) = files[0].0.split_once(' ').unwrap_or((files[0].0, "0 0"));
        files[0].0 = name;
        let flags = ["run", name, "--rows", "553235/112251/452453/144323/351431/144244", "--input", input, "--json"];
        let report: Value = serde_json::from_slice(&sharik(folder_of(&files).path(), &flags).stdout).unwrap();
        let said = format!("{} {}", report["output"].as_str().unwrap_or(""), report["result"]);
        if !report["error"].is_null() || !said.split(|sign: char| !sign.is_ascii_digit()).any(|number| number == "42") {
            faults.push(format!("{name}: {said} {}", report["error"]));
        }
    }
    assert!(programs.contains("\n=== ") && faults.is_empty(), "{}", faults.join("\n"));
}

const EVERY_CELL: &str = "for x in range(size_x):\n    for y in range(size_y):\n        pop(x, y)\n";

#[test]
fn a_mend_is_listed_and_can_be_turned_off() {
    let slipped = EVERY_CELL.replace("(size_y):", "(size_y)");
    let (result, _) = graded("a.py", &slipped, 3, &[]);
    let repair = &result["repairs"][0];
    assert_eq!((&result["verdict"], &result["dialect"]), (&"accepted".into(), &"python".into()));
    assert_eq!((&repair["line"], &repair["column"], &repair["now"]), (&2.into(), &27.into(), &":".into()));
    assert_eq!(graded("a.py", &slipped, 3, &["--config", "strict.toml"]).0["verdict"], "syntax-error");
}

#[test]
fn a_step_left_as_prose_waits_for_the_teacher() {
    for program in [
        EVERY_CELL.replace("size_x", "1") + "и так далее аналогично для остальных столбцов\n",
        EVERY_CELL.replace("pop(x, y)", "лопаем найденную комбинацию"),
        EVERY_CELL.replace("size_x", "1") + "...\n",
        EVERY_CELL.replace("size_x", "1") + "... аналогично для x\n",
    ] {
        let (result, review) = graded("a.py", &program, 3, &[]);
        assert_eq!(result["pending"], true, "{result}");
        assert!(review.contains(program.lines().last().unwrap().trim()), "{review}");
    }
}

#[test]
fn the_cases_choose_between_equally_small_mends() {
    let program = EVERY_CELL.replace("range(size_x)", "range(width)");
    let (result, _) = graded("a.py", &format!("width = (size_x + size_x // 2\n{program}"), 3, &[]);
    assert_eq!((&result["verdict"], &result["repairs"][0]["column"]), (&"accepted".into(), &25.into()), "{result}");
}

#[test]
fn a_name_from_an_earlier_part_is_no_misspelling() {
    let later = "def sweet(x):\n    return x\nfor x in range(size_x):\n    sweep(sweet(x))\n";
    let earlier = "def sweep(x):\n    for y in range(size_y):\n        pop(x, y)\n";
    let folder = folder_of(&[("Ann/part2.py", earlier), ("Ann/part3.py", later)]);
    let report: Value = serde_json::from_slice(&sharik(folder.path(), &["grade", "Ann", "--json"]).stdout).unwrap();
    let result = &report["students"][0]["parts"][2];
    assert_eq!((&result["verdict"], result["repairs"].as_array().unwrap().len()), (&"accepted".into(), 0));
}

#[test]
fn run_mends_and_warns() {
    let done = sharik(folder_of(&[("a.py", "if 2 => 3\n    print(1)\nelse:\n    print(2\n")]).path(), &["run", "a.py"]);
    assert_eq!((text(&done.stdout).trim(), text(&done.stderr).matches("warning:").count()), ("2", 3));
}

#[test]
fn check_takes_folders_and_shows_the_slips_before_an_error() {
    let folder =
        folder_of(&[("work/a.py", "if True\n    print(1 +)\n"), ("work/more/b.pas", "begin end."), ("work/c.png", "")]);
    let done = sharik(folder.path(), &["check", "work"]);
    assert_eq!((done.status.code(), text(&done.stdout).lines().count()), (Some(1), 2));
    assert!(text(&done.stderr).contains("write `if True:`"), "{}", text(&done.stderr));
    assert_eq!(sharik(folder.path(), &["check", "--fix", "work"]).status.code(), Some(2));
}

#[test]
fn the_search_gives_up_within_its_budget() {
    let done = sharik(folder_of(&[("a.cpp", &"int main() { x = (1 }\n".repeat(2000))]).path(), &["check", "a.cpp"]);
    assert_eq!(done.status.code(), Some(1));
}

#[test]
fn a_loop_that_may_have_lost_its_semicolon_goes_to_the_teacher() {
    let program = "int main() {\n  int n = 0;\n  while (++n < size_x * size_y)\n  pop(0, 0);\n}\n";
    let (part, review) = graded("part3.cpp", program, 3, &[]);
    assert_eq!(part["pending"], true);
    assert!(review.contains("a `;` may be lost"), "{review}");
}

#[test]
fn a_wrapped_operand_is_no_step_number() {
    let program = "1. for x from 0 to size_x - 1:\n2.     for y from 0 to size_y - 1:\n3.         if get(x, y) !=\n0: pop(x, y)\n";
    assert_eq!(graded("part3.txt", program, 3, &[]).0["verdict"], "accepted");
}

#[test]
fn a_lifted_rule_is_listed_and_excuses_no_bad_index() {
    let counting = "n = 0\ndef clear(x, y):\n    n += pop(x, y)\n".to_owned() + &EVERY_CELL.replace("pop", "clear");
    let (result, _) = graded("a.py", &counting, 3, &[]);
    assert_eq!((&result["verdict"], &result["repairs"][0]["line"]), (&"accepted".into(), &3.into()), "{result}");
    assert_eq!(graded("a.py", &counting, 3, &["--config", "strict.toml"]).0["verdict"], "runtime-error");
    let (result, _) = graded("a.py", &format!("{counting}[0][2]\n"), 3, &[]);
    assert_eq!((&result["verdict"], &result["error"]["line"]), (&"runtime-error".into(), &7.into()), "{result}");
}

#[test]
fn a_name_with_one_near_meaning_is_no_reason_to_wait() {
    let (result, _) = graded("a.py", &format!("{}prnt(1)\n", EVERY_CELL.replace("size_x", "1")), 3, &[]);
    assert_eq!((&result["verdict"], &result["pending"]), (&"wrong-answer".into(), &false.into()), "{result}");
}

#[test]
fn a_skipped_sentence_makes_a_wrong_program_wait_only_if_it_may_be_a_step() {
    let one_column = |above: &str, inside: &str| {
        let program = format!("{above}\nn = size_y\nx = 0\n{inside}\nдля y от 0 до n - 1:\n    pop(x, y)\nstop()\n");
        graded("a.txt", &program, 3, &[]).0
    };
    for (above, inside, is_pending) in [
        ("n и x из задания 1", "", false),
        ("", "иду снизу вверх по клеткам", false),
        ("", "Лишний раз лопнуть не страшно, это ничего не портит.", false),
        ("", "бежим в 1 сторону пока не край и лопаем", false),
        ("", "ПП ТРИ - см. часть 1", false),
        ("", "Если столбец не пуст то он лопнет весь:", false),
        ("", "Надеюсь правильно", false),
        ("", "лопнуть остальные столбцы", true),
    ] {
        let result = one_column(above, inside);
        assert_eq!((&result["verdict"], &result["pending"]), (&"wrong-answer".into(), &is_pending.into()), "{result}");
    }
}

const COLUMNS: &str = "для x от 0 до size_x - 1:\n    для y от 0 до size_y - 1:\n        pop(x, y)\n";

#[test]
fn talk_that_looks_like_code_is_skipped_above_a_program_and_beside_a_line() {
    for program in [
        format!("№5\nубрать() и откат() не переписываю, они в №3 и №4\n{COLUMNS}"),
        format!("Стрелка a[i] = 1 рисуется квадратиком, скобки f() опускаю.\n\n{COLUMNS}"),
        format!("Обозначения прежние. ∅ пустое множество, |A| число элементов.\n\n{COLUMNS}"),
        format!("Часть вторая\nтот_же описан в первой.\n\n{COLUMNS}"),
        format!("=========== 1 ===========\n{COLUMNS}"),
        COLUMNS.replace("pop(x, y)", "pop(x, y)   % лопаем шарики возле (x,y) сразу"),
        COLUMNS.replace("pop(x, y)", "pop(x, y)   ;; 0 = дырка"),
        format!("{COLUMNS}асимптотика O(WH)\n"),
        COLUMNS.replace("pop(x, y)", "pop(x, y)     (x — столбец, y — строка)"),
        COLUMNS.replace("pop(x, y)", "pop(x, y)   'он есть в условии"),
        COLUMNS.replace("pop(x, y)", "pop(x, y)   ;; 0 это дырка"),
    ] {
        assert_eq!(graded("a.txt", &program, 3, &[]).0["verdict"], "accepted", "{program}");
    }
}

#[test]
fn a_name_that_is_only_compared_with_directions_is_the_given_one() {
    let program = "a = x\nb = y\nif way == up:\n    b += 1\nif way == down:\n    b -= 1\nif way == left:\n    a -= 1\n\
        print(a, b, size_x)\n";
    let flags = ["run", "a.py", "--rows", "123/231/312", "--input", "1 1 left"];
    assert_eq!(text(&sharik(folder_of(&[("a.py", program)]).path(), &flags).stdout).lines().next(), Some("0 1 3"));
}

#[test]
fn a_program_that_does_nothing_waits_only_if_it_was_read_with_a_guess() {
    let idle = COLUMNS.replace("pop(x, y)", "n = get(x, y)");
    assert_eq!(graded("a.txt", &idle, 3, &[]).0["pending"], false);
    assert_eq!(graded("a.txt", &idle.replace("get(x, y)", "get(x, y"), 3, &[]).0["pending"], true);
}

#[test]
fn an_error_says_what_was_expected() {
    for (name, program, message) in [
        ("a.py", "if 1 > 2\n    pass\n", "expected `:`"),
        ("a.cpp", "int main() { int a = 1 return a; }", "expected `;`"),
        ("a.pas", "begin if 1 > 2 writeln end.", "expected `then`"),
    ] {
        let (result, _) = graded(name, program, 3, &["--config", "strict.toml"]);
        assert!(result["error"]["message"].as_str().unwrap().starts_with(message), "{}", result["error"]);
    }
}

#[test]
fn numbers_printed_with_no_blank_are_told_apart() {
    let program = "int main() {\n  int best = 0, bx, by; string bd;\n  vector<int> old;\n  \
        for (int i = 0; i < size_x * size_y; i++) old.push_back(get(i % size_x, i / size_x));\n  \
        for (int x = 0; x < size_x; x++) for (int y = 0; y < size_y; y++) for (string d : {up, down, left, right}) {\n    \
        if (!move(x, y, d)) continue;\n    int s = pop(x + (d == right) - (d == left), y + (d == up) - (d == down));\n    \
        if (s > best) best = s, bx = x, by = y, bd = d;\n    \
        for (int i = 0; i < old.size(); i++) set(i % size_x, i / size_x, old[i]);\n  }\n  cout << bx << by << bd << best;\n}\n";
    assert_eq!(graded("a.cpp", program, 4, &[]).0["verdict"], "accepted");
}

#[test]
fn fifty_lost_brackets_are_closed_at_once() {
    let program = EVERY_CELL.to_owned() + &"        pop(x, y\n".repeat(50);
    let (result, _) = graded("a.py", &program, 3, &[]);
    assert_eq!((&result["verdict"], result["repairs"].as_array().unwrap().len()), (&"accepted".into(), 50));
}

#[test]
fn a_lost_bracket_does_not_hide_a_students_own_word() {
    let program =
        "штука бабах( {\n  для x от 0 до size_x - 1 {\n    для y от 0 до size_y - 1 { pop(x, y) }\n  }\n}\nбабах()\n";
    assert_eq!(graded("a.txt", program, 3, &[]).0["verdict"], "accepted");
}

#[test]
fn an_arrow_in_a_table_stays_beside_one_that_compares() {
    let program = format!(
        "$step = [\"up\" => 0, \"down\" => 1];\n{}",
        COLUMNS.replace("pop(x, y)", "если (x => $step[\"up\"]): pop(x, y)")
    );
    assert_eq!(graded("a.txt", &program, 3, &[]).0["verdict"], "accepted");
}

#[test]
fn one_word_may_head_both_kinds_of_loop() {
    let counted = "loop x [0..size_x-1] {\n    loop y [0..size_y-1] { pop(x, y); }\n}\n";
    let declared = format!(
        "<цикл пока> ::= loop (<выражение>) {{ <команды> }}\n\nn <- 0;\nloop (n < 1) {{ n <- n + 1; }}\n{counted}"
    );
    let flagged = "x <- 0;\nmore <- true;\nloop (more) {\n    more <- false;\n    loop y [0..size_y-1] { pop(x, y); }\n    \
        x <- x + 1;\n    if (x < size_x) { more <- true; }\n}\n";
    for program in [&declared, flagged] {
        assert_eq!(graded("a.txt", program, 3, &[]).0["verdict"], "accepted", "{program}");
    }
}

#[test]
fn endless_recursion_gets_its_score() {
    let (result, _) = graded("a.py", "def clear(x):\n    pop(0, 0)\n    clear(x)\nclear(0)\n", 3, &[]);
    assert_eq!((&result["verdict"], &result["pending"]), (&"runtime-error".into(), &false.into()), "{result}");
}

#[test]
fn a_part_that_rests_on_an_absent_one_waits_and_says_so() {
    for (name, program, needed) in [
        ("a.py", EVERY_CELL.replace("pop(x, y)", "pop(x, y) if cell(x, y) else 0"), "cell"),
        ("a.cpp", "int main() { if (lined(0, 0)) pop(0, 0); }\n".to_owned(), "lined"),
        (
            "a.py",
            format!("# max из части 1\n{}", EVERY_CELL.replace("pop(x, y)", "pop(x, y) if max(x, y) < 2 else 0")),
            "max",
        ),
    ] {
        let (result, review) = graded(name, &program, 3, &[]);
        assert_eq!(result["pending"], true, "{result}");
        assert!(
            review.contains(&format!("`{needed}` is not defined in this part; it may come from an earlier")),
            "{review}"
        );
    }
}

#[test]
fn pseudo_code_that_may_be_misread_is_never_failed_in_silence() {
    for (program, cause) in [
        (COLUMNS.replace("pop(x, y)", "n = get(x, y)"), "does nothing of use"),
        (COLUMNS.replace("pop(x, y)", "если get(x, y) = 5: pop([x], 0.5) иначе: pop(x, y)"), "value of the wrong kind"),
        (format!("n = get(0, 1)\n{COLUMNS}"), "one cell wide or high"),
    ] {
        let (_, review) = graded("a.txt", &program, 3, &[]);
        assert!(review.contains(cause), "{program}\n{review}");
    }
}

#[test]
fn a_mixture_is_read_in_the_language_where_it_needs_fewer_mends_and_works() {
    let program =
        "begin\n  w = size_x;\n  for x in range(0, w):\n    for y := 0 to size_y - 1:\n      pop(x, y);\nend.\n";
    let (result, _) = graded("a.txt", program, 3, &[]);
    assert_eq!((&result["verdict"], &result["dialect"]), (&"accepted".into(), &"pseudo".into()), "{result}");
}

#[test]
fn an_error_that_the_layout_of_the_input_caused_is_not_the_one_shown() {
    let program = "a, b = input().split()\nprint(len(int(a), int(b)), size_x)\n";
    let (result, _) = graded("a.py", program, 2, &[]);
    assert!(result["error"]["message"].as_str().unwrap().contains("`len`"), "{}", result["error"]);
}

#[test]
fn a_chain_is_listed_where_its_language_has_none() {
    let test = "get(0, 0) = get(0, 0) = get(0, 0)";
    for (name, program, listed) in [
        ("a.pas", format!("begin if {test} then stop() end."), 1),
        ("a.kum", format!("алг\nнач\n  если {test} то stop() все\nкон\n"), 1),
        ("a.py", format!("if {}: stop()\n", test.replace('=', "==")), 0),
    ] {
        let repairs = graded(name, &program, 3, &[]).0["repairs"].to_string();
        assert_eq!(repairs.matches("read as a chain").count(), listed, "{repairs}");
    }
}

#[test]
fn a_skipped_step_keeps_the_number_that_a_jump_needs() {
    let steps = "1. i = 0\n2. если i >= size_x * size_y, перейти к шагу 6\n3. pop(i div size_y, i mod size_y)\n\
        4. i = i + 1\n5. перейти к шагу 2\n6. теперь всё готово и можно выдавать ответ\n7. stop()\n";
    assert_eq!(graded("a.txt", steps, 3, &[]).0["verdict"], "accepted");
    let (astray, _) = graded("a.txt", &steps.replace("шагу 6", "шагу 10"), 3, &[]);
    assert_eq!(astray["error"]["message"], "there is no step 10 to go to from here");
}

#[test]
fn an_error_after_a_guess_names_the_guess() {
    let program = "for x in range(size_x):\nn = 0\nm = pop(x, 0)\nk = 1\nstop(n + * ] ) ? m)\n";
    let (result, _) = graded("a.py", program, 3, &["--dialect", "python"]);
    assert!(result["error"]["hint"].as_str().unwrap().contains("guess: line 2"), "{result}");
}

#[test]
fn an_answer_may_lose_a_doubled_letter() {
    let folder = folder_of(&[("a.py", "print('posible' if get(0, 0) == 9 else 'imposible')\n")]);
    let done = sharik(folder.path(), &["run", "a.py", "--part", "1", "--rows", "12", "--input", "0 0 right"]);
    assert!(text(&done.stdout).contains("part 1: accepted"), "{}", text(&done.stdout));
}

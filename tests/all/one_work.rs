//! A student's parts are one work: a part may use what another defines.

use std::fs;

use assert_cmd::Command;
use serde_json::Value;

const SWEEP: &str =
    "def sweep():\n    for x in range(size_x):\n        for y in range(size_y):\n            pop(x, y)\n";

/// The report on part 3 of a student with these files.
fn third_part(files: &[(&str, &str)]) -> Value {
    let folder = tempfile::tempdir().unwrap();
    for (name, text) in files {
        fs::write(folder.path().join(name), text).unwrap();
    }
    let mut command = Command::new(env!("CARGO_BIN_EXE_sharik"));
    let output = command.arg("grade").arg(folder.path()).args(["--part", "3", "--json", "--lang", "en"]).output();
    let report: Value = serde_json::from_slice(&output.unwrap().stdout).unwrap();
    report["students"][0]["parts"][0].clone()
}

#[track_caller]
fn assert_accepted(files: &[(&str, &str)]) {
    let part = third_part(files);
    assert_eq!(part["verdict"], "accepted", "{part:#}");
}

#[test]
fn a_function_is_lent_without_the_reading_and_popping_around_it() {
    let earlier = format!("{SWEEP}x, y = map(int, input().split())\nset(x, y, 0)\n");
    assert_accepted(&[("part2.py", &earlier), ("part3.py", "sweep()\n")]);
}

#[test]
fn a_function_named_as_a_built_in_is_lent_whatever_its_head() {
    let later = "для x от 0 до count(size_x):\n    для y от 0 до count(size_y):\n        pop(x, y)\n";
    for earlier in ["function r = count(n)\n    r = n - 1;\nend\n", "Функция «count» (n):\n    вернуть n - 1\n"]
    {
        assert_accepted(&[("part1.txt", earlier), ("part3.txt", later)]);
    }
}

#[test]
fn a_lender_keeps_its_own_language() {
    let earlier = "function last(n: integer): integer;\nbegin\n  Result := n - 1\nend;\nbegin\nend.\n";
    let later = "для x от 0 до last(size_x):\n    для y от 0 до last(size_y):\n        pop(x, y)\n";
    assert_accepted(&[("part1.pas", earlier), ("part3.txt", later)]);
}

#[test]
fn lent_code_keeps_its_own_constants_and_helpers() {
    let earlier =
        "n = size_y\ndef step(x, y):\n    pop(x, y)\ndef column(x):\n    for y in range(n):\n        step(x, y)\n";
    let later = "def step(x):\n    column(x)\nfor n in range(size_x):\n    step(n)\n";
    assert_accepted(&[("part2.py", earlier), ("part3.py", later)]);
}

#[test]
fn a_variable_that_lent_code_changes_is_the_programs_too() {
    let earlier = "int at;\nvoid next() { at++; }\nint main() { at = 5; next(); }\n";
    let later =
        "int at = 0;\nint main() {\n  while (at < size_x * size_y) { pop(at % size_x, at / size_x); next(); }\n}\n";
    assert_accepted(&[("part1.cpp", earlier), ("part3.cpp", later)]);
}

#[test]
fn a_static_method_is_lent_out_of_its_class() {
    let earlier = "class Main {\n  static int cells() { return size_x * size_y; }\n  public static void main(String[] a) { }\n}\n";
    let later = "class Main {\n  public static void main(String[] a) {\n    for (int i = 0; i < cells(); i++) pop(i % size_x, i / size_x);\n  }\n}\n";
    assert_accepted(&[("part1.java", earlier), ("part3.java", later)]);
}

#[test]
fn a_file_beside_the_program_is_imported_in_each_of_the_ways() {
    for later in
        ["import tools\ntools.sweep()\n", "from tools import *\nsweep()\n", "from tools import sweep as go\ngo()\n"]
    {
        assert_accepted(&[("tools.py", SWEEP), ("part3.py", later)]);
    }
}

#[test]
fn an_earlier_parts_own_pop_does_not_replace_the_command() {
    assert_accepted(&[("part2.py", "def pop(x, y):\n    return 0\n"), ("part3.py", &format!("{SWEEP}sweep()\n"))]);
}

#[test]
fn an_earlier_parts_input_is_not_lent() {
    let part =
        third_part(&[("part2.py", "a, b = map(int, input().split())\nc = a + b\n"), ("part3.py", "pop(c, 0)\n")]);
    assert_eq!(part["verdict"], "runtime-error");
    assert!(part["error"]["message"].as_str().unwrap().contains("`c`"), "{part:#}");
}

#[test]
fn an_error_in_lent_code_has_its_line_in_the_lenders_file() {
    let part = third_part(&[("part1.py", "\n\n\ndef broken():\n    return 1 // 0\n"), ("part3.py", "broken()\n")]);
    assert_eq!(part["error"]["line"], 5);
}

#[test]
fn a_lender_may_import_from_another_part() {
    let middle = "from part1 import sweep as go\ndef again():\n    go()\n";
    assert_accepted(&[("part1.py", SWEEP), ("part2.py", middle), ("part3.py", "again()\n")]);
}

#[test]
fn an_earlier_parts_macros_hold_unless_the_name_is_taken() {
    let earlier = "#define rep(i, n) for (int i = 0; i < n; i++)\n#define W 1\nint main() {}\n";
    let later = "int main() {\n  int W = size_x;\n  rep(x, W) rep(y, size_y) pop(x, y);\n}\n";
    assert_accepted(&[("part1.cpp", earlier), ("part3.cpp", later)]);
}

#[test]
fn a_constant_of_another_language_is_not_taken_for_a_lent_name() {
    let earlier = "ok = get(0, 0) > 0\nif ok == true:\n    stop(true)\n";
    assert_accepted(&[("part1.py", earlier), ("part3.py", &format!("{SWEEP}if true:\n    sweep()\n"))]);
}

#[test]
fn a_subroutine_of_an_earlier_part_shares_its_variables() {
    let earlier = "10 INPUT A, B\n20 GOSUB 90\n30 END\n90 R = POP(A, B)\n95 RETURN\n";
    let later = "10 FOR A = 0 TO SIZE_X - 1\n20 FOR B = 0 TO SIZE_Y - 1\n30 GOSUB 90\n40 NEXT B, A\n";
    assert_accepted(&[("part2.txt", earlier), ("part3.txt", later)]);
}

#[test]
fn a_whole_earlier_part_can_be_run_for_its_variables() {
    let earlier = "1. Пусть w = size_x, i = 7.\n2. Вывести w. Конец.\n";
    let later = "1. Пусть i = 0.\n2. Выполнить алгоритм №1.\n3. Для j от 0 до size_y - 1 выполнить pop(i, j).\n\
        4. Увеличить i на 1. Если i < w, вернуться к шагу 2.\n";
    assert_accepted(&[("part1.txt", earlier), ("part3.txt", later)]);
}

#[test]
fn the_cases_settle_how_parameters_are_passed_and_pairs_are_added() {
    let by_reference = "Процедура Дальше(Н)\n Н = Н + 1;\nКонецПроцедуры\nК = 0;\nПока К < size_x * size_y Цикл\n\
        pop(К % size_x, Цел(К / size_x));\n Дальше(К);\nКонецЦикла;\n";
    assert_accepted(&[("part3.txt", by_reference)]);
    let pairs =
        "к = []\nдля x от 0 до size_x - 1:\n  для y от 0 до size_y - 1: к += (x, y)\nдля (a, b) из к: pop(a, b)\n";
    assert_accepted(&[("part3.txt", pairs)]);
}

#[test]
fn a_misspelt_argument_of_a_lent_function_is_mended() {
    let earlier = "def column(x):\n    for y in range(size_y):\n        pop(x, y)\n";
    assert_accepted(&[("part2.py", earlier), ("part3.py", "for index in range(size_x):\n    column(idnex)\n")]);
}

#[test]
fn a_table_named_as_a_built_in_is_lent() {
    let later = "для x от shift[up] до size_x - 1:\n    для y от 0 до size_y - 1:\n        pop(x, y)\n";
    assert_accepted(&[("part1.txt", "shift := {up: 0}\nstop(shift[dir])\n"), ("part3.txt", later)]);
}

#[test]
fn a_part_that_cannot_be_read_lends_what_can_be() {
    let column = "функция столбец(x):\n    для y от 0 до size_y - 1:\n        pop(x, y)\n";
    let later = "для x от 0 до size_x - 1:\n    столбец(x)\n";
    for earlier in [
        format!("{column}ввод x, y\nесли x @@ ?? y:\n    вывод 1\nиначе:\n    вывод ?? 2\n"),
        format!("функция плохая(a):\n    вернуть a @@ ?? 1\n{column}вывод плохая(1)\n"),
    ] {
        assert_accepted(&[("part1.txt", &earlier), ("part3.txt", later)]);
    }
    for (name, earlier) in [
        ("part1.py", format!("def bad(a):\n    return a + * / 1\n{SWEEP}print(1 + * / 2)\n")),
        (
            "part1.java",
            "class A {\n  static int bad( + * / {\n    return 1;\n  }\n  static void sweep() {\n    \
            for (int i = 0; i < size_x * size_y; i++) pop(i % size_x, i / size_x);\n  }\n}\n"
                .to_owned(),
        ),
        (
            "part1.pas",
            "procedure sweep;\nbegin\n  for var i := 0 to size_x * size_y - 1 do pop(i mod size_x, i div size_x);\n\
            end;\nbegin\n  writeln(1 + * / 2);\nend.\n"
                .to_owned(),
        ),
    ] {
        assert_accepted(&[(name, &earlier), ("part3.py", "sweep()\n")]);
    }
}

#[test]
fn a_function_with_an_unreadable_line_is_not_lent_and_the_error_names_the_line() {
    let earlier = format!("{SWEEP}    print(1 + * / 2)\ndef again():\n    sweep()\n");
    for later in ["sweep()\n", "again()\n"] {
        let part = third_part(&[("part1.py", &earlier), ("part3.py", later)]);
        let message = part["error"]["message"].as_str().unwrap();
        assert!(part["pending"] == true && message.contains("`part1.py`, whose line 5"), "{part:#}");
    }
}

#[test]
fn a_guess_in_lent_code_makes_a_failing_borrower_wait() {
    let earlier =
        "def column(x):\n    pop(x, 0)\n    лопнуть остальные клетки столбца\n    return 0\ndef idle(x):\n    pass\n";
    for (called, is_pending) in [("column", true), ("idle", false)] {
        let later = format!("for x in range(size_x):\n    {called}(x)\n");
        assert_eq!(third_part(&[("part1.py", earlier), ("part3.py", &later)])["pending"], is_pending);
    }
}

#[test]
fn the_cases_choose_between_mends_in_lent_code() {
    let earlier = format!("width = (size_x + size_x // 2\n{}", SWEEP.replace("size_x", "width"));
    assert_accepted(&[("part1.py", &earlier), ("part3.py", "sweep()\n")]);
}

#[test]
fn an_earlier_parts_type_aliases_hold() {
    let earlier = "typedef vector<vector<int>> vvi;\nusing ll = long long;\nint main() {}\n";
    let later = "int main() {\n  vvi seen(size_x, vector<int>(size_y, 0));\n  for (ll x = 0; x < size_x; x++)\n    \
        for (ll y = 0; y < size_y; y++) seen[x][y] = pop(x, y);\n}\n";
    assert_accepted(&[("part1.cpp", earlier), ("part3.cpp", later)]);
}

#[test]
fn a_lent_function_near_a_built_ins_name_keeps_its_name() {
    let earlier = "vector<pair<int, int>> fnd(int n) {\n  vector<pair<int, int>> v;\n  \
        for (int i = 0; i < n; i++) v.push_back({i % size_x, i / size_x});\n  return v;\n}\nint main() {}\n";
    let later = "int main() {\n  for (auto c : fnd(size_x * size_y)) pop(c.first, c.secnd);\n}\n";
    assert_accepted(&[("part1.cpp", earlier), ("part3.cpp", later)]);
}

#[test]
fn a_misspelt_call_finds_the_function_of_an_earlier_part() {
    assert_accepted(&[("part2.py", &SWEEP.replace("sweep", "sweep_all")), ("part3.py", "swep_all()\n")]);
}

#[test]
fn a_file_is_imported_by_its_number_under_the_name_that_it_had() {
    assert_accepted(&[("part2.py", SWEEP), ("part3.py", "from zadanie2 import sweep\nsweep()\n")]);
}

#[test]
fn a_short_name_for_a_size_holds_for_all_parts() {
    let earlier = "Обозначим W = size_x - 1, H = size_y - 1. Знак ∀ у меня означает цикл.\n\nstop(нет)\n";
    assert_accepted(&[("part1.txt", earlier), ("part3.txt", "∀ i ∈ [0; W], ∀ j ∈ [0; H]:\n    pop(i, j)\n")]);
}

#[test]
fn a_set_is_lent_though_it_is_named_as_an_input_is() {
    let earlier = "X := {0, ..., size_x - 1}\nY := {0, ..., size_y - 1}\nstop(нет)\n";
    assert_accepted(&[("part1.txt", earlier), ("part3.txt", "∀ i ∈ X:\n    ∀ j ∈ Y:\n        pop(i, j)\n")]);
}

#[test]
fn an_object_is_lent_though_its_methods_act() {
    let earlier = "const game = { hit(x, y) { pop(x, y) } }\nconst first = game.hit(0, 0)\n";
    let later = "for (let x = 0; x < size_x; x++) for (let y = 0; y < size_y; y++) game.hit(x, y)\n";
    assert_accepted(&[("part2.js", earlier), ("part3.js", later)]);
}

#[test]
fn an_answer_is_a_result_if_a_later_part_takes_it() {
    let earlier = "Подпрограмма Ширина():\n    Ответ: size_x\n\nШирина()\n";
    let later = "ш = Ширина()\nдля x от 0 до ш - 1:\n    для y от 0 до size_y - 1:\n        pop(x, y)\n";
    assert_accepted(&[("part2.txt", earlier), ("part3.txt", later)]);
}

#[test]
fn a_kumir_name_with_a_keyword_in_it_is_known_in_later_parts() {
    let earlier = "алг\nнач\nкон\nалг лопнуть всё\nнач\n  цел x, y\n  нц для x от 0 до size_x - 1\n    нц для y от 0 до size_y - 1\n      pop(x, y)\n    кц\n  кц\nкон\n";
    assert_accepted(&[("part2.kum", earlier), ("part3.kum", "алг\nнач\n  лопнуть всё\nкон\n")]);
}

#[test]
fn a_line_that_calls_a_lent_function_is_never_skipped_as_talk() {
    let earlier = "function count_columns():\n    return size_x\n";
    let later =
        "let wide be count_columns()\nfor x from 0 to wide - 1:\n    for y from 0 to size_y - 1:\n        pop(x, y)\n";
    assert_accepted(&[("part1.txt", earlier), ("part3.txt", later)]);
}

#[test]
fn a_last_pause_changes_no_answer() {
    assert_accepted(&[("part2.py", SWEEP), ("part3.py", "import os\nsweep()\nos.system(\"pause\")\n")]);
}

#[test]
fn a_class_may_inherit_the_methods_of_an_earlier_part() {
    let earlier = "using UnityEngine;\npublic class Board : MonoBehaviour {\n  int first = 0;\n  public int Last(int n) => n - 1;\n  \
        public void Column(int x) { for (int y = first; y <= Last(size_y); y++) pop(x, y); }\n  void Start() { stop(1); }\n}\n";
    let later = "using UnityEngine;\npublic class Sweeper : Board {\n  void Start() { for (int x = 0; x <= Last(size_x); x++) Column(x); }\n}\n";
    assert_accepted(&[("part1.cs", earlier), ("part3.cs", later)]);
}

#[test]
fn a_set_that_is_named_as_the_field_is_lent() {
    let earlier = "Поле ≔ {(i, j) | i ∈ [0; size_x−1], j ∈ [0; size_y−1]}\nstop((0, 0) ∈ Поле)\n";
    assert_accepted(&[("part1.txt", earlier), ("part3.txt", "∀ (x, y) ∈ Поле:\n    (x, y) ∈ Поле ⇒ pop(x, y)\n")]);
}

#[test]
fn the_methods_of_a_class_that_only_wraps_a_part_are_lent() {
    let earlier = "public class Match3 {\n  int[] steps = { 0, 1 };\n  int Count(int n) => n - steps[1];\n  \
        public bool CanMove(int x, int y, string dir) { return Count(x) > y; }\n}\n";
    let later = "public void Sweep() {\n  for (int x = steps[0]; x <= Count(size_x); x++) for (int y = 0; y < size_y; y++) pop(x, y);\n}\n";
    assert_accepted(&[("part1.cs", earlier), ("part3.cs", later)]);
}

#[test]
fn an_earlier_table_of_directions_is_not_the_given_direction() {
    let earlier = "STEP = {'up': 1, 'down': -1, 'left': 0}\n";
    let later = SWEEP.replace("pop(x, y)", "pop(x + STEP['up'] + STEP['down'] + STEP['left'], y)") + "sweep()\n";
    assert_accepted(&[("part1.py", earlier), ("part3.py", &later)]);
}

#[test]
fn a_unity_script_lends_its_methods_and_its_enum_of_directions() {
    let earlier = "using UnityEngine;\nenum Dir { up, down }\npublic class One : MonoBehaviour {\n  \
        List<int> Rows() => Enumerable.Range(0, size_y).ToList();\n  void Start() { stop(Rows().Count); }\n}\n";
    let later = "using UnityEngine;\npublic class Three : MonoBehaviour {\n  void Start() {\n    var rows = Rows();\n    \
        for (int x = Dir.up == Dir.down ? 1 : 0; x < size_x; x++) foreach (int y in rows) pop(x, y);\n  }\n}\n";
    assert_accepted(&[("part1.cs", earlier), ("part3.cs", later)]);
}

#[test]
fn a_table_in_capitals_is_lent_though_it_is_named_as_an_input() {
    let later =
        "int main() {\n  for (int x = DIR[1]; x < size_x; x++) for (int y = 0; y < size_y; y++) pop(x, y);\n}\n";
    assert_accepted(&[("part1.cpp", "const int DIR[] = {1, 0};\nint main() {}\n"), ("part3.cpp", later)]);
    let later = SWEEP.replace("pop(x, y)", "pop(x + D['up'], y)") + "sweep()\n";
    let later = format!("sorted([])\n{later}");
    assert_accepted(&[("part1.py", "D = dict(up=0)\n"), ("part2.py", "for d in []: pass\n"), ("part3.py", &later)]);
}

#[test]
fn an_earlier_function_named_as_a_built_in_is_lent_however_it_is_written() {
    let body = "\n    for y from 0 to size_y - 1\n        pop(a, y)\n";
    let calls = |name: &str| format!("for x from 0 to size_x - 1\n    {name}(x)\n");
    assert_accepted(&[("part2.txt", &format!("Function Count(a){body}count(0)\n")), ("part3.txt", &calls("count"))]);
    assert_accepted(&[("part2.txt", &format!("peek(a) {{{body}}}\npeek(0)\n")), ("part3.txt", &calls("peek"))]);
}

#[test]
fn an_earlier_record_is_lent_though_it_is_assigned() {
    let earlier = "struct { int x, y; } at;\nint main() { at.x = get(0, 0); }\n";
    let own = "int main() { for (int i = 0; i < size_x * size_y; i++) { at.x = 0; at = {i / size_y, i % size_y}; pop(at.x, at.y); } }\n";
    assert_accepted(&[("part2.cpp", earlier), ("part3.cpp", own)]);
}

#[test]
fn an_earlier_parts_pascal_types_hold() {
    let earlier =
        "const N = 99;\ntype Row = array[0..N] of integer;\n  Rows = array[0..N] of Row;\nbegin set(0, 0, 0) end.\n";
    let own = "var popped: Rows; x, y: integer;\nbegin\n  for x := 0 to size_x - 1 do for y := 0 to size_y - 1 do\n    \
        popped[x mod 9][y mod 9] := pop(x, y)\nend.\n";
    assert_accepted(&[("part2.pas", earlier), ("part3.pas", own)]);
}

#[test]
fn a_lent_function_may_lose_its_brackets() {
    let earlier = "def cells():\n    return [(x, y) for x in range(size_x) for y in range(size_y)]\n";
    assert_accepted(&[("part2.py", earlier), ("part3.py", "all = cells\nfor x, y in all:\n    pop(x, y)\n")]);
}

#[test]
fn an_earlier_member_is_no_reason_to_leave_out_self() {
    let earlier = "class Board:\n    def __init__(self):\n        self.columns = range(size_x)\n";
    let own = "class Popper(Board):\n    def sweep(self):\n        for x in columns:\n            for y in range(size_y):\n                \
        pop(self.columns[x], y)\nPopper().sweep()\n";
    assert_accepted(&[("part2.py", earlier), ("part3.py", own)]);
}

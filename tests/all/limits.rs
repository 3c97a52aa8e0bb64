//! Both sides of each limit in `docs/limits.md`, and the ways that a program can try to outlast one.

use assert_cmd::Command;

/// The exit status, and all that was printed.
fn run(name: &str, program: impl AsRef<[u8]>, flags: &[&str]) -> (Option<i32>, String) {
    let folder = tempfile::tempdir().unwrap();
    std::fs::write(folder.path().join(name), program).unwrap();
    let done = Command::new(env!("CARGO_BIN_EXE_sharik"))
        .current_dir(&folder)
        .args(["run", "--lang", "en", name])
        .args(flags)
        .output()
        .unwrap();
    (done.status.code(), String::from_utf8_lossy(&[done.stdout, done.stderr].concat()).into_owned())
}

#[track_caller]
fn prints(name: &str, program: &str, expected: &str) {
    let (status, said) = run(name, program, &[]);
    assert!(status == Some(0) && said.trim_end() == expected, "{name}: {status:?}: {said:.600}");
}

#[track_caller]
fn refuses(name: &str, program: &str, flags: &[&str], words: &str) {
    let (status, said) = run(name, program, flags);
    assert!(status == Some(1) && said.contains(words), "{name}: {status:?}: {said:.600}");
    assert!(said.len() < 4000, "{name}: the refusal takes {} bytes", said.len());
}

fn steps_of(python: &str) -> u64 {
    let report: serde_json::Value = serde_json::from_str(&run("a.py", python, &["--json"]).1).unwrap();
    assert!(report["error"].is_null(), "{report}");
    report["steps"].as_u64().unwrap()
}

/// For each grammar, a file name and a program that prints the expression put in place of `@`.
const PRINTERS: [(&str, &str); 8] = [
    ("a.m3", "print(@)\n"),
    ("a.py", "print(@)\n"),
    ("a.js", "console.log(@);\n"),
    ("a.cpp", "#include <iostream>\nint main() { std::cout << (@); }\n"),
    ("a.cs", "class P { static void Main() { Console.WriteLine(@); } }\n"),
    ("a.java", "class P { public static void main(String[] args) { System.out.println(@); } }\n"),
    ("a.pas", "begin writeln(@); end.\n"),
    ("a.kum", "алг\nнач\nвывод @\nкон\n"),
];

#[test]
fn source_size() {
    let sized = |bytes: usize| format!("print(1)\n#{}", "x".repeat(bytes - 10));
    prints("a.py", &sized(512 << 10), "1");
    refuses("a.py", &sized((512 << 10) + 1), &[], "larger than 512 KiB");
}

#[test]
fn nested_brackets() {
    let nested = |depth: usize| format!("{}7{}", "(".repeat(depth), ")".repeat(depth));
    for (name, printer) in PRINTERS {
        prints(name, &printer.replace('@', &nested(100)), "7");
        refuses(name, &printer.replace('@', &nested(2000)), &[], "nested too deeply");
        refuses(name, &printer.replace('@', &nested(50_000)), &[], "nested too deeply");
    }
}

#[test]
fn nested_blocks() {
    let nested = |depth: usize| format!("{}print(7);{}", "if (true) { ".repeat(depth), " }".repeat(depth));
    prints("a.m3", &nested(100), "7");
    refuses("a.m3", &nested(2000), &[], "nested too deeply");
}

#[test]
fn operator_chains() {
    let chain = |operators: usize| format!("1{}", " + 1".repeat(operators));
    for (name, printer) in PRINTERS {
        prints(name, &printer.replace('@', &chain(1000)), "1001");
        refuses(name, &printer.replace('@', &chain(1001)), &[], "more than 1000 operators");
    }
}

#[test]
fn nesting_that_would_make_a_grammar_backtrack_for_ever() {
    let broken = |open: &str, close: &str, depth: usize| format!("{}1 + ;{}", open.repeat(depth), close.repeat(depth));
    refuses("a.m3", &format!("x = {}", broken("new A{", "}", 3)), &[], "expected a value");
    refuses("a.m3", &format!("x = {}", broken("new A{", "}", 40)), &[], "nested too deeply");
    refuses("a.pas", &format!("begin x := {}; end.", broken("new A(", ")", 40)), &[], "nested too deeply");
}

#[test]
fn a_text_past_a_limit_is_not_read_as_another_language() {
    refuses("a.js", &format!("f = {}1", "a => ".repeat(2000)), &[], "nested too deeply");
}

#[test]
fn macros_arrays_and_strings_in_the_c_family() {
    let cpp = |head: &str, value: &str| format!("#include <iostream>\n{head}\nint main() {{ std::cout << {value}; }}");
    let brackets = |depth: usize| cpp("", &format!("{}7{}", "(".repeat(depth - 1), ")".repeat(depth - 1)));
    let macros = |depth: usize| {
        let chain: String = (1..depth).map(|level| format!("#define M{level} M{}\n", level + 1)).collect();
        cpp(&format!("{chain}#define M{depth} 7"), "M1")
    };
    let dimensions = |count: usize| cpp(&format!("int a{};", "[1]".repeat(count)), "7");
    let strings =
        |depth: usize| PRINTERS[4].1.replace('@', &format!("{}7{}", "$\"{".repeat(depth), "}\"".repeat(depth)));
    let holds = |name: &str, program: &dyn Fn(usize) -> String, most: usize| {
        prints(name, &program(most), "7");
        refuses(name, &program(most + 1), &[], "nested too deeply");
    };
    holds("a.cpp", &brackets, 256);
    holds("a.cpp", &macros, 100);
    holds("a.cpp", &dimensions, 32);
    holds("a.cs", &strings, 16);
    let expanded = |kibibytes: usize| {
        cpp(&format!("#define S \"{}\"\nconst char* s = {};", "x".repeat(1022), "S ".repeat(kibibytes)), "7")
    };
    prints("a.cpp", &expanded(2040), "7");
    refuses("a.cpp", &expanded(2049), &[], "more than 2 MiB");
}

#[test]
fn constants() {
    let with = |count: usize| format!("a = [{}]\nprint(7)", (0..count).map(|n| format!("{n}.5,")).collect::<String>());
    prints("a.py", &with(65_500), "7");
    refuses("a.py", &with(65_536), &[], "too large to compile");
}

#[test]
fn a_flood_of_warnings_is_cut_short() {
    let warned = |count: usize| run("a.txt", "Это моя работа по информатике.\n".repeat(count) + "print(7)", &[]).1;
    assert!(!warned(20).contains("more warnings"));
    assert!(warned(5000).contains("4980 more warnings") && warned(5000).len() < 20_000);
}

#[test]
fn a_very_long_line_with_an_error_at_its_end() {
    refuses("a.py", &format!("a = [{}] +\n", "1, ".repeat(30_000)), &[], "a.py:1:900");
    for (name, printer) in PRINTERS {
        refuses(name, &printer.replace('@', &format!("max({}1) + ) ?", "1, ".repeat(30_000))), &[], ":900");
    }
}

#[test]
fn variables_in_one_function() {
    let with = |count: usize| {
        format!(
            "def f():\n{}    return v0\nprint(f())\n",
            (0..count).map(|n| format!("    v{n} = 7\n")).collect::<String>()
        )
    };
    prints("a.py", &with(240), "7");
    refuses("a.py", &with(260), &[], "more than 250 variables");
    prints("a.py", &((0..2000).map(|n| format!("v{n} = {n}\n")).collect::<String>() + "print(v1999)"), "1999");
}

#[test]
fn steps() {
    let program = "total = 0\nfor i in range(1000):\n    total += i\n";
    let taken = steps_of(program);
    assert_eq!(run("a.py", program, &["--max-steps", &taken.to_string()]).0, Some(0));
    refuses("a.py", program, &["--max-steps", &(taken - 20).to_string()], "steps");
}

#[test]
fn memory() {
    prints("a.py", "print(len([0] * 4_000_000))", "4000000");
    for program in [
        "a = [0] * 4_300_000",
        "a = [0] * 10**12",
        "s = 'x'\nwhile True:\n    s += s",
        "a = []\nwhile True:\n    a.append([0] * 1000)",
        "a = list(range(10**12))",
    ] {
        refuses("a.py", program, &[], "more than 64 MiB");
    }
}

#[test]
fn a_typed_array_takes_the_room_of_its_type() {
    let touched = |declaration: &str, count: u32| {
        format!(
            "{declaration}[{count}];\nint main() {{ a[{count} - 1] = 1; for (int i = 0; i < 9; i++) cout << a[{count} - 1]; }}"
        )
    };
    for (declaration, fitting) in [("int a", 16_000_000), ("long long a", 8_000_000), ("bool a", 64_000_000)] {
        prints("a.cpp", &touched(declaration, fitting), "111111111");
        refuses("a.cpp", &touched(declaration, fitting / 8 * 9), &[], "more than 64 MiB");
    }
    let grown = "int main() { vector<int> a; while (a.size() < 13000000) a.push_back(1); cout << a.back(); }";
    prints("a.cpp", grown, "1");
}

#[test]
fn an_array_of_records_takes_the_room_of_those_that_are_used() {
    let cpp = |last: u32| format!("struct P {{ int x, y; }} a[1000000];\nint main() {{ cout << ++a[{last}].x; }}");
    prints("a.cpp", &cpp(200_000), "1");
    refuses("a.cpp", &cpp(999_999), &[], "more than 64 MiB");
    let pascal = "type P = record x, y: integer end;\nvar a: array[1..1000, 1..1000] of P;\nbegin a[9, 9].x := 1; write(a[9, 9].x, a[10, 9].x) end.";
    prints("a.pas", pascal, "10");
}

#[test]
fn garbage_does_not_count() {
    prints("a.py", "for i in range(200):\n    a = [0] * 100_000\nprint(i)", "199");
    let errors =
        "for i in range(700_000):\n    try:\n        1 // 0\n    except ZeroDivisionError:\n        pass\nprint(i)";
    assert_eq!(run("a.py", errors, &["--max-steps", "1000000000"]), (Some(0), "699999\n".to_owned()));
}

#[test]
fn call_depth() {
    let recursion =
        |depth: usize| format!("def down(n):\n    return 0 if n == 0 else 1 + down(n - 1)\nprint(down({depth}))");
    prints("a.py", &recursion(49_990), "49990");
    refuses("a.py", &recursion(50_010), &[], "more than 50000 calls");
}

#[test]
fn output() {
    let flood = |kibibytes: usize| format!("for i in range({kibibytes}):\n    print('x' * 1023)");
    assert_eq!(run("a.py", flood(4096), &[]).0, Some(0));
    let (status, said) = run("a.py", flood(4097), &[]);
    assert!(status == Some(1) && said.contains("printed more than 4096 KiB"));
}

#[test]
fn deep_and_cyclic_values() {
    let deep = |depth: usize, last: &str| {
        format!("a = []\nb = []\nfor i in range({depth}):\n    a = [a]\n    b = [b]\n{last}")
    };
    prints("a.py", &deep(900, "print(a == b, len(str(a)))"), "True 1802");
    for last in ["print(a)", "a == b", "a < b", "{(a, 1)}"] {
        refuses("a.py", &deep(20_000, last), &[], "levels deep");
    }
    prints("a.py", "a = [1]\na.append(a)\nprint(a)", "[1, [...]]");
    refuses("a.py", "a = []\na.append(a)\nb = []\nb.append(b)\na == b", &[], "contains itself");
}

#[test]
fn work_inside_a_built_in_takes_steps() {
    for work in [
        "sum(range(10**15))",
        "sorted([0.5] * 200_000)",
        "'x' * 10**7 in 'y' * 10**7",
        "10**11 in (i for i in range(10**12))",
    ] {
        let (status, said) = run("a.py", work, &["--max-steps", "1000000"]);
        assert!(status == Some(1) && (said.contains("1000000 steps") || said.contains("64 MiB")), "{work}: {said}");
    }
    let doubling = "a = b = [0]\nfor i in range(80):\n    a = [a, a]\n    b = [b, b]\na == b";
    refuses("a.py", doubling, &["--max-steps", "1000000"], "1000000 steps");
}

#[test]
fn a_pass_over_a_long_string_or_a_huge_real_takes_steps() {
    let long = "x".repeat(20_000);
    let java =
        format!("class P {{ public static void main(String[] a) {{ \"{long}\".equalsIgnoreCase(\"{long}\"); }} }}");
    let csharp = "class P { static void Main() { string.Format(\"{0:F2}\", 1e300); } }";
    let cpp = "#include <string>\nint main() { std::to_string(1e300); }";
    let python = "long = 'x' * 50_000\nfor i in range(10):\n    long * 0";
    for (name, program) in [("a.py", python), ("a.java", java.as_str()), ("a.cs", csharp), ("a.cpp", cpp)] {
        prints(name, program, "");
        refuses(name, program, &["--max-steps", "10000"], "10000 steps");
    }
}

#[test]
fn only_scattered_reads_of_a_large_heap_cost_more() {
    for (values, read) in [
        ("list(range(n))", "a[at]"),
        ("list(range(n))", "a[-1 - at]"),
        ("[(i, i) for i in range(n)]", "x, y = a[at]"),
        ("{i: i for i in range(n)}", "a[at]"),
        ("{str(i) for i in range(n)}", "str(at) in a"),
    ] {
        let steps = |size: usize, stride: usize| {
            let setup = format!("n = {size}\na = {values}\n");
            let reads = format!("for i in range(300_000):\n    at = i * {stride} % n\n    {read}");
            (steps_of(&(setup.clone() + &reads)) - steps_of(&setup)) as f64
        };
        let plain = steps(1000, 1);
        assert!(steps(1000, 40_503) < 1.1 * plain, "{read} in a small {values}");
        assert!(steps(400_000, 40_503) > 1.5 * plain, "{read} all over {values}");
        assert!(steps(400_000, 0) < 1.2 * plain, "{read} at one place of {values}");
    }
}

#[test]
fn a_walk_through_a_large_heap_costs_little_more() {
    let walk = |side: usize, rounds: usize| {
        let grid = format!("g = [[0] * {side} for y in range({side})]\n");
        steps_of(&format!(
            "{grid}for r in range({rounds}):\n for y in range({side}):\n  for x in range({side}):\n   g[y][x] += r"
        ))
    };
    assert!(walk(1000, 4) < walk(100, 400) * 12 / 10);
}

#[test]
fn a_cycle_that_keeps_step_with_the_samples_pays_too() {
    let chase = |link: &str| {
        let setup = format!("n = 1 << 18\na = [{link} % n for i in range(n)]\ni = 0\n");
        steps_of(&format!("{setup}for _ in range(4_000_000):\n    i = a[i]"))
    };
    assert!(chase("(i * 1664525 + 1013904223)") > 3 * chase("(i + 1)"));
}

#[test]
fn collecting_a_large_heap_takes_steps() {
    let churn = |kept: usize| {
        let setup = format!("kept = [0] * {kept}\n");
        steps_of(&format!("{setup}for i in range(20_000):\n    a = [0] * 1000")) - steps_of(&setup)
    };
    assert_eq!(churn(10), churn(10_000));
    assert!(churn(3_900_000) > 2 * churn(10));
}

#[test]
fn try_cannot_catch_a_limit() {
    for (body, words) in [("while True: pass", "steps"), ("[0] * 10**12", "MiB"), ("f()", "calls")] {
        let program =
            format!("def f(): f()\ntry:\n    {body}\nexcept:\n    print('caught')\nfinally:\n    print('caught')");
        let (status, said) = run("a.py", program, &["--max-steps", "1000000"]);
        assert!(status == Some(1) && said.contains(words) && !said.starts_with("caught"), "{body}: {said}");
    }
}

#[test]
fn field_size() {
    let folder = tempfile::tempdir().unwrap();
    let status = |width: usize, height: usize| {
        let field = folder.path().join("field.txt");
        std::fs::write(&field, ("0".repeat(width) + "\n").repeat(height)).unwrap();
        run("a.m3", "print(size_x)", &["--field", field.to_str().unwrap()]).0
    };
    assert_eq!([status(1000, 1000), status(1001, 2), status(2, 1001)], [Some(0), Some(2), Some(2)]);
}

#[test]
fn a_binary_file_is_refused() {
    let (status, said) = run("a.m3", (0..5000u32).map(|n| (n * n / 7) as u8).collect::<Vec<_>>(), &[]);
    assert!(status == Some(2) && said.contains("not a text file"), "{said}");
}

#[test]
fn programs_cannot_reach_the_outside() {
    for (name, program) in [
        ("a.py", "open('a.py')"),
        ("a.py", "import os\nos.environ"),
        ("a.py", "import socket\nsocket.socket()"),
        ("a.js", "require('child_process').execSync('ls')"),
        ("a.cs", "class P { static void Main() { File.ReadAllText(\"a.cs\"); } }"),
    ] {
        refuses(name, program, &[], "unsupported:");
    }
}

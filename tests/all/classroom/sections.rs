//! Several parts in one file, and reports.

use quick_xml::escape::escape;

use super::support::{Desk, Graded, MISSING, RIGHT, corpus, right, zip};

const FIRST_THREE: [&str; 5] = [RIGHT, RIGHT, RIGHT, MISSING, MISSING];

fn grade_file(name: &str, contents: impl AsRef<[u8]>) -> Graded {
    Desk::new().put(name, contents).grade(&[name])
}

#[test]
fn headings_divide_a_file() {
    let styles = ["# Часть N", "Задание N.", "# ===== part N =====", "\"\"\"\nTask 3.N\n\"\"\"", "ЧАСТЬ N\n-------"];
    for style in styles {
        let sections = (1..=3).map(|part| format!("{}\n{}\n", style.replace('N', &part.to_string()), right(part)));
        let graded = grade_file("ivanov.txt", format!("Иванов Иван, 9А\n\n{}", sections.collect::<String>()));
        assert_eq!(graded.verdicts(0), FIRST_THREE, "{style}");
        assert_eq!(graded.review(), "", "{style}");
    }
}

#[test]
fn a_later_heading_may_be_careless() {
    for (second, third) in [("# 2)", "# 3)"), ("# вторая", "# Задание 3"), ("# Задане 2", "# третья")]
    {
        let text = format!("# 1 задание\n{}\n{second}\n{}\n{third}\n{}\n", right(1), right(2), right(3));
        assert_eq!(grade_file("ivanov.py", text).verdicts(0), FIRST_THREE, "{second}");
    }
}

#[test]
fn a_second_program_with_no_heading_waits() {
    let first = format!("# Part 1\nx, y, d = input().split()\n{}stop(True)\n", "n = 0\n".repeat(9));
    let second = |text: &str| Desk::new().put("Kim/lab.py", text).grade(&["Kim"]).0["students"][0]["pending"].clone();
    assert_eq!(second(&format!("{first}# ------\nx, y = input().split()\nset(0, 0, 0)\n")), true);
    assert_eq!(second(&format!("{first}input('Press Enter')\n")), false);
}

#[test]
fn a_draft_in_a_report_does_not_spoil_the_program_after_it() {
    let program = format!("x = 0\n{}", right(2));
    let report = format!(
        "## Part 1\n```\n{}\n```\n## Part 2\nA first try:\n```\nx = 0\nstop(x)\n```\nThe final one:\n```\n{program}\n```\n",
        right(1)
    );
    assert_eq!(grade_file("king.md", report).verdicts(0)[..2], [RIGHT, RIGHT]);
}

#[test]
fn a_part_that_came_only_compiled_holds_the_mark() {
    let desk = Desk::new();
    for (student, built) in [("Adams", "part2.exe"), ("Brown", "part2.py.lnk"), ("Clark", "part1.exe")] {
        desk.put(&format!("class/{student}/part1.py"), right(1)).put(&format!("class/{student}/{built}"), "MZ");
    }
    let graded = desk.grade(&["class"]);
    assert_eq!(Vec::from_iter(graded.list("students").iter().map(|student| &student["pending"])), [true, true, false]);
}

#[test]
fn whole_programs_may_follow_each_other() {
    for (student, extension, comment) in
        [("s10", "cs", "// Part N"), ("s06", "js", "/* Часть N */"), ("s12", "pas", "{ Задача N }")]
    {
        let section = |part: usize| {
            format!(
                "{}\n{}\n",
                comment.replace('N', &part.to_string()),
                corpus(&format!("{student}/part{part}.{extension}"))
            )
        };
        let graded = grade_file(&format!("lab3.{extension}"), section(1) + &section(3).replace('\u{feff}', ""));
        assert_eq!(graded.verdicts(0), [RIGHT, MISSING, RIGHT, MISSING, MISSING], "{student}");
    }
}

#[test]
fn a_part_uses_shared_code_and_earlier_functions() {
    let program = "\
def cells():
    return [(x, y) for x in range(size_x) for y in range(size_y)]

# Part 2
SKIP = [0]
def clear(x, y):
    if get(x, y) not in SKIP:
        pop(x, y)
stop(1 // 0)

# Part 3
for x, y in cells():
    clear(x, y)
";
    let graded = grade_file("lab.py", program);
    assert_eq!(graded.verdicts(0), [MISSING, "runtime-error", RIGHT, MISSING, MISSING]);
    assert_eq!(graded.parts(0)[1]["error"]["line"], 9);
}

#[test]
fn headings_do_not_divide_a_file_named_for_its_part() {
    let program = "# Часть 2\ndef clear(x, y):\n    pop(x, y)\n# Часть 3\nfor x in range(size_x):\n    for y in range(size_y):\n        clear(x, y)\n";
    let graded = Desk::new().put("anna/3.py", program).grade(&["anna"]);
    assert_eq!(graded.verdicts(0), [MISSING, MISSING, RIGHT, MISSING, MISSING]);
}

fn markdown_report() -> String {
    let section = |part: usize| {
        let code = right(part);
        let quoted = code.lines().find(|line| line.contains("size_x")).unwrap();
        format!(
            "## Часть {part}\n\nЗдесь я вызываю `get(x, y)`.\n\n```python\n{code}\n```\n\nГлавное:\n\n```\n{quoted}\n```\n\nПоле:\n\n```\n112\n231\n```\n\n"
        )
    };
    format!("# Задание 3\n\nОтчёт Анны.\n\n{}## Вывод\n\nВсё работает.\n", (1..=3).map(section).collect::<String>())
}

#[test]
fn a_markdown_report_gives_its_code_blocks() {
    let graded = grade_file("report.md", markdown_report());
    assert_eq!(graded.verdicts(0), FIRST_THREE);
    assert_eq!(graded.review(), "");
}

#[test]
fn a_fence_names_the_language() {
    let report = |tag| format!("## Part 1\n```{tag}\n{}\n```\n", corpus("s13/part1.cpp"));
    assert_eq!(grade_file("report.md", report("c++")).parts(0)[0]["dialect"], "cpp");
    assert_eq!(grade_file("report.md", report("")).parts(0)[0]["dialect"], "pseudo");
}

#[test]
fn a_report_that_repeats_the_files_is_no_second_candidate() {
    let desk = Desk::new();
    let graded = desk.put("anna/README.md", markdown_report()).put("anna/part1.py", right(1)).grade(&["anna"]);
    assert_eq!(graded.verdicts(0), FIRST_THREE);
    assert_eq!(graded.parts(0)[0]["file"], "anna/part1.py");
    assert_eq!(graded.review(), "");
}

#[test]
fn a_word_report_is_read_with_or_without_a_code_font() {
    for font in ["", r#"<w:rPr><w:rFonts w:ascii="Courier New"/></w:rPr>"#] {
        // Word breaks a line into runs wherever it likes.
        let paragraph = |text: &str, font: &str| {
            let run = |piece| format!(r#"<w:r>{font}<w:t xml:space="preserve">{}</w:t></w:r>"#, escape(piece));
            let deleted = "<w:del><w:r><w:delText>stop()</w:delText></w:r></w:del>";
            format!("<w:p>{}{deleted}</w:p>", text.split_inclusive('(').map(run).collect::<String>())
        };
        let mut body = paragraph("Лабораторная работа №3", "") + &paragraph("Выполнила: Иванова Анна", "");
        for part in 1..=3 {
            body += &paragraph(&format!("Задание {part}"), "");
            body += &paragraph("В этой части я перебираю клетки через get(x, y) и считаю шарики.", "");
            body += &paragraph("Код программы:", "");
            body.extend(right(part).lines().map(|line| paragraph(line, font)));
            body += &paragraph("Вывод: программа работает.", "");
        }
        let xml = format!(r#"<w:document xmlns:w="w"><w:body>{body}</w:body></w:document>"#);
        let graded = grade_file("Иванова.docx", zip(&[("word/document.xml", xml.as_bytes())]));
        assert_eq!(graded.verdicts(0), FIRST_THREE, "{font}");
        assert_eq!(graded.review(), "", "{font}");
    }
}

#[test]
fn a_notebook_gives_its_cells() {
    let cell = |kind, text: String| serde_json::json!({"cell_type": kind, "source": [text]});
    let cells = (1..=3).flat_map(|part| [cell("markdown", format!("# Part {part}")), cell("code", right(part))]);
    let notebook = serde_json::json!({"cells": cells.collect::<Vec<_>>()});
    assert_eq!(grade_file("lab.ipynb", notebook.to_string()).verdicts(0), FIRST_THREE);
}

#[test]
fn bare_numbers_are_used_but_listed() {
    let section = |part: usize| format!("## {part}. Программа\n```\n{}\n```\n", right(part));
    let graded = grade_file("report.md", (1..=3).map(section).collect::<String>());
    assert_eq!(graded.verdicts(0), FIRST_THREE);
    assert!(graded.review().starts_with("guess: the part was told by a bare number"));
}

//! Reports as word processors, notebooks and course sites write them.

use serde_json::json;

use super::support::{Desk, MISSING, RIGHT, right, zip};

const COURIER: &str = r#"<w:rFonts w:ascii="Courier New"/>"#;
const LOOP: &str = "for i in range(2):\n    print(i)";

fn escape(text: &str) -> String {
    text.replace('&', "&amp;").replace('<', "&lt;").replace('>', "&gt;")
}

fn span(text: &str, font: &str) -> String {
    format!(r#"<w:r><w:rPr>{font}</w:rPr><w:t xml:space="preserve">{}</w:t></w:r>"#, escape(text))
}

fn paragraphs(text: &str, font: &str, properties: &str) -> String {
    text.lines().map(|line| format!("<w:p><w:pPr>{properties}</w:pPr>{}</w:p>", span(line, font))).collect()
}

fn code(text: &str) -> String {
    paragraphs(text, COURIER, "")
}

fn prose(text: &str) -> String {
    paragraphs(text, "", "")
}

/// Its main part has the name that Word in a browser gives it.
fn docx(body: &str, styles: &str, numbering: &str) -> Vec<u8> {
    let part = |root: &str, inside: &str| format!(r#"<w:{root} xmlns:w="w" xmlns:v="v">{inside}</w:{root}>"#);
    let link = r#"<Relationships><Relationship Type="a/officeDocument" Target="/word/document2.xml"/></Relationships>"#;
    zip(&[
        ("_rels/.rels", link.as_bytes()),
        ("word/document2.xml", part("document", &format!("<w:body>{body}</w:body>")).as_bytes()),
        ("word/styles.xml", part("styles", styles).as_bytes()),
        ("word/numbering.xml", part("numbering", numbering).as_bytes()),
    ])
}

/// What the program in a file prints, on one line.
fn printed(name: &str, contents: impl AsRef<[u8]>) -> String {
    let (status, output, errors) = Desk::new().put(name, contents).sharik(&["run", name]);
    assert_eq!(status, 0, "{errors}");
    Vec::from_iter(output.split_whitespace()).join(" ")
}

fn printed_by_word(body: &str) -> String {
    printed("a.docx", docx(body, "", ""))
}

fn assert_first_two(name: &str, contents: impl AsRef<[u8]>) {
    let graded = Desk::new().put(name, contents).grade(&[name]);
    assert_eq!(graded.verdicts(0), [RIGHT, RIGHT, MISSING, MISSING, MISSING], "{name}: {}", graded.review());
}

#[test]
fn a_code_font_marks_the_program_off() {
    let before = prose("Доступные команды:\nget(x, y) – получить значение клетки;\nздесь n = длина линии");
    let sample = prose("Сложность O(n)\nПример работы:") + &code("size_x = 3, size_y = 2\n1 2 3");
    assert_eq!(printed_by_word(&format!("{before}{}{sample}", code(LOOP))), "0 1");
    // A line that lost its font is code all the same.
    assert_eq!(printed_by_word(&(prose("Код:") + &code(LOOP) + &prose("print(7)") + &code("print(8)"))), "0 1 7 8");
    let styles = format!(
        r#"<w:style w:styleId="a"><w:rPr>{COURIER}</w:rPr></w:style><w:style w:styleId="b"><w:basedOn w:val="a"/></w:style>"#
    );
    let body = before + &paragraphs(LOOP, "", r#"<w:pStyle w:val="b"/>"#);
    assert_eq!(printed("a.docx", docx(&body, &styles, "")), "0 1");
}

#[test]
fn tracked_changes_are_accepted() {
    let former = r#"<w:pPrChange><w:pPr><w:ind w:left="720"/></w:pPr></w:pPrChange>"#;
    assert_eq!(printed_by_word(&(code(LOOP) + &paragraphs("print(9)", COURIER, former))), "0 1 9");
    assert_eq!(printed_by_word(&(paragraphs("print(1", COURIER, "<w:rPr><w:del/></w:rPr>") + &code("2)"))), "12");
    let (gone, added) = (span("3", COURIER), span("4", COURIER));
    let line = format!("{}<w:del>{gone}</w:del><w:ins>{added}</w:ins>{}", span("print(", COURIER), span(")", COURIER));
    assert_eq!(printed_by_word(&format!("<w:p>{line}</w:p>")), "4");
}

#[test]
fn what_word_changed_as_it_was_typed_is_undone() {
    let indented = |text| paragraphs(text, "", r#"<w:ind w:left="708" w:firstLine="708"/>"#);
    let margin = |text| paragraphs(text, "", r#"<w:ind w:left="708"/>"#);
    let body =
        margin("Total = 0\nFor I in range(3):") + &indented("Total = total + [5, 6, 7][i]") + &margin("Print(total)");
    assert_eq!(printed_by_word(&body), "18");
    let sign = r#"<w:r><w:sym w:font="Symbol" w:char="F0B9"/></w:r>"#;
    assert_eq!(
        printed_by_word(&format!("<w:p>{}{sign}{}</w:p>", span("if 1 ", ""), span(" 2 then print(5)", ""))),
        "5"
    );
}

#[test]
fn headings_that_word_numbers_divide_a_report() {
    let numbering = r#"<w:abstractNum w:abstractNumId="0"><w:lvl w:ilvl="0"><w:lvlText w:val="Часть %1."/></w:lvl>
        </w:abstractNum><w:num w:numId="1"><w:abstractNumId w:val="0"/></w:num>"#;
    let heading = |title| paragraphs(title, "", r#"<w:numPr><w:numId w:val="1"/></w:numPr>"#);
    let body = heading("Проверка") + &code(&right(1)) + &heading("Удаление") + &code(&right(2));
    assert_first_two("report.docx", docx(&body, "", numbering));
}

#[test]
fn a_text_box_follows_the_heading_that_it_is_anchored_in() {
    let boxed = |part: usize| {
        let shape = format!("<v:shape><w:txbxContent>{}</w:txbxContent></v:shape>", code(&right(part)));
        format!("<w:p>{}<w:r><w:pict>{shape}</w:pict></w:r></w:p>", span(&format!("Часть {part}"), ""))
    };
    assert_first_two("report.docx", docx(&(boxed(1) + &boxed(2)), "", ""));
}

#[test]
fn a_part_pasted_as_a_picture_waits() {
    let body = prose("Часть 1") + &code(&right(1)) + &prose("Часть 2") + "<w:p><w:r><w:drawing/></w:r></w:p>";
    let graded = Desk::new().put("Ким/отчёт.docx", docx(&body, "", "")).grade(&["Ким"]);
    assert_eq!(graded.list("students")[0]["pending"], true);
    assert!(graded.review().contains("under the heading of part 2"));
}

#[test]
fn a_small_document_of_many_lines_is_refused() {
    let body = format!("<w:p><w:r><w:t>{}</w:t></w:r></w:p>", "a\n".repeat(100_001));
    assert!(Desk::new().put("1.docx", docx(&body, "", "")).refusal(&["1.docx"]).contains("more than 100000 lines"));
}

/// One model-written report, saved by LibreOffice 7.4 in each of its formats.
#[test]
fn a_report_is_read_however_it_was_saved() {
    for name in ["report.odt", "report.docx", "report.rtf", "report.html"] {
        let path = format!("{}/tests/fixtures/classroom/documents/{name}", env!("CARGO_MANIFEST_DIR"));
        assert_first_two(name, std::fs::read(path).unwrap());
    }
}

#[test]
fn wordpad_writes_russian_in_a_code_page() {
    let rtf = br"{\rtf1\ansi\ansicpg1252{\fonttbl{\f0\fcharset204 Calibri;}}{\*\generator print(1);}\uc1\f0
for i in range(2):\par\tab print('\'e4\'e0', '\u1103?', \{i: 2\}[i])\par}";
    assert_eq!(printed("a.rtf", rtf), "да я 2 да я 2");
    assert!(Desk::new().put("1.rtf", &rtf[..rtf.len() - 9]).refusal(&["1.rtf"]).contains("cut short"));
}

#[test]
fn text_typed_into_moodle_is_graded() {
    let lab = format!("Часть 1\n{}\nЧасть 2\n{}", right(1), right(2));
    let lines = || lab.lines().map(|line| escape(line).replace("  ", "&nbsp; "));
    let bodies = [
        format!("<pre>{}</pre>", escape(&lab)),
        lines().map(|line| format!("<p dir=\"ltr\">{line}<br></p>\n")).collect(),
        format!("<div>{}</div>", Vec::from_iter(lines()).join("<br>")),
    ];
    for body in bodies {
        let page = format!("<!DOCTYPE html><html><body>{body}</body></html>");
        assert_first_two("site.zip", zip(&[("Ким_7_assignsubmission_onlinetext/onlinetext.html", page.as_bytes())]));
    }
}

#[test]
fn a_notebook_runs_its_code_cells_and_nothing_else() {
    let cells = [
        ("markdown", "So:\n```python\nprint(0)\n```"),
        ("code", "!pip install tqdm\na = [1, 2]\nprint(len(a))"),
        ("code", "a.append(3)"),
        ("code", "print(len(a))"),
        ("code", "print(6 / 2, 5 ^ 1)"),
    ];
    let cells = cells.map(|(kind, text)| json!({"cell_type": kind, "source": text}));
    let notebook = json!({"metadata": {"language_info": {"name": "python"}}, "cells": cells});
    assert_eq!(printed("a.ipynb", notebook.to_string()), "2 3 3.0 4");
}

#[test]
fn a_notebook_with_no_code_cell_is_a_report() {
    let cell = |part| json!({"cell_type": "markdown", "source": format!("## Part {part}\n\n```\n{}```", right(part))});
    assert_first_two("report.ipynb", json!({"cells": [cell(1), cell(2)]}).to_string());
}

#[test]
fn a_page_saved_by_libreoffice_keeps_its_indents() {
    let lines = ["for i in\nrange(2):", "\n   print(i)", "\n   print(7)", "print(9)"];
    let code = String::from_iter(lines.map(|line| format!("<font face=\"Consolas\">{line}</font><br/>\n")));
    assert_eq!(printed("a.html", format!("<p>The program</p>\n<p>{code}</p>")), "0 7 1 7 9");
}

#[test]
fn an_indent_may_stand_alone_before_a_coloured_word() {
    let font = |text: &str| format!(r#"<font face="Consolas">{text}</font>"#);
    let page = format!("<p>Текст</p><p>{}<br/>\n{}{}</p>", font("for i in range(2):"), font("\n   "), font("print(i)"));
    assert_eq!(printed("a.html", page), "0 1");
}

#[test]
fn a_table_of_samples_is_no_part_of_the_code_that_it_touches() {
    let cells = String::from_iter(["1 2 up", "YES", "x = ?", "NO"].map(|cell| format!("<w:tc>{}</w:tc>", code(cell))));
    let table = format!("<w:tbl><w:tr>{cells}</w:tr></w:tbl>");
    assert_eq!(printed_by_word(&format!("{}{table}{}", prose("Мои тесты"), code(LOOP))), "0 1");
    let page = format!("<p>Тесты</p><table><td><code>1 2 up</code><td><code>YES</code></table><pre>{LOOP}</pre>");
    assert_eq!(printed("a.html", page), "0 1");
}

#[test]
fn a_formula_after_a_sample_does_not_make_it_code() {
    let sample = prose("Результат работы:") + &code("1 2 3\nYES") + &prose("Сложность: O(n)");
    assert_eq!(printed_by_word(&(code(LOOP) + &sample)), "0 1");
}

#[test]
fn headings_in_the_students_own_words_go_by_their_order() {
    let section = |title: &str, part| format!("# {title}\n\n```\n{}```\n\n", right(part));
    assert_first_two(
        "a.md",
        format!("# Цель\n\nУчиться.\n\n{}{}", section("Проверка хода", 1), section("Удаление комбинации", 2)),
    );
}

#[test]
fn a_formula_does_not_unmark_indented_code() {
    let section = |part| {
        let code = String::from_iter(right(part).lines().map(|line| format!("    {line}\n")));
        format!("## Часть {part}\n\n| `x = 3` | да |\n\n{code}\nСложность: $O(n^2)$.\n\n")
    };
    assert_first_two("a.md", section(1) + &section(2));
}

#[test]
fn a_file_that_cannot_be_opened_is_not_called_a_syntax_error() {
    let desk = Desk::new();
    let (_, feedback, _) = desk.put("Kim/1.py", right(1)).put("Kim/2.pdf", "%PDF").sharik(&["grade", "Kim"]);
    assert!(feedback.contains("pending (the file could not be opened)") && !feedback.contains("syntax"), "{feedback}");
}

#[test]
fn markdown_is_read_as_commonmark() {
    let indented = |part: usize, by: &str| String::from_iter(right(part).lines().map(|line| format!("{by}{line}\n")));
    let shell = "```bash title=\"run\"\npython3 a.py --size=3\n```";
    let report = format!(
        "## Part 1\n\n- ```python\n{}  ```\n\n{shell}\n\n## Part 2\n\n{}",
        indented(1, "  "),
        indented(2, "    ")
    );
    assert_first_two("report.md", report);
    assert_first_two("bare.md", format!("## Part 1\n\n{}\n## Part 2\n\n{}", right(1), right(2)));
}

#[test]
fn a_grammar_in_a_report_is_not_run() {
    let grammar = "```\n<цикл> ::= for <имя> in <список>:\n<вывод> ::= print(<значение>)\n```";
    assert_eq!(printed("a.md", format!("{grammar}\n\nПрограмма:\n\n```\n{LOOP}\n```\n")), "0 1");
}

#[test]
fn a_7z_and_a_zip_in_deflate64_are_opened() {
    let path = concat!(env!("CARGO_MANIFEST_DIR"), "/tests/fixtures/classroom/documents/");
    for name in ["parts.7z", "deflate64.zip"] {
        assert_first_two(name, std::fs::read(format!("{path}{name}")).unwrap());
    }
}

#[test]
fn a_subtraction_at_the_edge_of_a_program_is_no_legend() {
    assert_eq!(printed_by_word(&prose("счёт = 7\nштраф = 2\nвывод счёт - штраф")), "5");
    assert_eq!(printed("a.md", "```python\nprint('a - да нет')\n```\n"), "a - да нет");
}

#[test]
fn a_heading_may_share_a_line_or_a_row_with_its_code() {
    let run_in = |part| prose(&format!("Часть {part}. {}", right(part).trim_start()));
    assert_first_two("a.docx", docx(&(run_in(1) + &run_in(2)), "", ""));
    let row = |part: usize| {
        format!("<w:tr><w:tc>{}</w:tc><w:tc>{}</w:tc></w:tr>", prose(&part.to_string()), code(&right(part)))
    };
    assert_first_two("a.docx", docx(&format!("<w:tbl>{}{}</w:tbl>", row(1), row(2)), "", ""));
}

#[test]
fn markdown_may_have_its_code_in_html() {
    let section = |part| format!("## Part {part}\n<pre><code>{}</code></pre>\n\n", escape(&right(part)));
    assert_first_two("a.md", section(1) + &section(2));
}

#[test]
fn a_notebook_may_write_files_mount_a_drive_or_fence_a_part() {
    let cell = |kind: &str, text: String| json!({"cell_type": kind, "source": text});
    let written = |part| cell("code", format!("%%writefile part{part}.py\n{}", right(part)));
    let mounted = cell("code", "from google.colab import drive\ndrive.mount('/content/drive')".into());
    assert_first_two("a.ipynb", json!({"cells": [mounted, written(1), written(2)]}).to_string());
    let fenced = cell("markdown", format!("## Part 2\n```\n{}```", right(2)));
    let cells = [cell("markdown", "## Part 1".into()), cell("code", right(1)), fenced];
    assert_first_two("a.ipynb", json!({"cells": cells}).to_string());
}

/// Each of these would take hours if every piece of it were looked at again for every other.
#[test]
fn a_document_is_read_in_one_pass() {
    let desk = Desk::new();
    let wide = format!("<w:p><w:r>{}</w:r></w:p>", "<w:t>a</w:t>".repeat(50_000));
    let style = format!(r#"<w:style w:styleId="a">{}<w:basedOn w:val="a"/></w:style>"#, "<w:x/>".repeat(100_000));
    let styled = paragraphs(&"a\n".repeat(2000), "", r#"<w:pStyle w:val="a"/>"#);
    desk.put("class/Adams/1.py", right(1)).put("class/Brown/a.docx", docx(&(wide + &styled), &style, ""));
    desk.put("class/Clark/a.txt", "Part 1\nx = 1\nPart 2\n".repeat(10_000));
    assert_eq!(desk.grade(&["class", "--plan"]).names(), ["Adams", "Brown", "Clark"]);
}

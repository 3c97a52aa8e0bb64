//! JUnit XML: a suite for each student, with a test for each part.

use std::io;

use quick_xml::Writer;
use quick_xml::events::{BytesDecl, BytesText, Event};

use super::feedback;
use crate::base::diagnostic::Lang;
use crate::class::{Class, Marked};
use crate::judge::{PartResult, Verdict};

pub fn junit(class: &Class, lang: Lang) -> String {
    let mut writer = Writer::new_with_indent(Vec::new(), ' ', 2);
    let all = class.students.iter().flat_map(|student| &student.result.parts);
    let counts = counts(all);
    let declared = writer.write_event(Event::Decl(BytesDecl::new("1.0", Some("UTF-8"), None)));
    let written = writer
        .create_element("testsuites")
        .with_attribute(("name", "sharik"))
        .with_attributes(counts.iter().map(|(name, count)| (*name, count.as_str())))
        .write_inner_content(|writer| {
            class.students.iter().try_for_each(|student| suite(writer, class, student, lang))
        });
    declared.and(written).expect("memory takes any bytes");
    String::from_utf8_lossy(&writer.into_inner()).into_owned() + "\n"
}

/// The element that marks a part that did not pass. A part that is not handed in must not leave a build green.
fn fault(result: &PartResult) -> Option<&'static str> {
    match result.verdict {
        Verdict::Accepted => None,
        Verdict::SyntaxError | Verdict::Unsupported => Some("error"),
        _ => Some("failure"),
    }
}

fn counts<'a>(results: impl Iterator<Item = &'a PartResult> + Clone) -> [(&'static str, String); 3] {
    let with = |element| results.clone().filter(|result| fault(result) == Some(element)).count().to_string();
    [("tests", results.clone().count().to_string()), ("failures", with("failure")), ("errors", with("error"))]
}

fn suite(writer: &mut Writer<Vec<u8>>, class: &Class, student: &Marked, lang: Lang) -> io::Result<()> {
    let counts = counts(student.result.parts.iter());
    let element = writer.create_element("testsuite").with_attribute(("name", student.name()));
    element.with_attributes(counts.iter().map(|(name, count)| (*name, count.as_str()))).write_inner_content(
        |writer| {
            for (result, work) in student.parts() {
                let name = format!("part {}", result.part);
                let case = writer
                    .create_element("testcase")
                    .with_attributes([("name", name.as_str()), ("classname", student.name())]);
                let Some(fault) = fault(result) else {
                    case.write_empty()?;
                    continue;
                };
                let (message, details) =
                    (feedback::verdict(result, lang), feedback::text(class, result, feedback::path(work), lang, false));
                case.write_inner_content(|writer| {
                    let element = writer
                        .create_element(fault)
                        .with_attributes([("type", result.verdict.name()), ("message", message.as_str())]);
                    element.write_text_content(BytesText::new(&details)).map(drop)
                })?;
            }
            Ok(())
        },
    )?;
    Ok(())
}

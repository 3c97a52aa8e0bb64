//! JUnit XML: a suite for each student, with a test for each part.

use quick_junit::{NonSuccessKind, Report, TestCase, TestCaseStatus, TestSuite};

use super::feedback::{self, Reader};
use crate::base::diagnostic::{Lang, safe_line};
use crate::class::{Class, Marked, Settled, Standing};
use crate::judge::Verdict;

pub fn junit(class: &Class, lang: Lang) -> String {
    let mut report = Report::new("sharik");
    report.add_test_suites(class.students.iter().map(|student| suite(class, student, lang)));
    report.to_string().expect("memory takes any bytes")
}

fn suite(class: &Class, student: &Marked, lang: Lang) -> TestSuite {
    let mut suite = TestSuite::new(student.name());
    let properties = [
        ("id", student.person.id.clone()),
        ("group", student.person.group.clone()),
        ("points", Some(student.points.to_string())),
        ("mark", student.mark.map(str::to_owned)),
        ("pending", student.is_pending.then(|| true.to_string())),
        ("comment", student.comment.clone()),
    ];
    for (name, value) in properties.into_iter().filter_map(|(name, value)| Some((name, safe_line(&value?)))) {
        suite.add_property((name, value.as_str()));
    }
    suite.add_test_cases(student.parts.iter().map(|part| case(class, student, part, lang)));
    suite
}

fn case(class: &Class, student: &Marked, part: &Settled, lang: Lang) -> TestCase {
    let (finding, details) = (part.finding, feedback::text(class, student, part, Reader::Teacher, lang, false));
    let is_unread =
        part.standing == Standing::Judged && matches!(finding.verdict, Verdict::SyntaxError | Verdict::Unsupported);
    // A part that is not handed in must not leave a build green.
    let mut status = match () {
        () if part.is_open() => TestCaseStatus::skipped(),
        () if part.is_solved() => TestCaseStatus::success(),
        () if is_unread => TestCaseStatus::non_success(NonSuccessKind::Error),
        () => TestCaseStatus::non_success(NonSuccessKind::Failure),
    };
    status.set_type(match part.standing {
        Standing::Judged => finding.verdict.name(),
        Standing::Pending | Standing::Unfound => "pending",
        Standing::Decided => "decided",
    });
    status.set_message(feedback::verdict(part, lang)).set_description(&details);
    let mut case = TestCase::new(format!("part {}", finding.part), status);
    case.set_classname(student.name());
    let has_more_to_say =
        part.standing == Standing::Decided || part.comment.is_some() || !feedback::assumed(finding).is_empty();
    if part.is_solved() && has_more_to_say {
        case.set_system_out(details);
    }
    case
}

//! Knows our own reports by their contents, those of earlier releases too. Only these may be replaced or removed.

use super::{Worksheet, spreadsheet};

/// Every page of ours has this in its heading, and users' text cannot, since it is escaped.
const LOGO: &str =
    r#"<span class="logo" aria-hidden="true"><i class="b1"></i><i class="b3"></i><i class="b4"></i></span>"#;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Kind {
    /// The overview, or a student's page.
    Page,
    Replay,
    Spreadsheet,
    /// One in which the teacher has typed, so that no report may replace it.
    FilledSpreadsheet,
    Json,
    Junit,
    Gradescope,
    Worksheet,
}

pub fn is_ours(bytes: &[u8]) -> bool {
    Kind::of(bytes).is_some()
}

impl Kind {
    /// What report a file is, if it is ours. The first 64 KiB tell all but a worksheet or a spreadsheet.
    pub fn of(bytes: &[u8]) -> Option<Self> {
        let whole = String::from_utf8_lossy(bytes);
        let text = whole.trim_start_matches('\u{feff}').replace("\r\n", "\n");
        let is_page = text.starts_with("<!doctype html>\n<html lang=") && text.contains(LOGO);
        let second_line = text.lines().nth(1).unwrap_or("");
        Some(match () {
            () if is_page && text.contains("<noscript>") => Self::Replay,
            () if is_page => Self::Page,
            () if text.starts_with("<?xml") && second_line.starts_with(r#"<testsuites name="sharik""#) => Self::Junit,
            () if text.starts_with("{\n  \"format\": 1,\n  \"seed\": ") => Self::Json,
            () if text.starts_with("{\n")
                && text.contains("\n  \"output_format\": \"text\",\n  \"score\": ")
                && text.contains("\n      \"name_format\": \"text\",\n") =>
            {
                Self::Gradescope
            }
            () if text.lines().next().is_some_and(spreadsheet::is_header) => {
                if spreadsheet::is_filled_in(&text) {
                    Self::FilledSpreadsheet
                } else {
                    Self::Spreadsheet
                }
            }
            () if Worksheet::is_as_written(&whole) => Self::Worksheet,
            () => return None,
        })
    }
}

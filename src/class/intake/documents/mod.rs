//! Opens a file of any kind that may hold a program.

pub mod html;
mod odt;
mod package;
mod page;
mod rtf;
mod word;

use encoding_rs::{Encoding, UTF_8};
use package::Package;
pub use page::{Line, PICTURE};
use page::{MAX_LINES, too_many_lines};

use super::kinds::Name;
use super::sections::{Outline, Split, has_fences};
use super::words::{Parts, is_among};
use crate::base::diagnostic::Text;
use crate::base::source::decode_telling;
use crate::lang::syntax::Dialect;

messages! {
    broken_document(cause) => "the document is damaged ({cause})", "документ повреждён ({cause})";
    old_or_locked() => "it is in Word's old format or has a password; save it as a plain .docx",
        "он в старом формате Word или защищён паролем; сохраните его как обычный .docx";
}

pub struct Document {
    pub split: Split,
    /// The encoding that was detected, unless it was UTF-8.
    pub encoding: Option<&'static Encoding>,
}

impl Document {
    /// Adds to `unpacked` the bytes that it had to inflate. A kind of file is told by its content where it can be,
    /// since students rename files.
    pub fn open(
        name: &str,
        bytes: &[u8],
        encoding: Option<&'static Encoding>,
        parts: &Parts,
        unpacked: &mut u64,
    ) -> Result<Self, Text> {
        let extension = Name::of_file(name).extension;
        let set = |lines, encoding| Self { split: Split::new(Outline::of_document(lines, parts), parts), encoding };
        if bytes.starts_with(b"{\\rtf") {
            return Ok(set(rtf::lines(bytes)?, None));
        } else if bytes.starts_with(b"\xd0\xcf\x11\xe0") {
            return Err(old_or_locked());
        } else if bytes.starts_with(b"PK\x03\x04") {
            let mut package = Package::open(bytes)?;
            let lines = if package.has("content.xml") { odt::lines(&mut package) } else { word::lines(&mut package) };
            *unpacked += package.unpacked;
            return Ok(set(lines?, None));
        }
        let (text, used) = decode_telling(bytes, encoding).map_err(|error| error.message.clone())?;
        let encoding = Some(used).filter(|used| *used != UTF_8 && encoding.is_none());
        let start = text.trim_start().chars().take(14).collect::<String>().to_lowercase();
        let outline = match extension.as_str() {
            "fodt" => return Ok(set(odt::flat_lines(&text)?, None)),
            _ if is_among(&extension, "html htm xhtml") || start.starts_with("<html") || start == "<!doctype html" => {
                return Ok(set(html::lines(&text)?, encoding));
            }
            _ if text.lines().count() > MAX_LINES => return Err(too_many_lines(MAX_LINES)),
            "ipynb" => Outline::of_notebook(&serde_json::from_str(&text).map_err(broken_document)?),
            "md" | "markdown" => Outline::of_markdown(&text),
            _ if Dialect::from_extension(&extension).is_none() && has_fences(&text) => Outline::of_markdown(&text),
            _ => Outline::of_program(&text),
        };
        if outline.lines.len() > MAX_LINES {
            return Err(too_many_lines(MAX_LINES));
        }
        Ok(Self { split: Split::new(outline, parts), encoding })
    }
}

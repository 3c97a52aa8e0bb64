//! Bytes to text.

use crate::diagnostic::Diagnostic;

/// Decodes a file and ends its lines in `\n`.
pub fn decode(bytes: &[u8], encoding: Option<&'static encoding_rs::Encoding>) -> Result<String, Diagnostic> {
    let (text, _, _) = encoding.unwrap_or(encoding_rs::UTF_8).decode(bytes);
    Ok(text.replace("\r\n", "\n").replace('\r', "\n"))
}

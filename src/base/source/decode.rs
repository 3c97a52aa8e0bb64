//! Bytes to text.

use chardetng::{EncodingDetector, Iso2022JpDetection, Utf8Detection};
use encoding_rs::{Encoding, IBM866, UTF_8, UTF_16BE, UTF_16LE, WINDOWS_1251};

use crate::base::diagnostic::Diagnostic;

messages! {
    not_text() => "this is not a text file", "это не текстовый файл";
    save_as_text() =>
        "save it as plain text, for example from Notepad",
        "сохраните его как обычный текст, например из Блокнота";
    unmarked_utf16() =>
        "this looks like UTF-16 with no byte order mark: save it as UTF-8, or add `--encoding utf-16`",
        "похоже на UTF-16 без метки порядка байтов: сохраните файл в UTF-8 или добавьте `--encoding utf-16`";
    not_in_encoding(name) => "the file is not in the {name} encoding", "файл записан не в кодировке {name}";
    let_it_be_detected() =>
        "leave out `--encoding` to have it detected",
        "уберите `--encoding`, и кодировка определится сама";
    unknown_encoding(label) => "`{label}` is not a known encoding", "кодировка `{label}` неизвестна";
    usual_encodings() =>
        "the usual ones are utf-8, utf-16, windows-1251 and cp866",
        "обычно это utf-8, utf-16, windows-1251 или cp866";
}

/// The encoding that a value of `--encoding` names.
pub fn encoding_named(label: &str) -> Result<&'static Encoding, Diagnostic> {
    let compact = label.to_lowercase().replace(['-', '_', ' '], "");
    let known = match compact.as_str() {
        "utf8sig" | "utf8bom" => Some(UTF_8),
        "utf16" | "utf16le" => Some(UTF_16LE),
        "utf16be" => Some(UTF_16BE),
        "1251" | "cp1251" | "win1251" | "windows1251" | "ansi" => Some(WINDOWS_1251),
        "cp866" | "dos" | "oem" => Some(IBM866),
        _ => Encoding::for_label_no_replacement(label.as_bytes()),
    };
    known.ok_or_else(|| Diagnostic::error(unknown_encoding(label)).with_hint(usual_encodings()))
}

/// Decodes a file and ends its lines in `\n`. The encoding is detected when absent, and a byte order mark always wins.
pub fn decode(bytes: &[u8], encoding: Option<&'static Encoding>) -> Result<String, Diagnostic> {
    decode_telling(bytes, encoding).map(|(text, _)| text)
}

/// Like [`decode`], with the encoding that was used.
pub fn decode_telling(
    bytes: &[u8],
    encoding: Option<&'static Encoding>,
) -> Result<(String, &'static Encoding), Diagnostic> {
    // The detector says the same of any valid UTF-8, but only after trying every other encoding on it.
    let detected = || if str::from_utf8(bytes).is_ok() { UTF_8 } else { detect([bytes]) };
    let (text, used, malformed) = encoding.unwrap_or_else(detected).decode(bytes);
    // DOS editors end a file with Ctrl-Z, and some tools pad it with zeros or add a second mark.
    let text = text.trim_end_matches(['\0', '\x1a']).trim_start_matches('\u{feff}');
    if is_binary(text) || (text.is_empty() && bytes.len() > 4) {
        return Err(match is_like_utf16(bytes) {
            true => Diagnostic::error(unmarked_utf16()),
            false => Diagnostic::error(not_text()).with_hint(save_as_text()),
        });
    }
    if malformed && encoding.is_some() {
        return Err(Diagnostic::error(not_in_encoding(used.name())).with_hint(let_it_be_detected()));
    }
    let with_line_feeds = || text.replace("\r\r\n", "\n").replace("\r\n", "\n").replace('\r', "\n");
    Ok((if text.contains('\r') { with_line_feeds() } else { text.to_owned() }, used))
}

/// Decodes the names of one archive or folder. One name is too short to tell an encoding by, so they go together.
pub fn decode_names(names: &[&[u8]]) -> Vec<String> {
    let legacy = detect(names.iter().filter(|name| str::from_utf8(name).is_err()).flat_map(|name| [name, &b"\n"[..]]));
    let encoding = |name| if str::from_utf8(name).is_ok() { UTF_8 } else { legacy };
    names.iter().map(|&name| encoding(name).decode_without_bom_handling(name).0.into_owned()).collect()
}

fn detect<'a>(pieces: impl IntoIterator<Item = &'a [u8]>) -> &'static Encoding {
    let mut detector = EncodingDetector::new(Iso2022JpDetection::Deny);
    for piece in pieces {
        detector.feed(piece, false);
    }
    detector.feed(&[], true);
    detector.guess(Some(b"ru"), Utf8Detection::Allow)
}

fn is_binary(text: &str) -> bool {
    let controls = text.bytes().filter(|byte| matches!(byte, 1..=8 | 14..=26 | 28..=31)).count();
    text.contains('\0') || text.starts_with("%PDF-") || controls > 4 + text.len() / 50
}

/// Only to word a refusal. In UTF-16 the high byte of a Latin letter is 0, and that of a Cyrillic one is 4.
fn is_like_utf16(bytes: &[u8]) -> bool {
    let (units, _) = bytes.as_chunks::<2>();
    let letters = |high: usize| units.iter().filter(|unit| matches!(unit[high], 0 | 4) && unit[1 - high] > 8).count();
    letters(0).max(letters(1)) * 10 > units.len() * 7
}

#[cfg(test)]
mod tests {
    use super::*;

    const PROGRAM: &str = "// Часть 1\nесли можно то stop(\"да\") иначе stop(\"нет\")";

    fn in_utf16(bytes_of: fn(u16) -> [u8; 2]) -> Vec<u8> {
        PROGRAM.encode_utf16().flat_map(bytes_of).collect()
    }

    #[test]
    fn a_program_is_read_in_every_usual_encoding() {
        let saved = [
            (PROGRAM.as_bytes().to_vec(), UTF_8),
            ([b"\xef\xbb\xbf", PROGRAM.as_bytes()].concat(), UTF_8),
            ([b"\xff\xfe".to_vec(), in_utf16(u16::to_le_bytes)].concat(), UTF_16LE),
            ([b"\xfe\xff".to_vec(), in_utf16(u16::to_be_bytes)].concat(), UTF_16BE),
            (WINDOWS_1251.encode(PROGRAM).0.into_owned(), WINDOWS_1251),
            (IBM866.encode(PROGRAM).0.into_owned(), IBM866),
        ];
        for (bytes, encoding) in saved {
            assert_eq!(decode_telling(&bytes, None).unwrap(), (PROGRAM.to_owned(), encoding));
        }
    }

    #[test]
    fn utf16_with_no_mark_must_be_named() {
        for (bytes, encoding) in [(in_utf16(u16::to_le_bytes), UTF_16LE), (in_utf16(u16::to_be_bytes), UTF_16BE)] {
            assert_eq!(decode(&bytes, None).unwrap_err().message, unmarked_utf16());
            assert_eq!(decode(&bytes, Some(encoding)).unwrap(), PROGRAM);
        }
    }

    #[test]
    fn names_are_decoded_together() {
        let names = ["Иванов/Задание 1.py", "Ли/1.py"].map(|name| IBM866.encode(name).0);
        let decoded = decode_names(&[&names[0], &names[1], "Зайцев".as_bytes()]);
        assert_eq!(decoded, ["Иванов/Задание 1.py", "Ли/1.py", "Зайцев"]);
    }

    #[test]
    fn every_line_end_becomes_a_line_feed() {
        assert_eq!(decode(b"a\r\nb\rc\r\r\nd\n\x1a", None).unwrap(), "a\nb\nc\nd\n");
    }

    #[test]
    fn binary_files_are_refused() {
        for bytes in [b"\x7fELF\x02\x01\x01\0\0\0\0\0\x03".as_slice(), b"PK\x03\x04\x14\0\0\0\x08", &[0; 64]] {
            assert_eq!(decode(bytes, None).unwrap_err().message, not_text());
        }
    }

    #[test]
    fn a_named_encoding_overrides_detection_and_must_fit() {
        assert_eq!(decode(b"\xe4\xe0", Some(encoding_named("CP-866").unwrap())).unwrap(), "фр");
        assert_eq!(decode(b"\xe4\xe0", Some(UTF_8)).unwrap_err().message, not_in_encoding("UTF-8"));
        assert!(encoding_named("klingon").is_err());
    }
}

//! Bytes to text.

use encoding_rs::{Encoding, IBM866, UTF_8, UTF_16BE, UTF_16LE, WINDOWS_1251};

use crate::base::diagnostic::Diagnostic;

messages! {
    not_text() => "this is not a text file", "это не текстовый файл";
    save_as_text() =>
        "save it as plain text, for example from Notepad",
        "сохраните его как обычный текст, например из Блокнота";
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
    let (text, used, malformed) = encoding.unwrap_or_else(|| detect(bytes)).decode(bytes);
    // DOS editors end a file with Ctrl-Z, and some tools pad it with zeros or add a second mark.
    let text = text.trim_end_matches(['\0', '\x1a']).trim_start_matches('\u{feff}');
    if is_binary(text) || (text.is_empty() && bytes.len() > 4) {
        return Err(Diagnostic::error(not_text()).with_hint(save_as_text()));
    }
    if malformed && encoding.is_some() {
        return Err(Diagnostic::error(not_in_encoding(used.name())).with_hint(let_it_be_detected()));
    }
    if !text.contains('\r') {
        return Ok(text.to_owned());
    }
    Ok(text.replace("\r\r\n", "\n").replace("\r\n", "\n").replace('\r', "\n"))
}

/// Decodes a name from an archive, which Russian Windows writes in CP866 and other tools in Windows-1251 or UTF-8.
pub fn decode_name(bytes: &[u8]) -> String {
    detect_eight_bit(bytes, IBM866, WINDOWS_1251).decode_without_bom_handling(bytes).0.into_owned()
}

fn is_binary(text: &str) -> bool {
    let controls = text.bytes().filter(|byte| matches!(byte, 1..=8 | 14..=26 | 28..=31)).count();
    text.contains('\0') || text.starts_with("%PDF-") || controls > 4 + text.len() / 50
}

fn detect(bytes: &[u8]) -> &'static Encoding {
    detect_utf16(bytes).unwrap_or_else(|| detect_eight_bit(bytes, WINDOWS_1251, IBM866))
}

/// In UTF-16 the high byte of a Latin letter is 0, and that of a Cyrillic one is 4.
fn detect_utf16(bytes: &[u8]) -> Option<&'static Encoding> {
    let (units, _) = bytes[..bytes.len().min(4096)].as_chunks::<2>();
    let fits = |high: usize| {
        let letters = units.iter().filter(|unit| matches!(unit[high], 0 | 4) && unit[1 - high] != 0).count();
        letters * 10 > units.len() * 7
    };
    [(1, UTF_16LE), (0, UTF_16BE)].into_iter().find(|&(high, _)| fits(high)).map(|(_, encoding)| encoding)
}

/// UTF-8, or the code page under which the bytes look most like Russian. A tie goes to `usual`.
fn detect_eight_bit(bytes: &[u8], usual: &'static Encoding, other: &'static Encoding) -> &'static Encoding {
    if bytes.is_ascii() {
        return UTF_8;
    }
    let (mut good, mut bad) = (0, 0);
    for chunk in bytes.utf8_chunks() {
        good += chunk.valid().chars().filter(|&letter| !letter.is_ascii() && !is_cp866_syllable(letter)).count();
        bad += chunk.invalid().len();
    }
    // A few damaged bytes do not make a UTF-8 file something else.
    if good > 2 * bad {
        return UTF_8;
    }
    let score = |encoding: &'static Encoding| likeness_to_russian(&encoding.decode_without_bom_handling(bytes).0);
    if score(other) > score(usual) { other } else { usual }
}

/// Words such as «ход» and «шаг» in CP866 happen to be valid UTF-8 for one rare character.
fn is_cp866_syllable(character: char) -> bool {
    matches!(character.encode_utf8(&mut [0; 4]).as_bytes(), [0xe0..=0xef, 0xa0..=0xaf, 0xa0..=0xaf])
}

/// General detectors need a sentence or two, and a program may hold only «да», or one curly quote.
fn likeness_to_russian(text: &str) -> i64 {
    let characters: Vec<char> = [' '].into_iter().chain(text.chars()).chain([' ']).collect();
    let rare = characters.windows(3).filter(|window| !window[1].is_ascii());
    rare.map(|window| likelihood(window[0], window[1], window[2])).sum()
}

fn likelihood(before: char, character: char, after: char) -> i64 {
    let is_russian = |letter: char| matches!(letter, 'А'..='я' | 'Ё' | 'ё');
    let is_consonant = |letter: char| is_russian(letter) && !"аеёиоуыэюяьъАЕЁИОУЫЭЮЯЬЪ".contains(letter);
    if !is_russian(character) {
        return match character {
            '\u{a0}' if is_russian(before) || is_russian(after) => 0,
            '«' | '»' if is_russian(before) && is_russian(after) => -8,
            '\u{a0}' | '«' | '»' | '“' | '”' | '„' | '‘' | '’' | '–' | '—' | '…' | '№' => 3,
            _ => -8,
        };
    }
    let lower = character.to_lowercase().next().unwrap_or(character);
    if !is_russian(before) && !is_russian(after) {
        // On its own, a letter is a short word or a variable.
        return match lower {
            'х' | 'у' if character == lower => 4,
            _ if before.is_ascii_alphabetic() || after.is_ascii_alphabetic() => -2,
            'а' | 'в' | 'и' | 'к' | 'о' | 'с' | 'у' | 'х' | 'я' => 2,
            _ => 0,
        };
    }
    if (before == character && after == character) || (before.is_lowercase() && character.is_uppercase()) {
        return -4;
    }
    match lower {
        _ if before == character => 0,
        // Russian has runs of three consonants, but far fewer than a wrong code page makes.
        _ if [before, character, after].into_iter().all(is_consonant) => 0,
        'о' | 'е' | 'а' | 'и' | 'н' | 'т' => 5,
        'с' | 'р' | 'в' | 'л' | 'к' | 'м' | 'д' | 'п' | 'у' => 4,
        'ф' | 'э' | 'щ' | 'ъ' | 'ё' => 1,
        _ => 3,
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    const SAMPLES: [&str; 14] = [
        "stop(\"да\")",
        "stop(\"нет\")",
        "stop(\"ДА\") else stop(\"НЕТ\")",
        "x = 1 // ход",
        "шаг = 1",
        "get(х, у)",
        "// Часть 1",
        "# ответ",
        "print('можно')",
        "dir = 'вверх'",
        "нц кц",
        "счёт = 0",
        "// тут",
        "алг главный нач цел икс кон",
    ];

    #[test]
    fn a_word_or_two_is_enough_in_every_encoding() {
        for sample in SAMPLES {
            let little: Vec<u8> = sample.encode_utf16().flat_map(u16::to_le_bytes).collect();
            let big: Vec<u8> = sample.encode_utf16().flat_map(u16::to_be_bytes).collect();
            let saved = [
                sample.as_bytes().to_vec(),
                [b"\xef\xbb\xbf", sample.as_bytes()].concat(),
                [b"\xff\xfe".as_slice(), &little].concat(),
                [b"\xfe\xff".as_slice(), &big].concat(),
                little,
                big,
                WINDOWS_1251.encode(sample).0.into_owned(),
                IBM866.encode(sample).0.into_owned(),
            ];
            for bytes in saved {
                assert_eq!(decode(&bytes, None).unwrap(), sample, "{bytes:x?}");
            }
        }
    }

    #[test]
    fn typography_alone_is_not_taken_for_cp866_letters() {
        for sample in ["stop(“YES”)", "x = y – 1", "if x:\n\u{a0}\u{a0}\u{a0}\u{a0}y\u{a0}=\u{a0}1", "stop(«да»)"]
        {
            assert_eq!(decode(&WINDOWS_1251.encode(sample).0, None).unwrap(), sample);
        }
    }

    #[test]
    fn one_damaged_byte_leaves_utf8_readable() {
        let bytes = ["если да // ".as_bytes(), b"\xd0"].concat();
        assert_eq!(decode(&bytes, None).unwrap(), "если да // \u{fffd}");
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

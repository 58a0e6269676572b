//! Bytes to text, whichever way an editor or a shell saved them.

/// Text with `\n` line ends and no byte-order mark.
pub struct Decoded {
    pub text: String,
    /// The first line with bytes that are no character. They read as U+FFFD.
    pub first_damaged_line: Option<usize>,
}

pub fn decode(bytes: Vec<u8>) -> Decoded {
    let (text, damaged) = match bytes.as_slice() {
        // Without a byte-order mark, UTF-16 shows by the zero half of its first characters.
        [0xFF, 0xFE, ..] | [1..=255, 0, 1..=255, 0, ..] => from_utf16(&bytes, u16::from_le_bytes),
        [0xFE, 0xFF, ..] | [0, 1..=255, 0, 1..=255, ..] => from_utf16(&bytes, u16::from_be_bytes),
        _ => match String::from_utf8(bytes) {
            Ok(text) => (text, false),
            Err(error) => (String::from_utf8_lossy(error.as_bytes()).into_owned(), true),
        },
    };
    let text = normalise(text);
    let damage = damaged.then(|| text.find(char::REPLACEMENT_CHARACTER)).flatten();
    let first_damaged_line = damage.map(|offset| text[..offset].matches('\n').count() + 1);
    Decoded { text, first_damaged_line }
}

fn from_utf16(bytes: &[u8], unit: fn([u8; 2]) -> u16) -> (String, bool) {
    let (pairs, odd_byte) = bytes.as_chunks();
    let mut text: String = char::decode_utf16(pairs.iter().map(|&pair| unit(pair)))
        .map(|character| character.unwrap_or(char::REPLACEMENT_CHARACTER))
        .collect();
    if !odd_byte.is_empty() {
        text.push(char::REPLACEMENT_CHARACTER);
    }
    let damaged = text.contains(char::REPLACEMENT_CHARACTER);
    (text, damaged)
}

/// Works in place, because a maze can be hundreds of megabytes.
pub fn normalise(mut text: String) -> String {
    if !text.is_ascii() {
        text.retain(|character| character != '\u{FEFF}');
        // Text pasted from a web page or a PDF brings no-break spaces along.
        if text.contains('\u{A0}') {
            text = text.replace('\u{A0}', " ");
        }
    }
    // Old DOS editors end a file with Ctrl-Z.
    text.truncate(text.trim_end_matches('\u{1A}').len());
    if !text.contains('\r') {
        return text;
    }
    let mut bytes = text.into_bytes();
    let (mut read, mut kept) = (0, 0);
    while read < bytes.len() {
        let returns = bytes[read..].iter().take_while(|&&byte| byte == b'\r').count();
        if returns > 0 && bytes.get(read + returns) == Some(&b'\n') {
            read += returns;
        }
        let run = if bytes[read] == b'\r' { returns } else { 1 };
        let byte = if bytes[read] == b'\r' { b'\n' } else { bytes[read] };
        bytes[kept..kept + run].fill(byte);
        (read, kept) = (read + run, kept + run);
    }
    bytes.truncate(kept);
    String::from_utf8(bytes).expect("only ASCII bytes were changed")
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn every_encoding_and_line_end_gives_the_same_text() {
        let utf16 = |text: &str, bytes: fn(u16) -> [u8; 2]| -> Vec<u8> {
            text.encode_utf16().flat_map(bytes).collect()
        };
        for bytes in [
            "ab\n\nü c\n".into(),
            "\u{FEFF}ab\r\n\r\nü\u{A0}c\r\n".into(),
            "ab\r\rü c\r\u{1A}".into(),
            "ab\r\r\n\r\r\nü c\r\r\n".into(),
            utf16("\u{FEFF}ab\r\n\r\nü c\r\n", u16::to_le_bytes),
            utf16("\u{FEFF}ab\n\nü c\n", u16::to_be_bytes),
            utf16("ab\n\nü c\n", u16::to_le_bytes),
        ] {
            let decoded = decode(bytes);
            assert_eq!((decoded.text.as_str(), decoded.first_damaged_line), ("ab\n\nü c\n", None));
        }
    }

    #[test]
    fn damage_is_located() {
        assert_eq!(decode(b"one\r\ntw\xFF".to_vec()).first_damaged_line, Some(2));
    }
}

//! The encoding of an SGF file, which it names itself in `CA`.

use std::borrow::Cow;

use encoding_rs::{Encoding, UTF_8, WINDOWS_1252};

use crate::{RecordError, Tree};

pub(crate) const UNNAMED_ENCODING: &str = "the text is not UTF-8, and where its values end depends on its \
    encoding; name that in CA, as in CA[Shift_JIS] or CA[GBK], or save the file as UTF-8";

/// The text of a file that is not Unicode, and whether `CA` named its encoding. SGF's default is Latin-1.
pub(crate) fn decode(bytes: &[u8]) -> Result<(Cow<'_, str>, bool), RecordError> {
    let label = bytes.windows(3).position(|window| window == b"CA[").map(|index| &bytes[index + 3..]);
    let named = label.and_then(|rest| Encoding::for_label(rest.split(|&byte| byte == b']').next()?));
    if let Some(encoding) = named.map(Encoding::output_encoding).filter(|&encoding| encoding != UTF_8) {
        return Ok((encoding.decode(bytes).0, true));
    }
    // In Shift_JIS, GBK and Big5 a character may end in the byte of `\`, which would hide the value's end.
    let is_ambiguous = |window: &[u8]| !window[0].is_ascii() && window[1..] == *b"\\]";
    if let Some(index) = bytes.windows(3).position(is_ambiguous) {
        let line = bytes[..index].split(|&byte| byte == b'\n').count();
        return Err(RecordError::invalid(line, UNNAMED_ENCODING));
    }
    Ok((WINDOWS_1252.decode(bytes).0, false))
}

/// Makes `CA` true of the tree's text, where another program would misread it.
pub(crate) fn declare_utf8(tree: &mut Tree) {
    let is_true = match tree.info("CA") {
        Some(label) => Encoding::for_label(label.as_bytes()) == Some(UTF_8),
        None => super::write(tree).is_ascii(),
    };
    if !is_true {
        tree.set_info("CA", "UTF-8");
    }
}

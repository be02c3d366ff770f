//! Text packed for a URL or for the browser's storage: a format version, a checksum, and deflated bytes.

use base64::{Engine, engine::general_purpose::URL_SAFE_NO_PAD};
use miniz_oxide::{
    deflate::core::{CompressorOxide, TDEFLFlush, compress_to_output, create_comp_flags_from_zip_params},
    inflate::{
        TINFLStatus,
        core::{DecompressorOxide, decompress, inflate_flags::TINFL_FLAG_USING_NON_WRAPPING_OUTPUT_BUF},
    },
};

use super::SaveError;
use crate::api::names;

const VERSION: u32 = 1;
/// Typical text that the packed text refers back to. Links of version 1 need these very bytes.
const DICTIONARY: &[u8] = include_bytes!("../../assets/link-dictionary-1");
/// What a link from someone else may inflate to.
pub const MAX_LINK_BYTES: usize = 8 << 20;
/// What the user's own storage or save file may hold.
pub const MAX_SAVE_BYTES: usize = 96 << 20;

fn checksum(text: &str) -> String {
    names::suffix(names::hash(text, 0), 4)
}

pub fn pack(text: &str) -> String {
    // Only what could become a short link is worth the effort.
    let level = if text.len() > 80_000 { 1 } else { 9 };
    let mut compressor = Box::new(CompressorOxide::new(create_comp_flags_from_zip_params(level, -15, 0)));
    // The library has no preset dictionaries. Compressing one first and dropping that output comes to the same.
    compress_to_output(&mut compressor, DICTIONARY, TDEFLFlush::Sync, |_| true);
    let mut bytes = Vec::new();
    compress_to_output(&mut compressor, text.as_bytes(), TDEFLFlush::Finish, |chunk| {
        bytes.extend_from_slice(chunk);
        true
    });
    format!("{VERSION}.{}.{}", checksum(text), URL_SAFE_NO_PAD.encode(bytes))
}

pub fn unpack(packed: &str, limit: usize) -> Result<String, SaveError> {
    let (version, rest) = packed.split_once('.').ok_or(SaveError::CutOff)?;
    match version.parse() {
        Ok(VERSION) => {}
        Ok(newer @ 2..) => return Err(SaveError::Newer(newer)),
        _ => return Err(SaveError::CutOff),
    }
    let (expected, payload) = rest.split_once('.').ok_or(SaveError::CutOff)?;
    let bytes = URL_SAFE_NO_PAD.decode(payload).map_err(|_| SaveError::CutOff)?;
    let text = String::from_utf8(inflate(&bytes, limit)?).ok();
    text.filter(|text| checksum(text) == expected).ok_or(SaveError::CutOff)
}

fn inflate(mut bytes: &[u8], limit: usize) -> Result<Vec<u8>, SaveError> {
    let (mut state, mut output, mut length) =
        (Box::<DecompressorOxide>::default(), DICTIONARY.to_vec(), DICTIONARY.len());
    let room = DICTIONARY.len() + limit;
    loop {
        output.resize((2 * output.len() + 4096).min(room), 0);
        let (status, read, written) =
            decompress(&mut state, bytes, &mut output, length, TINFL_FLAG_USING_NON_WRAPPING_OUTPUT_BUF);
        (bytes, length) = (&bytes[read..], length + written);
        match status {
            TINFLStatus::Done => break,
            TINFLStatus::HasMoreOutput if output.len() < room => {}
            TINFLStatus::HasMoreOutput => return Err(SaveError::TooLarge(limit)),
            _ => return Err(SaveError::CutOff),
        }
    }
    output.truncate(length);
    output.drain(..DICTIONARY.len());
    Ok(output)
}

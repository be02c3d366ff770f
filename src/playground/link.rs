//! Text packed for a URL or for the browser's storage: a format version, a checksum, and deflated bytes.

use base64::{Engine, engine::general_purpose::URL_SAFE_NO_PAD};
use miniz_oxide::{
    deflate::core::{CompressorOxide, TDEFLFlush, compress_to_output, create_comp_flags_from_zip_params},
    inflate::{
        TINFLStatus,
        core::{DecompressorOxide, decompress, inflate_flags::TINFL_FLAG_USING_NON_WRAPPING_OUTPUT_BUF},
    },
};

use super::{Save, SaveError};
use crate::api::names;

const VERSION: u32 = 3;
/// For each version, typical text that the packed text refers back to. Its links need these very bytes.
const DICTIONARIES: [&[u8]; VERSION as usize] = [
    include_bytes!("../../assets/link-dictionary-1"),
    include_bytes!("../../assets/link-dictionary-2"),
    include_bytes!("../../assets/link-dictionary-3"),
];
/// What a link from someone else may inflate to.
pub const MAX_LINK_BYTES: usize = 8 << 20;
/// What the user's own storage or save file may hold. The limits on a cluster and its files keep it below this.
pub const MAX_SAVE_BYTES: usize = 256 << 20;
/// Some chat and mail programs cut a link that is longer.
pub const SAFE_LENGTH: usize = 2000;
/// Some browsers will not open a link that is longer.
const MAX_LENGTH: usize = 1_000_000;
/// Only what could become a short link is worth the slowest compression.
const SMALL_TEXT_BYTES: usize = 80_000;

fn checksum(hash: u64) -> String {
    names::suffix(hash, 4)
}

/// [`pack`], for text that comes in pieces.
pub struct Packer {
    compressor: Box<CompressorOxide>,
    hasher: names::Hasher,
    deflated: Vec<u8>,
}

impl Packer {
    pub fn for_about(bytes: usize) -> Packer {
        let level = if bytes > SMALL_TEXT_BYTES { 2 } else { 9 };
        let mut compressor = Box::new(CompressorOxide::new(create_comp_flags_from_zip_params(level, -15, 0)));
        // The library has no preset dictionaries. Compressing one first and dropping that output comes to the same.
        compress_to_output(&mut compressor, DICTIONARIES[VERSION as usize - 1], TDEFLFlush::Sync, |_| true);
        Packer { compressor, hasher: names::Hasher::default(), deflated: Vec::new() }
    }

    pub fn add(&mut self, text: &str) {
        self.hasher.add(text);
        self.deflate(text, TDEFLFlush::None);
    }

    pub fn finish(mut self) -> String {
        self.deflate("", TDEFLFlush::Finish);
        format!("{VERSION}.{}.{}", checksum(self.hasher.finish(0)), URL_SAFE_NO_PAD.encode(self.deflated))
    }

    fn deflate(&mut self, text: &str, flush: TDEFLFlush) {
        compress_to_output(&mut self.compressor, text.as_bytes(), flush, |chunk| {
            self.deflated.extend_from_slice(chunk);
            true
        });
    }
}

pub fn pack(text: &str) -> String {
    let mut packer = Packer::for_about(text.len());
    packer.add(text);
    packer.finish()
}

/// The save, with as much of its trace as a short link has room for. None if no link could hold it.
pub fn pack_for_link(save: &Save) -> Option<String> {
    if save.cluster.store().bytes() > MAX_LINK_BYTES {
        return None;
    }
    // The rest of the address takes some of the room.
    let within_reach = SAFE_LENGTH - 100..4 * SAFE_LENGTH;
    let mut packed = String::new();
    for trace_entries in [60, 12, 3] {
        packed = pack(&Some(save.write(trace_entries)).filter(|text| text.len() <= MAX_LINK_BYTES)?);
        if !within_reach.contains(&packed.len()) {
            break;
        }
    }
    (packed.len() <= MAX_LENGTH).then_some(packed)
}

pub fn unpack(packed: &str, limit: usize) -> Result<String, SaveError> {
    let (version, rest) = packed.split_once('.').ok_or(SaveError::CutOff)?;
    let dictionary = match version.parse() {
        Ok(known @ 1..=VERSION) => DICTIONARIES[known as usize - 1],
        Ok(newer @ 1..) => return Err(SaveError::Newer(newer)),
        _ => return Err(SaveError::CutOff),
    };
    let (expected, payload) = rest.split_once('.').ok_or(SaveError::CutOff)?;
    // A link in a sentence may have taken the punctuation after it along.
    let payload = payload.trim_end_matches(['.', ',', ';', ':', '!', '?', ')', ']']);
    let bytes = URL_SAFE_NO_PAD.decode(payload).map_err(|_| SaveError::CutOff)?;
    let text = String::from_utf8(inflate(&bytes, dictionary, limit)?).ok();
    text.filter(|text| checksum(names::hash(text, 0)) == expected).ok_or(SaveError::CutOff)
}

fn inflate(mut bytes: &[u8], dictionary: &[u8], limit: usize) -> Result<Vec<u8>, SaveError> {
    let (mut state, mut output, mut length) =
        (Box::<DecompressorOxide>::default(), dictionary.to_vec(), dictionary.len());
    let room = dictionary.len() + limit;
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
    output.drain(..dictionary.len());
    Ok(output)
}
